//! Describes the sky, the sun, the fog and the baked light.

use super::Uploader;
use crate::{
    layout::{self, SKY_SIDE},
    residency::Deadline,
    targets::{LIGHT_FORMAT, working_image},
};
use anyhow::Result;
use bytemuck::Zeroable;
use glam::{Affine3, UVec2, UVec3, Vec2, Vec3, uvec2};
use moonseed_assets::{Handle, ProbeBox, ProbeGrid, Texture};
use moonseed_gpu::Image;
use moonseed_scene::Scene;
use std::sync::Arc;

/// A panorama as it lights things.
#[derive(Default)]
pub(crate) struct SkyLevels {
    /// It keeps the panorama resident until another has taken its place.
    made: Option<(Arc<Texture>, u32, Image)>,
    /// The image that a pass has yet to fill.
    is_blank: bool,
}

impl SkyLevels {
    pub fn take_blank(&mut self) -> Option<&Image> {
        self.made.as_ref().filter(|_| std::mem::take(&mut self.is_blank)).map(|(.., image)| image)
    }

    fn follow(&mut self, uploader: &mut Uploader, wanted: Option<&Handle<Texture>>) -> Result<()> {
        self.made = self.made.take().filter(|_| wanted.is_some());
        let is_new = |texture: &Arc<Texture>| self.made.as_ref().is_none_or(|(old, ..)| !Arc::ptr_eq(old, texture));
        let Some(texture) = wanted.and_then(Handle::if_loaded).filter(is_new) else { return Ok(()) };
        let index = uploader.residency.texture(uploader.commands, &texture, uploader.deadline())?;
        if let Some(index) = uploader.note(index) {
            let image = working_image(uploader.commands, uvec2(SKY_SIDE * 3 / 2, SKY_SIDE), LIGHT_FORMAT)?;
            (self.made, self.is_blank) = (Some((texture, index, image)), true);
        }
        Ok(())
    }
}

/// `owner` is the transform of the entity that has the `BakedLight`.
pub(crate) fn describe_box(place: &ProbeBox, owner: Affine3, intensity: f32) -> layout::ProbeBox {
    let local_from_world = (owner * Affine3::from_rotation_translation(place.rotation, place.centre)).inverse().into();
    layout::ProbeBox { local_from_world, half_size: place.size / 2.0, fade: place.fade, intensity }
}

pub(crate) fn describe_grid(
    r#box: layout::ProbeBox,
    counts: UVec3,
    [irradiance, visibility]: [u32; 2],
) -> layout::Grid {
    // A point lies no further from the probes round it than a cell's diagonal, and its step off the surface.
    let sight = (r#box.half_size * 2.0 / counts.as_vec3()).length() * 1.25;
    layout::Grid {
        r#box,
        counts,
        probes: UVec2::from(ProbeGrid::image_size(counts, 1)).as_vec2(),
        sight,
        irradiance,
        visibility,
    }
}

fn baked_light(uploader: &mut Uploader, scene: &Scene) -> Result<(Vec<layout::Grid>, Vec<layout::Reflection>)> {
    let (mut grids, mut reflections) = (Vec::new(), Vec::new());
    let mut index_of = |texture| {
        uploader.residency.texture(uploader.commands, texture, Deadline::NEVER).map(Option::unwrap_or_default)
    };
    let all = scene.baked_lights.iter().filter_map(|(entity, (settings, probes))| {
        let owner = scene.drawn_transform(entity).filter(|owner| owner.inverse().is_finite())?;
        Some((probes.as_ref()?.if_loaded()?, owner, settings.intensity))
    });
    for (probes, owner, intensity) in &all.collect::<Vec<_>>() {
        for grid in &probes.grids {
            let images = [index_of(&grid.irradiance)?, index_of(&grid.visibility)?];
            grids.push(describe_grid(describe_box(&grid.place, *owner, *intensity), grid.counts, images));
        }
        for reflection in &probes.reflections {
            let r#box = describe_box(&reflection.place, *owner, *intensity);
            reflections.push(layout::Reflection { r#box, radiance: index_of(&reflection.radiance)? });
        }
    }
    let volume = |it: &layout::ProbeBox| it.half_size.element_product();
    grids.sort_by(|a, b| volume(&a.r#box).total_cmp(&volume(&b.r#box)));
    reflections.sort_by(|a, b| volume(&a.r#box).total_cmp(&volume(&b.r#box)));
    Ok((grids, reflections))
}

pub(super) fn describe(uploader: &mut Uploader, scene: &Scene, levels: &mut SkyLevels) -> Result<layout::Frame> {
    let (sky, image) = scene.skies.last().map(|(_, sky)| sky.clone()).unwrap_or_default();
    levels.follow(uploader, image.as_ref())?;
    let ((grids, reflections), white) = (baked_light(uploader, scene)?, uploader.residency.white);
    let mut frame = layout::Frame {
        grids: uploader.commands.transient(&grids)?.into(),
        reflections: uploader.commands.transient(&reflections)?.into(),
        grid_count: grids.len() as u32,
        reflection_count: reflections.len() as u32,
        // An hour is a whole number of turns for most waves, and keeps a float fine enough for a frame.
        time: (scene.drawn_time() % 3600.0) as f32,
        ambient: sky.ambient,
        sky_brightness: sky.brightness,
        zenith: sky.zenith.to_linear(),
        horizon: sky.horizon.to_linear(),
        ground: sky.ground.to_linear(),
        sky_turn: Vec2::from_angle(sky.turn),
        has_panorama: levels.made.is_some().into(),
        panorama: levels.made.as_ref().map_or(white, |(_, index, _)| *index),
        sky_levels: levels.made.as_ref().map_or(white, |(.., image)| image.texture_index()),
        to_sun: Vec3::Y,
        white,
        flat_normals: uploader.residency.flat_normals,
        ..Zeroable::zeroed()
    };
    if let Some((sun, direction)) = scene.sun() {
        (frame.to_sun, frame.sun_radiance) = (-direction, sun.colour.to_linear() * sun.intensity);
    }
    if let Some((entity, fog)) = scene.fogs.last() {
        (frame.fog_colour, frame.fog_density, frame.fog_start) = (fog.colour.to_linear(), fog.density, fog.start);
        (frame.fog_height, frame.fog_thinning) =
            (scene.drawn_transform(entity).unwrap_or_default().translation.y, fog.thinning);
    }
    Ok(frame)
}
