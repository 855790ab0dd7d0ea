//! The GPU's copy of one scene, with an instance for each primitive that an entity shows. Only what changed is uploaded,
//! and an entity keeps its old look until all of its new one is on the GPU.

use crate::{
    array::{GpuArray, Writes},
    batches::{Batches, Bucket},
    layout,
    pipelines::Shading,
    posing::{Posed, Posing, Standing, largest_scale},
    residency::{Deadline, Deformable, GeometryPlace, Residency},
};
use anyhow::Result;
use ash::vk::CullModeFlags;
use bytemuck::Zeroable;
use glam::{Affine3, UVec2, Vec3};
use moonseed_assets::{AlphaMode, Arrangement, Assets, Model, Palette, Placed, Purpose, Rigging};
use moonseed_base::Entity;
use moonseed_gpu::{Commands, Gpu};
use moonseed_scene::{Instance, Outline, Scene, Shown};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

/// What a frame may spend on a model that takes another's place, and on one that fills a gap in the picture.
const TIME_TO_REPLACE: Duration = Duration::from_micros(1500);
const TIME_TO_APPEAR: Duration = Duration::from_millis(12);

struct Piece {
    /// It keeps its geometry and its material resident.
    placed: Placed,
    /// Of those two.
    resident: (GeometryPlace, u32),
    deformable: Option<Rc<Deformable>>,
    shading: Shading,
    instance: u32,
    batch: Option<u32>,
}

struct Occupant {
    entity: Entity,
    instance: Instance,
    transform: Affine3,
    outline: Option<Outline>,
    /// The model that the scene has a posture for, and that of its pieces.
    wants_posed: Option<Arc<Model>>,
    posed: Option<Posed>,
    pieces: Vec<Piece>,
}

/// An instance that has a blended material. The CPU sorts these.
pub(crate) struct Blended {
    pub batch: u32,
    /// Of the sphere round it.
    pub centre: Vec3,
    pub radius: f32,
    pub scale: f32,
    pub is_mirrored: bool,
}

/// A mesh particle.
pub(crate) type Fleeting = (Entity, Instance, Affine3);

pub(crate) struct GpuScene {
    pub instances: GpuArray<layout::Instance>,
    pub batches: Batches,
    pub posing: Posing,
    /// By their instances.
    pub blended: BTreeMap<u32, Blended>,
    /// The scene's slots are the even ones, and particles have the odd.
    occupants: Vec<Option<Occupant>>,
    particle_count: usize,
    /// The slots whose pieces are not those of their looks.
    outdated: BTreeSet<usize>,
    /// Those that are to be written in this frame.
    touched: Vec<usize>,
    /// The revision of the assets that the others are of.
    revision: u64,
    instance_count: u32,
    /// The lowest goes first, so that entities that came together lie together, and go up in one copy.
    free_instances: BTreeSet<u32>,
    /// Those of them that the GPU still draws.
    vacated: BTreeSet<u32>,
    writes: Writes<layout::Instance>,
}

