//! Gathers what every shader may know of a picture, and makes room for what the passes write.

use super::{Context, Scratch, Stage};
use crate::{
    layout::{self, CASCADE_COUNT, TALLY_COUNT, TILE_SIZE},
    quality::Preset,
    targets::{CASCADE_FORMAT, DEPTH_FORMAT, LIGHT_FORMAT, Targets, pyramid_sizes},
    views::{
        Purpose, Views,
        cascades::Cascade,
        lights::{self, Lamp},
    },
};
use anyhow::Result;
use bytemuck::Zeroable;
use glam::{UVec2, Vec3, Vec4, uvec2};
use moonseed_gpu::{Commands, Image};
use std::rc::Rc;

/// What a camera or a bake has decided about a picture.
pub(crate) struct Plan {
    /// With all filled in but its buffers, its images and its shadows.
    pub frame: layout::Frame,
    pub views: Views,
    pub lamps: Vec<Lamp>,
    pub decals: Vec<(layout::Decal, Vec4)>,
    pub preset: Preset,
}

impl Plan {
    /// The lights that are nearest to `eye` get theirs.
    pub fn add_shadows(&mut self, cascades: Option<[Cascade; CASCADE_COUNT as usize]>, eye: Vec3, purpose: Purpose) {
        let (frame, preset) = (&mut self.frame, &self.preset);
        for (index, cascade) in cascades.iter().flatten().enumerate() {
            frame.cascades[index] = cascade.clip_from_world.into();
            (frame.cascade_ends.0[index], frame.cascade_texels.0[index]) = (cascade.end, cascade.texel);
        }
        self.views.cascades = self.views.add(cascades.into_iter().flatten().map(|it| it.describe(purpose, preset)));
        self.views.faces = self.views.add(lights::give_shadows(&mut self.lamps, eye, purpose, preset));
        // With no faces it must still name a view, as lavapipe reads what it does not use.
        frame.first_face_view = if self.views.faces.is_empty() { 0 } else { self.views.faces.start };
        (frame.cascade_side, frame.face_side) = (preset.cascade_side as f32, preset.face_side as f32);
        (frame.face_rows, frame.shadow_taps, frame.cascade_centre) =
            (preset.shadowed_lights as u32, preset.shadow_taps, eye);
    }

    fn spheres(&self) -> Vec<layout::Vec4> {
        let mut spheres: Vec<layout::Vec4> = self.lamps.iter().map(|lamp| lamp.sphere.into()).collect();
        spheres.resize(spheres.len().next_multiple_of(32), Zeroable::zeroed());
        spheres.extend(self.decals.iter().map(|(_, sphere)| layout::Vec4::from(*sphere)));
        spheres.resize(spheres.len().next_multiple_of(32), Zeroable::zeroed());
        spheres
    }

    pub fn begin<'a>(
        self,
        commands: &mut Commands,
        stage: Stage<'a>,
        scratch: &'a mut Scratch,
        targets: &'a mut Targets,
    ) -> Result<Context<'a>> {
        let (spheres, Self { mut frame, views, lamps, decals, preset }) = (self.spheres(), self);
        let (batches, view_count) = (&stage.scene.batches, views.all.len());
        frame.tile_words = spheres.len() as u32 / 32;
        let tile_count = ((frame.size + TILE_SIZE - 1) / TILE_SIZE).element_product() as usize;
        scratch.counts.grow(
            commands,
            TALLY_COUNT as usize + view_count * (batches.buckets.len() + batches.level_count as usize),
        )?;
        scratch.draws.grow(commands, view_count * batches.level_count as usize)?;
        scratch.visible.grow(commands, view_count * batches.visible_capacity as usize)?;
        targets.tiles.grow(commands, (tile_count * 2 + 1) * frame.tile_words as usize)?;
        targets.history.grow(commands, stage.scene.instances.len() as usize)?;

        let (sun_size, lights_size) =
            (UVec2::splat(2 * preset.cascade_side), uvec2(6, frame.face_rows) * preset.face_side);
        let sun_shadows = (!views.cascades.is_empty())
            .then(|| scratch.spares.get(commands, ("sun", 0), sun_size, CASCADE_FORMAT))
            .transpose()?;
        let light_shadows = (!views.faces.is_empty())
            .then(|| scratch.spares.get(commands, ("lights", 0), lights_size, DEPTH_FORMAT))
            .transpose()?;
        let half_size = (frame.size + 1) / 2;
        let occlusion = (frame.occlusion_samples > 0)
            .then(|| targets.spares.get(commands, ("occlusion", 0), half_size, LIGHT_FORMAT))
            .transpose()?;
        let index_or = |image: &Option<Rc<Image>>, otherwise| image.as_deref().map_or(otherwise, Image::texture_index);

        let mut start = 0;
        for (place, size) in frame.pyramid_starts.iter_mut().zip(pyramid_sizes(frame.size)) {
            (*place, start) = (start, start + size.element_product());
        }
        let frame = layout::Frame {
            instances: stage.scene.instances.address(),
            batches: batches.array.address(),
            levels: batches.levels.address(),
            materials: stage.residency.materials.array.address(),
            arguments: stage.residency.arguments.array.address(),
            deformations: stage.scene.posing.deformations.pool.array.address(),
            deform_words: stage.residency.deform_words.array.address(),
            joints: stage.scene.posing.matrices.pool.array.address(),
            morph_weights: stage.scene.posing.weights.pool.array.address(),
            views: commands.transient(&views.all)?.into(),
            lights: commands.transient(&lamps.iter().map(|lamp| lamp.light).collect::<Vec<_>>())?.into(),
            decals: commands.transient(&decals.iter().map(|(decal, _)| *decal).collect::<Vec<_>>())?.into(),
            spheres: commands.transient(&spheres)?.into(),
            counts: scratch.counts.address(),
            draws: scratch.draws.address(),
            visible: scratch.visible.address(),
            history: targets.history.address(),
            pyramid: targets.pyramid.address(),
            tiles: targets.tiles.address(),
            instance_count: stage.scene.instances.len(),
            bucket_count: batches.buckets.len() as u32,
            level_count: batches.level_count,
            visible_capacity: batches.visible_capacity,
            light_count: lamps.len() as u32,
            albedo: targets.albedo.texture_index(),
            surface: targets.surface.texture_index(),
            emission: targets.emission.texture_index(),
            depth: targets.depth.texture_index(),
            occlusion: index_or(&occlusion, frame.white),
            sun_shadows: index_or(&sun_shadows, targets.depth.texture_index()),
            light_shadows: index_or(&light_shadows, targets.depth.texture_index()),
            ..frame
        };
        let constants = layout::Pass {
            frame: commands.transient(&[frame])?.into(),
            instances: frame.instances,
            visible: frame.visible,
            materials: frame.materials,
            clip_from_world: views.all[0].clip_from_world,
            size: frame.size,
            ..Zeroable::zeroed()
        };
        let has_decals = !decals.is_empty();
        Ok(Context {
            stage,
            scratch,
            targets,
            views,
            frame,
            constants,
            sun_shadows,
            light_shadows,
            occlusion,
            has_decals,
        })
    }
}
