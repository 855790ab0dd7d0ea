//! Gathers what every shader may know of a frame.

use crate::{cascades, gpu_scene::GpuScene, layout, residency::Residency, targets::Targets};
use anyhow::Result;
use bytemuck::Zeroable;
use glam::{Affine3, Mat4, Vec3, Vec4};
use moonseed_gpu::{Commands, Image};
use moonseed_scene::Scene;

fn describe_view(clip_from_world: Mat4, has_near_plane: bool) -> layout::View {
    let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
    let planes = [w + x, w - x, w + y, w - y, z, if has_near_plane { w - z } else { Vec4::W }];
    layout::View {
        clip_from_world: layout::Mat4(clip_from_world.to_cols_array()),
        planes: planes.map(|plane| layout::Vec4(plane.to_array())),
    }
}

fn point_lights(scene: &Scene) -> Vec<layout::Light> {
    let lights = scene.point_lights.iter().filter_map(|(entity, light)| {
        let position = Some(scene.drawn_transform(entity)?.translation).filter(|position| position.is_finite())?;
        Some(layout::Light { position, range: light.range, radiance: light.colour.to_linear() * light.intensity })
    });
    lights.collect()
}

pub(crate) fn describe_frame(
    commands: &mut Commands,
    scene: &Scene,
    gpu_scene: &GpuScene,
    residency: &Residency,
    targets: &Targets,
    shadow_maps: &[Image],
) -> Result<layout::Frame> {
    let (size, sky, lights) = (targets.light.size(), scene.sky(), point_lights(scene));
    let view = scene.view(size[0] as f32 / size[1] as f32);
    let mut frame = layout::Frame {
        instances: gpu_scene.instances.address(),
        batches: gpu_scene.batches.array.address(),
        materials: residency.materials.array.address(),
        lights: commands.transient(&lights)?.into(),
        counts: gpu_scene.batches.counts.address(),
        draws: gpu_scene.batches.draws.address(),
        visible: gpu_scene.batches.visible.address(),
        instance_count: gpu_scene.instances.len(),
        batch_count: gpu_scene.batches.array.len(),
        visible_capacity: gpu_scene.batches.visible_capacity,
        light_count: lights.len() as u32,
        world_from_camera: layout::Mat4x3(
            Affine3::from_rotation_translation(view.rotation, view.position).to_cols_array(),
        ),
        half_extent: view.half_extent,
        near: view.near,
        far: view.far,
        size: size.into(),
        exposure: view.exposure,
        ambient: sky.ambient,
        zenith: sky.zenith.to_linear(),
        horizon: sky.horizon.to_linear(),
        ground: sky.ground.to_linear(),
        to_sun: Vec3::Y,
        albedo: targets.albedo.texture_index(),
        surface: targets.surface.texture_index(),
        emission: targets.emission.texture_index(),
        depth: targets.depth.texture_index(),
        ..Zeroable::zeroed()
    };
    frame.views[0] = describe_view(view.clip_from_world(), true);
    let Some((sun, direction)) = scene.sun() else { return Ok(frame) };
    (frame.to_sun, frame.sun_radiance) = (-direction, sun.colour.to_linear() * sun.intensity);
    if sun.casts_shadow {
        frame.cascade_count = layout::CASCADE_COUNT;
        for (index, cascade) in cascades::fit(&view, direction, sun.shadow_distance).into_iter().enumerate() {
            // What stands between a cascade and the sun casts into it, however far away.
            frame.views[index + 1] = describe_view(cascade.clip_from_world, false);
            (frame.cascade_ends[index], frame.cascade_texels[index]) = (cascade.end, cascade.texel);
            frame.shadow_maps[index] = shadow_maps[index].texture_index();
        }
    }
    Ok(frame)
}
