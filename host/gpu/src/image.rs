//! Two-dimensional images, each with its slots in the bindless set.

use crate::{
    Commands, Gpu,
    bindless::{SAMPLED, STORAGE},
    failure::explain,
};
use anyhow::{Result, ensure};
use ash::vk::{self, ImageUsageFlags as Usage};
use gpu_allocator::{MemoryLocation, vulkan::Allocation};
use std::rc::Rc;

pub struct Image {
    gpu: Rc<Gpu>,
    pub(crate) raw: vk::Image,
    pub(crate) view: vk::ImageView,
    pub(crate) levels: u32,
    pub(crate) is_depth: bool,
    allocation: Allocation,
    size: [u32; 2],
    slots: [Option<u32>; 2],
}

impl Image {
    /// Any image can be sampled, so `usage` need only name the rest. Its contents are undefined, and it has no
    /// more levels than it takes to come down to one texel.
    pub fn new(commands: &mut Commands, size: [u32; 2], format: vk::Format, usage: Usage, levels: u32) -> Result<Self> {
        let (gpu, [width, height]) = (commands.gpu().clone(), size);
        let limit = gpu.max_image_side();
        ensure!(
            size.iter().all(|side| (1..=limit).contains(side)),
            "{width}x{height} is outside this GPU's 1 to {limit} pixels a side"
        );
        let levels = levels.clamp(1, width.max(height).ilog2() + 1);
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(vk::Extent3D { width, height, depth: 1 })
            .mip_levels(levels)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | Usage::SAMPLED);
        let (device, is_depth) = (&gpu.device, usage.contains(Usage::DEPTH_STENCIL_ATTACHMENT));
        // SAFETY: the device is live, the size is within its limit, and the memory meets the image's requirements.
        let mut image = unsafe {
            let (raw, view, allocation) =
                (device.create_image(&info, None).map_err(explain)?, vk::ImageView::null(), Allocation::default());
            let mut image = Self { gpu: gpu.clone(), raw, view, levels, is_depth, allocation, size, slots: [None; 2] };
            image.allocation =
                gpu.allocate(device.get_image_memory_requirements(raw), MemoryLocation::GpuOnly, false)?;
            device.bind_image_memory(raw, image.allocation.memory(), image.allocation.offset())?;
            let info =
                vk::ImageViewCreateInfo::default().image(raw).view_type(vk::ImageViewType::TYPE_2D).format(format);
            image.view = device.create_image_view(&info.subresource_range(whole(is_depth)), None)?;
            image
        };
        image.slots[SAMPLED] = Some(gpu.bindless.insert(device, SAMPLED, image.view)?);
        if usage.contains(Usage::STORAGE) {
            image.slots[STORAGE] = Some(gpu.bindless.insert(device, STORAGE, image.view)?);
        }
        commands.change_layout(image.raw, is_depth, vk::ImageLayout::UNDEFINED, vk::ImageLayout::GENERAL);
        Ok(image)
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Its place in a shader's `textures`.
    pub fn texture_index(&self) -> u32 {
        self.slots[SAMPLED].expect("every image can be sampled")
    }

    /// Its place in a shader's storage images.
    pub fn storage_index(&self) -> u32 {
        self.slots[STORAGE].expect("the image was made for storage")
    }
}

pub(crate) fn whole(is_depth: bool) -> vk::ImageSubresourceRange {
    let aspect = if is_depth { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
    vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(vk::REMAINING_MIP_LEVELS).layer_count(1)
}

impl Drop for Image {
    fn drop(&mut self) {
        let (raw, view, slots, allocation) = (self.raw, self.view, self.slots, std::mem::take(&mut self.allocation));
        self.gpu.destroy_later(move |gpu| {
            // SAFETY: the GPU is done with both, and a null view is allowed.
            unsafe {
                gpu.device.destroy_image_view(view, None);
                gpu.device.destroy_image(raw, None);
            }
            gpu.free(allocation);
            for (binding, slot) in slots.into_iter().enumerate() {
                slot.inspect(|&slot| gpu.bindless.release(binding, slot));
            }
        });
    }
}
