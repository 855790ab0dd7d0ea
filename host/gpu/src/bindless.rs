//! The one descriptor set, which `shaders/bindless.glsl` declares, and the one pipeline layout.

use crate::adapter::Adapter;
use anyhow::{Context, Result};
use ash::vk::{self, DescriptorType, SamplerAddressMode};
use std::cell::RefCell;

pub(crate) const SAMPLED: usize = 0;
pub(crate) const STORAGE: usize = 1;
pub(crate) const SAMPLED_SLOTS: u32 = 16384;
pub(crate) const STORAGE_SLOTS: u32 = 2048;
pub(crate) const SAMPLER_COUNT: u32 = SHADOW_SAMPLER + 1;
const IMAGE_BINDINGS: [(DescriptorType, u32); 2] =
    [(DescriptorType::SAMPLED_IMAGE, SAMPLED_SLOTS), (DescriptorType::STORAGE_IMAGE, STORAGE_SLOTS)];
const SAMPLER_BINDING: u32 = 2;
/// What every Vulkan device allows.
pub(crate) const PUSH_CONSTANT_BYTES: u32 = 128;

const WRAPS: [SamplerAddressMode; 3] =
    [SamplerAddressMode::REPEAT, SamplerAddressMode::MIRRORED_REPEAT, SamplerAddressMode::CLAMP_TO_EDGE];
/// Compares with depths that run from 1 near to 0 far. It follows the samplers of [`sampler_index`].
pub const SHADOW_SAMPLER: u32 = 36;

/// The index of a sampler. Each wrap is 0 to repeat, 1 to mirror or 2 to clamp.
pub const fn sampler_index(wraps: [u32; 2], is_nearest: bool, skips_mips: bool) -> u32 {
    wraps[0] + 3 * wraps[1] + 9 * is_nearest as u32 + 18 * skips_mips as u32
}

pub(crate) struct Bindless {
    pub set: vk::DescriptorSet,
    pub pipeline_layout: vk::PipelineLayout,
    set_layout: vk::DescriptorSetLayout,
    pool: vk::DescriptorPool,
    samplers: Vec<vk::Sampler>,
    /// The unused slots of each image binding, lowest last.
    free: RefCell<[Vec<u32>; 2]>,
}

fn describe_sampler(index: u32, has_anisotropy: bool) -> vk::SamplerCreateInfo<'static> {
    let (is_shadow, is_nearest, skips_mips) = (index == SHADOW_SAMPLER, index / 9 % 2 == 1, index / 18 == 1);
    let wrap = |digit: u32| WRAPS[if is_shadow { 2 } else { digit as usize % 3 }];
    vk::SamplerCreateInfo::default()
        .address_mode_u(wrap(index))
        .address_mode_v(wrap(index / 3))
        .mag_filter(if is_nearest { vk::Filter::NEAREST } else { vk::Filter::LINEAR })
        .min_filter(if is_nearest && skips_mips { vk::Filter::NEAREST } else { vk::Filter::LINEAR })
        .mipmap_mode(if is_shadow || skips_mips {
            vk::SamplerMipmapMode::NEAREST
        } else {
            vk::SamplerMipmapMode::LINEAR
        })
        // With 0 there would be no telling when to magnify.
        .max_lod(if skips_mips { 0.25 } else { vk::LOD_CLAMP_NONE })
        .anisotropy_enable(has_anisotropy && !is_shadow && !is_nearest)
        .max_anisotropy(8.0)
        .compare_enable(is_shadow)
        .compare_op(vk::CompareOp::GREATER_OR_EQUAL)
}