impl GpuScene {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self {
            instances: GpuArray::new(gpu)?,
            batches: Batches::new(gpu)?,
            posing: Posing::new(gpu)?,
            touched: Vec::new(),
            blended: BTreeMap::new(),
            occupants: Vec::new(),
            particle_count: 0,
            outdated: BTreeSet::new(),
            revision: 0,
            instance_count: 0,
            free_instances: BTreeSet::new(),
            vacated: BTreeSet::new(),
            writes: Writes::new(),
        })
    }

    pub fn is_up_to_date(&self) -> bool {
        self.outdated.is_empty()
    }

    /// Returns how many instances it uploaded.
    pub fn update(
        &mut self,
        commands: &mut Commands,
        scene: &mut Scene,
        particles: &[Fleeting],
        residency: &mut Residency,
        assets: &Assets,
    ) -> Result<usize> {
        let is_new = self.occupants.is_empty();
        scene.take_changes(|slot, content| self.occupy(2 * slot, content));
        for index in 0..std::mem::replace(&mut self.particle_count, particles.len()).max(particles.len()) {
            let shown =
                |&(entity, ref instance, transform)| Shown { entity, instance, transform, outline: None, posed: None };
            self.occupy(2 * index + 1, particles.get(index).map(shown));
        }
        let seen = std::mem::replace(&mut self.revision, assets.revision());
        for (slot, occupant) in self.occupants.iter().enumerate().take_while(|_| seen != self.revision) {
            let look = occupant.as_ref().map(|occupant| &occupant.instance.look);
            let has_foreign = look.and_then(|look| look.restyle.as_ref()).is_some_and(|it| !it.foreign.is_empty());
            self.outdated.extend(look.filter(|look| has_foreign || look.model.is_newer_than(seen)).map(|_| slot));
        }
        for slot in std::mem::take(&mut self.outdated) {
            if !self.refresh(commands, slot, residency, is_new)? {
                self.outdated.insert(slot);
            }
        }
        self.touched.sort_unstable();
        self.touched.dedup();
        // In this order neighbours in the buffers mostly follow each other, and so go up in one copy.
        for index in 0..self.touched.len() {
            self.write(self.touched[index], scene);
        }
        self.touched.clear();
        self.posing.upload(commands)?;
        std::mem::take(&mut self.vacated).into_iter().for_each(|index| self.writes.add(index, [Zeroable::zeroed()]));
        self.instances.grow(commands, self.instance_count as usize)?;
        self.batches.upload(commands)?;
        self.writes.upload(commands, &self.instances)
    }

    /// For when geometries have moved on the GPU.
    pub fn follow_geometry(&mut self, residency: &Residency) {
        let is_posed = |slot: &usize| self.occupants[*slot].as_ref().is_some_and(|it| it.posed.is_some());
        self.touched.extend((0..self.occupants.len()).filter(is_posed));
        let pieces = self.occupants.iter_mut().flatten().flat_map(|occupant| &mut occupant.pieces);
        self.batches.relocate(pieces.filter_map(|piece| {
            piece.resident.0 = residency.place(&piece.placed.geometry);
            Some((piece.batch?, piece.resident.0))
        }));
    }

    fn occupy(&mut self, slot: usize, content: Option<Shown>) {
        self.occupants.resize_with(self.occupants.len().max(slot + 1), || None);
        match (&mut self.occupants[slot], content) {
            (Some(occupant), Some(Shown { entity, instance, transform, outline, posed }))
                if occupant.entity == entity =>
            {
                if occupant.instance.look != instance.look
                    || occupant.wants_posed.as_ref().map(Arc::as_ptr) != posed.map(Arc::as_ptr)
                {
                    occupant.wants_posed = posed.cloned();
                    self.outdated.insert(slot);
                }
                (occupant.instance, occupant.transform, occupant.outline) =
                    (instance.clone(), transform, outline.cloned());
                self.touched.push(slot);
            }
            (occupant, content) => {
                let new = content.map(|Shown { entity, instance, transform, outline, posed }| Occupant {
                    entity,
                    instance: instance.clone(),
                    transform,
                    outline: outline.cloned(),
                    wants_posed: posed.cloned(),
                    posed: None,
                    pieces: Vec::new(),
                });
                let old = std::mem::replace(occupant, new);
                old.into_iter().for_each(|old| self.remove(old.pieces, old.posed));
                self.outdated.extend(content.map(|_| slot));
            }
        }
    }

    /// Gives a slot the pieces of its look, unless some of that is still on its way.
    fn refresh(
        &mut self,
        commands: &mut Commands,
        slot: usize,
        residency: &mut Residency,
        is_new_scene: bool,
    ) -> Result<bool> {
        let Some(occupant) = &mut self.occupants[slot] else { return Ok(true) };
        let (handle, restyle) = (&occupant.instance.look.model, occupant.instance.look.restyle.as_deref());
        let Some(model) =
            occupant.wants_posed.clone().or(handle.if_loaded()).filter(|_| restyle.is_none_or(|it| it.is_loaded()))
        else {
            return Ok(false);
        };
        let deadline = residency.deadline(if occupant.pieces.is_empty() { TIME_TO_APPEAR } else { TIME_TO_REPLACE });
        // What a script has just made must show with its collider, and a rewind must not blink.
        let geometry_deadline = if handle.is_from_file() && !is_new_scene { deadline } else { Deadline::NEVER };
        let (mut pieces, mut is_whole) = (Vec::new(), true);
        let palette = occupant.wants_posed.as_deref().map(Palette::of);
        let arrangement = match &palette {
            Some(palette) => Arrangement::unposed(&model, restyle, palette),
            None => Arrangement::new(&model, restyle, Purpose::Drawing),
        };
        for placed in arrangement.0 {
            let bends = |it: &Rigging| it.first_joint.is_some() || !placed.geometry.morph_targets.is_empty();
            let deformable =
                placed.rigging.as_ref().is_some_and(bends).then(|| residency.deformable(commands, &placed.geometry));
            let deformable = deformable.transpose()?;
            let geometry = residency.geometry(commands, &placed.geometry, geometry_deadline)?;
            match geometry.zip(residency.material(commands, &placed.material, deadline)?) {
                Some(resident) => pieces.push(Piece {
                    shading: Shading::of(&placed.material, deformable.is_some()),
                    deformable,
                    placed,
                    resident,
                    instance: 0,
                    batch: None,
                }),
                None => is_whole = false,
            }
        }
        if is_whole {
            let posed = palette.map(|palette| self.posing.lend(commands, model, &palette, pieces.len())).transpose()?;
            let old = (std::mem::take(&mut occupant.pieces), std::mem::replace(&mut occupant.posed, posed));
            self.remove(old.0, old.1);
            for piece in &mut pieces {
                piece.instance = self.free_instances.pop_first().unwrap_or(self.instance_count);
                self.vacated.remove(&piece.instance);
                self.instance_count = self.instance_count.max(piece.instance + 1);
            }
            self.occupants[slot].iter_mut().for_each(|occupant| occupant.pieces = std::mem::take(&mut pieces));
            self.touched.push(slot);
        }
        Ok(is_whole)
    }

    fn remove(&mut self, pieces: Vec<Piece>, posed: Option<Posed>) {
        posed.into_iter().for_each(|posed| self.posing.take_back(posed));
        for Piece { instance, batch, .. } in pieces {
            batch.into_iter().for_each(|batch| self.batches.leave(batch));
            self.free_instances.insert(instance);
            self.blended.remove(&instance);
            self.vacated.insert(instance);
        }
    }

    fn write(&mut self, slot: usize, scene: &Scene) {
        let Some(Occupant { entity, instance, transform, outline, posed, pieces, .. }) = &mut self.occupants[slot]
        else {
            return;
        };
        if let Some(posed) = posed {
            scene.drawn_posture(*entity, &posed.model, &mut posed.posture);
            self.posing.write(posed);
        }
        let line = outline
            .as_ref()
            .map(|it| (it.colour.0 * 255.0).round().extend(it.width as f32).to_array().map(|part| part as u8));
        for (number, Piece { placed, resident, deformable, shading, instance: index, batch }) in (0..).zip(pieces) {
            let standing = match posed.as_ref().zip(placed.rigging.as_ref()) {
                Some((posed, rigging)) => {
                    self.posing.stand(posed, number, placed, rigging, resident.0.first_vertex, deformable.as_deref())
                }
                None => Standing::still(placed),
            };
            let (transform, material) = (*transform * standing.transform, &placed.material);
            let is_mirrored = (transform.matrix3.determinant() < 0.0) != standing.is_mirrored;
            let is_blended = material.alpha == AlphaMode::Blend;
            let culling = match is_mirrored {
                _ if material.two_sided => CullModeFlags::NONE,
                true => CullModeFlags::FRONT,
                false => CullModeFlags::BACK,
            };
            if let Some(other) = batch.take_if(|batch| self.batches.bucket(*batch).culling != culling) {
                self.batches.leave(other);
            }
            let join = || self.batches.join(&placed.geometry, resident.0, Bucket { shading: shading.clone(), culling });
            let batch = *batch.get_or_insert_with(join);
            let flags = [
                (layout::INSTANCE_EXISTS, true),
                (layout::INSTANCE_IS_OPAQUE, !is_blended),
                (layout::INSTANCE_CASTS_SHADOW, instance.casts_shadow),
                (layout::INSTANCE_IS_IN_PROBES, instance.in_probes),
                (layout::INSTANCE_IS_OUTLINED, outline.is_some()),
                (layout::INSTANCE_SHOWS_THROUGH, outline.as_ref().is_some_and(|it| it.through_walls)),
                (layout::INSTANCE_IS_MIRRORED, is_mirrored),
                (layout::INSTANCE_IS_TWO_SIDED, material.two_sided),
                (layout::INSTANCE_TAKES_DECALS, instance.takes_decals),
            ];
            let described = layout::Instance {
                transform: transform.into(),
                tint: instance.tint.extend(instance.opacity).into(),
                material_index: resident.1,
                flags: flags.into_iter().map(|(flag, is_set)| flag * u32::from(is_set)).sum(),
                glow: instance.glow,
                batch_index: batch,
                margin: material.displacement,
                outline: u32::from_le_bytes(line.unwrap_or_default()),
                entity: UVec2::new(entity.bits() as u32, (entity.bits() >> 32) as u32),
                deformation_index: standing.deformation,
            };
            self.writes.add(*index, [described]);
            if is_blended {
                let (bounds, scale) = (standing.bounds, largest_scale(&transform));
                let radius = bounds.size().length() / 2.0 * scale + material.displacement;
                self.blended.insert(
                    *index,
                    Blended {
                        batch,
                        centre: transform.transform_point3(bounds.centre()),
                        radius,
                        scale: scale * standing.scale,
                        is_mirrored,
                    },
                );
            }
        }
    }
}
