//! Chooses a GPU that has what the renderer needs, and opens it.

use anyhow::{Result, bail};
use ash::{khr::swapchain, vk};

pub(crate) const ADVICE: &str = "Moonseed needs a Vulkan 1.3 driver with descriptor indexing. Install or update your \
    graphics card's driver (on Debian and Ubuntu: libvulkan1 and mesa-vulkan-drivers). With no card, lavapipe from \
    Mesa 24 or later draws in software: it is conda-forge's mesa-lavapipe, and ./dev run in a checkout sets it up. \
    --headless needs no driver";

#[derive(Default)]
struct Features {
    core: vk::PhysicalDeviceFeatures,
    v12: vk::PhysicalDeviceVulkan12Features<'static>,
    v13: vk::PhysicalDeviceVulkan13Features<'static>,
}

impl Features {
    /// The one list of what is asked for and of what is switched on.
    fn needed(&mut self) -> [(&'static str, &mut vk::Bool32); 18] {
        let (core, v12, v13) = (&mut self.core, &mut self.v12, &mut self.v13);
        [
            ("descriptor indexing", &mut v12.runtime_descriptor_array),
            ("descriptor indexing", &mut v12.descriptor_binding_partially_bound),
            ("descriptor indexing", &mut v12.descriptor_binding_update_unused_while_pending),
            ("descriptor indexing", &mut v12.descriptor_binding_sampled_image_update_after_bind),
            ("descriptor indexing", &mut v12.descriptor_binding_storage_image_update_after_bind),
            ("descriptor indexing", &mut v12.shader_sampled_image_array_non_uniform_indexing),
            ("buffer addresses", &mut v12.buffer_device_address),
            ("scalar block layout", &mut v12.scalar_block_layout),
            ("timeline semaphores", &mut v12.timeline_semaphore),
            ("indirect draw counts", &mut v12.draw_indirect_count),
            ("indirect draws", &mut core.multi_draw_indirect),
            ("indirect draws", &mut core.draw_indirect_first_instance),
            ("depth clamping", &mut core.depth_clamp),
            ("storage images of any format", &mut core.shader_storage_image_write_without_format),
            ("storage images of any format", &mut core.shader_storage_image_extended_formats),
            ("dynamic rendering", &mut v13.dynamic_rendering),
            ("synchronization 2", &mut v13.synchronization2),
            ("helper invocations", &mut v13.shader_demote_to_helper_invocation),
        ]
    }

    fn missing(&mut self) -> Vec<&'static str> {
        let mut missing: Vec<_> = self.needed().into_iter().filter(|(_, has)| **has == 0).map(|it| it.0).collect();
        missing.dedup();
        missing
    }
}

pub(crate) struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub name: String,
    pub properties: vk::PhysicalDeviceProperties,
    pub queue_family: u32,
    pub has_timestamps: bool,
    pub has_anisotropy: bool,
    pub has_block_compression: bool,
}

impl Adapter {
    /// The fastest kind of device that will do. `can_present` is asked about each one's queue.
    pub fn choose(instance: &ash::Instance, can_present: impl Fn(vk::PhysicalDevice, u32) -> bool) -> Result<Self> {
        // SAFETY: the instance is live.
        let devices = unsafe { instance.enumerate_physical_devices() }.unwrap_or_default();
        let (mut capable, mut refusals) = (Vec::new(), Vec::new());
        for device in devices {
            match Self::examine(instance, device, &can_present) {
                Ok(adapter) => capable.push(adapter),
                Err(refusal) => refusals.push(refusal),
            }
        }
        use vk::PhysicalDeviceType as Type;
        let ranks = [Type::DISCRETE_GPU, Type::INTEGRATED_GPU, Type::VIRTUAL_GPU, Type::OTHER, Type::CPU];
        let rank = |adapter: &Self| ranks.iter().position(|&kind| kind == adapter.properties.device_type);
        match capable.into_iter().min_by_key(rank) {
            Some(adapter) => Ok(adapter),
            None if refusals.is_empty() => bail!("Vulkan finds no GPU. {ADVICE}"),
            None => bail!("no capable GPU: {}. {ADVICE}", refusals.join("; ")),
        }
    }

    fn examine(
        instance: &ash::Instance,
        raw: vk::PhysicalDevice,
        can_present: impl Fn(vk::PhysicalDevice, u32) -> bool,
    ) -> Result<Self, String> {
        // SAFETY: the device belongs to the instance.
        let (properties, families) = unsafe {
            (instance.get_physical_device_properties(raw), instance.get_physical_device_queue_family_properties(raw))
        };
        let name = properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned();
        if properties.api_version < vk::API_VERSION_1_3 {
            return Err(format!("{name} lacks Vulkan 1.3"));
        }
        let mut features = Features::default();
        let mut query =
            vk::PhysicalDeviceFeatures2::default().push_next(&mut features.v12).push_next(&mut features.v13);
        // SAFETY: a Vulkan 1.3 device knows all the structures in the chain.
        unsafe { instance.get_physical_device_features2(raw, &mut query) };
        features.core = query.features;
        let missing = features.missing();
        if !missing.is_empty() {
            return Err(format!("{name} lacks {}", missing.join(", ")));
        }
        let does_all = |family: &vk::QueueFamilyProperties| {
            family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
        };
        let Some((queue_family, family)) =
            (0..).zip(families).find(|(index, it)| does_all(it) && can_present(raw, *index))
        else {
            return Err(format!("{name} cannot draw to this display"));
        };
        let (has_timestamps, has_anisotropy) = (family.timestamp_valid_bits > 0, features.core.sampler_anisotropy != 0);
        let has_block_compression = features.core.texture_compression_bc != 0;
        Ok(Self { raw, name, properties, queue_family, has_timestamps, has_anisotropy, has_block_compression })
    }

    pub fn open(&self, instance: &ash::Instance, presents: bool) -> Result<ash::Device> {
        let mut features = Features::default();
        features.needed().into_iter().for_each(|(_, wanted)| *wanted = vk::TRUE);
        // Descriptor indexing implies these two.
        features.core.shader_sampled_image_array_dynamic_indexing = vk::TRUE;
        features.core.shader_storage_image_array_dynamic_indexing = vk::TRUE;
        features.core.sampler_anisotropy = self.has_anisotropy.into();
        features.core.texture_compression_bc = self.has_block_compression.into();
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(self.queue_family).queue_priorities(&[1.0])];
        let extensions = if presents { vec![swapchain::NAME.as_ptr()] } else { Vec::new() };
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&features.core)
            .push_next(&mut features.v12)
            .push_next(&mut features.v13);
        // SAFETY: `examine` found these features and this queue, and the description outlives the call.
        Ok(unsafe { instance.create_device(self.raw, &info, None) }?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_driver_without_bindless_textures_is_told_just_that() {
        let mut features = Features::default();
        features.needed().into_iter().for_each(|(_, has)| *has = vk::TRUE);
        assert!(features.missing().is_empty());
        (features.v12.runtime_descriptor_array, features.v12.descriptor_binding_partially_bound) = (0, 0);
        assert_eq!(features.missing(), ["descriptor indexing"]);
    }
}
