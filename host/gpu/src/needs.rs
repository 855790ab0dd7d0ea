//! What the renderer needs of a GPU beyond the least that Vulkan 1.3 promises.

use crate::bindless::{SAMPLED_SLOTS, SAMPLER_COUNT, STORAGE_SLOTS};
use ash::vk::{self, Format, FormatFeatureFlags as Use};

/// Of a texture, and of the image that has the sun's largest shadow maps.
const IMAGE_SIDE: u32 = 8192;
/// A tile of 16 by 16 pixels.
const GROUP_THREADS: u32 = 256;

#[derive(Default)]
pub(crate) struct Features {
    pub core: vk::PhysicalDeviceFeatures,
    pub v12: vk::PhysicalDeviceVulkan12Features<'static>,
    pub v13: vk::PhysicalDeviceVulkan13Features<'static>,
}

impl Features {
    /// The one list of what is asked for and of what is switched on.
    pub fn needed(&mut self) -> [(&'static str, &mut vk::Bool32); 21] {
        let (core, v12, v13) = (&mut self.core, &mut self.v12, &mut self.v13);
        [
            ("descriptor indexing", &mut core.shader_sampled_image_array_dynamic_indexing),
            ("descriptor indexing", &mut core.shader_storage_image_array_dynamic_indexing),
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
            ("32-bit indices", &mut core.full_draw_index_uint32),
            ("depth clamping", &mut core.depth_clamp),
            ("storage images of any format", &mut core.shader_storage_image_write_without_format),
            ("storage images of any format", &mut core.shader_storage_image_extended_formats),
            ("dynamic rendering", &mut v13.dynamic_rendering),
            ("synchronization 2", &mut v13.synchronization2),
            ("helper invocations", &mut v13.shader_demote_to_helper_invocation),
        ]
    }

    pub fn missing(&mut self) -> Vec<String> {
        let lacked = self.needed().into_iter().filter(|(_, has)| **has == 0);
        let mut missing: Vec<_> = lacked.map(|(name, _)| name.to_owned()).collect();
        missing.dedup();
        missing
    }
}

/// The longest side of an image that can also be drawn to.
pub(crate) fn image_side(limits: &vk::PhysicalDeviceLimits) -> u32 {
    limits.max_image_dimension2_d.min(limits.max_framebuffer_width).min(limits.max_framebuffer_height)
}

pub(crate) fn missing_room(core: &vk::PhysicalDeviceLimits, v12: &vk::PhysicalDeviceVulkan12Properties) -> Vec<String> {
    let sampled = v12.max_per_stage_descriptor_update_after_bind_sampled_images;
    let storage = v12.max_per_stage_descriptor_update_after_bind_storage_images;
    let samplers = v12.max_per_stage_descriptor_update_after_bind_samplers;
    let all = v12.max_per_stage_update_after_bind_resources.min(v12.max_update_after_bind_descriptors_in_all_pools);
    let limits = [
        ("textures", SAMPLED_SLOTS, sampled.min(v12.max_descriptor_set_update_after_bind_sampled_images)),
        ("storage images", STORAGE_SLOTS, storage.min(v12.max_descriptor_set_update_after_bind_storage_images)),
        ("samplers", SAMPLER_COUNT, samplers.min(v12.max_descriptor_set_update_after_bind_samplers)),
        ("descriptors", SAMPLED_SLOTS + STORAGE_SLOTS + SAMPLER_COUNT, all),
        ("threads in a group", GROUP_THREADS, core.max_compute_work_group_invocations),
        ("pixels along an image", IMAGE_SIDE, image_side(core)),
    ];
    let short = limits.into_iter().filter(|(_, needed, most)| most < needed);
    short.map(|(what, needed, most)| format!("room for {needed} {what} (it has {most})")).collect()
}

/// `uses` says what an optimally tiled image of a format can do. Vulkan promises the renderer's other formats.
pub(crate) fn missing_formats(uses: impl Fn(Format) -> Use) -> Vec<String> {
    let formats = [
        ("depth images of 32-bit floats", Format::D32_SFLOAT, Use::DEPTH_STENCIL_ATTACHMENT),
        ("render targets of 11-bit floats", Format::B10G11R11_UFLOAT_PACK32, Use::COLOR_ATTACHMENT),
        ("textures of 16-bit greys", Format::R16_UNORM, Use::SAMPLED_IMAGE_FILTER_LINEAR),
    ];
    let lacked = formats.into_iter().filter(|&(_, format, used)| !uses(format).contains(used | Use::SAMPLED_IMAGE));
    lacked.map(|(name, ..)| name.to_owned()).collect()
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

    #[test]
    fn each_limit_that_is_too_low_is_named_with_both_numbers() {
        let core = vk::PhysicalDeviceLimits::default()
            .max_compute_work_group_invocations(256)
            .max_image_dimension2_d(8192)
            .max_framebuffer_width(8192)
            .max_framebuffer_height(8192);
        let v12 = vk::PhysicalDeviceVulkan12Properties::default()
            .max_per_stage_descriptor_update_after_bind_sampled_images(500_000)
            .max_per_stage_descriptor_update_after_bind_storage_images(500_000)
            .max_per_stage_descriptor_update_after_bind_samplers(500_000)
            .max_descriptor_set_update_after_bind_sampled_images(500_000)
            .max_descriptor_set_update_after_bind_storage_images(500_000)
            .max_descriptor_set_update_after_bind_samplers(500_000)
            .max_per_stage_update_after_bind_resources(500_000)
            .max_update_after_bind_descriptors_in_all_pools(500_000);
        assert!(missing_room(&core, &v12).is_empty());
        let core = core.max_compute_work_group_invocations(128).max_framebuffer_height(4096);
        assert_eq!(
            missing_room(&core, &v12.max_descriptor_set_update_after_bind_sampled_images(1800)),
            [
                "room for 16384 textures (it has 1800)",
                "room for 256 threads in a group (it has 128)",
                "room for 8192 pixels along an image (it has 4096)"
            ]
        );
    }

    #[test]
    fn a_format_that_can_be_read_but_not_drawn_to_is_missing() {
        let uses = Use::SAMPLED_IMAGE | Use::SAMPLED_IMAGE_FILTER_LINEAR | Use::DEPTH_STENCIL_ATTACHMENT;
        assert_eq!(missing_formats(|_| uses), ["render targets of 11-bit floats"]);
        assert!(missing_formats(|_| uses | Use::COLOR_ATTACHMENT).is_empty());
    }
}