impl Bindless {
    pub fn new(device: &ash::Device, adapter: &Adapter) -> Result<Self> {
        // In software, anisotropic filtering costs more than the rest of the frame.
        let has_anisotropy = adapter.has_anisotropy && adapter.properties.device_type != vk::PhysicalDeviceType::CPU;
        // SAFETY: the device is live, and each description is valid and outlives its call.
        unsafe {
            let samplers =
                (0..SAMPLER_COUNT).map(|index| device.create_sampler(&describe_sampler(index, has_anisotropy), None));
            let samplers = samplers.collect::<Result<Vec<_>, _>>()?;
            let binding = |index, kind| {
                vk::DescriptorSetLayoutBinding::default()
                    .binding(index)
                    .descriptor_type(kind)
                    .stage_flags(vk::ShaderStageFlags::ALL)
            };
            let mut bindings: Vec<_> = (0..)
                .zip(IMAGE_BINDINGS)
                .map(|(at, (kind, count))| binding(at, kind).descriptor_count(count))
                .collect();
            bindings.push(binding(SAMPLER_BINDING, DescriptorType::SAMPLER).immutable_samplers(&samplers));

            use vk::DescriptorBindingFlags as Flags;
            let changing = Flags::PARTIALLY_BOUND | Flags::UPDATE_AFTER_BIND | Flags::UPDATE_UNUSED_WHILE_PENDING;
            let flags = [changing, changing, Flags::empty()];
            let mut flags = vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&flags);
            let info = vk::DescriptorSetLayoutCreateInfo::default()
                .flags(vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL)
                .bindings(&bindings)
                .push_next(&mut flags);
            let set_layouts = [device.create_descriptor_set_layout(&info, None)?];

            let size = |it: &vk::DescriptorSetLayoutBinding| vk::DescriptorPoolSize {
                ty: it.descriptor_type,
                descriptor_count: it.descriptor_count,
            };
            let sizes: Vec<_> = bindings.iter().map(size).collect();
            let info = vk::DescriptorPoolCreateInfo::default().flags(vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND);
            let pool = device.create_descriptor_pool(&info.max_sets(1).pool_sizes(&sizes), None)?;
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&set_layouts);
            let set = device.allocate_descriptor_sets(&info)?[0];

            let constants = [vk::PushConstantRange {
                stage_flags: vk::ShaderStageFlags::ALL,
                offset: 0,
                size: PUSH_CONSTANT_BYTES,
            }];
            let info =
                vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&constants);
            let pipeline_layout = device.create_pipeline_layout(&info, None)?;
            let free = RefCell::new(IMAGE_BINDINGS.map(|(_, count)| (0..count).rev().collect()));
            Ok(Self { set, pipeline_layout, set_layout: set_layouts[0], pool, samplers, free })
        }
    }

    /// Puts a view into a free slot of the [`SAMPLED`] or the [`STORAGE`] binding.
    pub fn insert(&self, device: &ash::Device, binding: usize, view: vk::ImageView) -> Result<u32> {
        let (kind, count) = IMAGE_BINDINGS[binding];
        let slot = self.free.borrow_mut()[binding].pop().with_context(|| {
            let what =
                if binding == SAMPLED { "textures; use fewer at once" } else { "render targets; use fewer cameras" };
            format!("the GPU has no slot left: it holds at most {count} {what}")
        })?;
        let images = [vk::DescriptorImageInfo::default().image_view(view).image_layout(vk::ImageLayout::GENERAL)];
        let write =
            vk::WriteDescriptorSet::default().dst_set(self.set).dst_binding(binding as u32).dst_array_element(slot);
        // SAFETY: a slot is free only once no pending work uses it, and the binding may be updated while bound.
        unsafe { device.update_descriptor_sets(&[write.descriptor_type(kind).image_info(&images)], &[]) };
        Ok(slot)
    }

    pub fn release(&self, binding: usize, slot: u32) {
        self.free.borrow_mut()[binding].push(slot);
    }

    /// # Safety
    /// The device must be idle, and this must not be used again.
    pub unsafe fn destroy(&self, device: &ash::Device) {
        // SAFETY: the caller's.
        unsafe {
            device.destroy_pipeline_layout(self.pipeline_layout, None);
            device.destroy_descriptor_pool(self.pool, None);
            device.destroy_descriptor_set_layout(self.set_layout, None);
            self.samplers.iter().for_each(|&sampler| device.destroy_sampler(sampler, None));
        }
    }
}
