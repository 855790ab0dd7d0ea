//! The GPU's copy of one scene, with an instance for each primitive that an entity shows. Only what changed is uploaded,
//! and an entity keeps its old look until all of its new one is on the GPU.

use crate::{
    array::GpuArray,
    batches::Batches,
    layout::{self, CULLING_COUNT, INSTANCE_CASTS_SHADOW, INSTANCE_IS_MIRRORED},
    residency::{Deadline, Residency, Shading},
};
use anyhow::Result;
use bytemuck::Zeroable;
use glam::Affine3;
use moonseed_assets::{Arrangement, Assets, Placed, Purpose};
use moonseed_base::Entity;
use moonseed_gpu::{Commands, Gpu};
use moonseed_scene::{Instance, Scene};
use std::{collections::BTreeSet, rc::Rc, time::Duration};

/// What a frame may spend on a model that takes another's place, and on one that fills a gap in the picture.
const TIME_TO_REPLACE: Duration = Duration::from_micros(1500);
const TIME_TO_APPEAR: Duration = Duration::from_millis(12);

struct Piece {
    /// It keeps its geometry and its material resident.
    placed: Placed,
    /// The first vertex and index, and the material.
    resident: ([u32; 2], u32),
    instance: u32,
    batch: Option<u32>,
}

struct Occupant {
    entity: Entity,
    instance: Instance,
    transform: Affine3,
    pieces: Vec<Piece>,
}

pub(crate) struct GpuScene {
    pub instances: GpuArray<layout::Instance>,
    pub batches: Batches,
    /// By the scene's slots.
    occupants: Vec<Option<Occupant>>,
    /// The slots whose pieces are not those of their looks.
    outdated: BTreeSet<usize>,
    /// The revision of the assets that the others are of.
    revision: u64,
    instance_count: u32,
    free_instances: Vec<u32>,
    writes: Vec<(u32, layout::Instance)>,
}

impl GpuScene {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self {
            instances: GpuArray::new(gpu)?,
            batches: Batches::new(gpu)?,
            occupants: Vec::new(),
            outdated: BTreeSet::new(),
            revision: 0,
            instance_count: 0,
            free_instances: Vec::new(),
            writes: Vec::new(),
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
        residency: &mut Residency,
        assets: &Assets,
    ) -> Result<usize> {
        let is_new = self.occupants.is_empty();
        scene.take_changes(|slot, content| self.occupy(slot, content));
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
        // Of two writes to one instance the later counts.
        self.writes.reverse();
        self.writes.sort_by_key(|(index, _)| *index);
        self.writes.dedup_by_key(|(index, _)| *index);
        let (places, instances): (Vec<_>, Vec<_>) =
            self.writes.drain(..).map(|(index, it)| (index as usize, it)).unzip();
        self.instances.grow(commands, self.instance_count as usize)?;
        commands.scatter(self.instances.buffer(), &instances, places.into_iter())?;
        self.batches.upload(commands).map(|()| instances.len())
    }

    fn occupy(&mut self, slot: usize, content: Option<(Entity, &Instance, Affine3)>) {
        self.occupants.resize_with(self.occupants.len().max(slot + 1), || None);
        match (&mut self.occupants[slot], content) {
            (Some(occupant), Some((entity, instance, transform))) if occupant.entity == entity => {
                if occupant.instance.look != instance.look {
                    self.outdated.insert(slot);
                }
                (occupant.instance, occupant.transform) = (instance.clone(), transform);
                self.write(slot);
            }
            (occupant, content) => {
                let new = content.map(|(entity, it, transform)| Occupant {
                    entity,
                    instance: it.clone(),
                    transform,
                    pieces: Vec::new(),
                });
                let old = std::mem::replace(occupant, new);
                old.into_iter().for_each(|old| self.remove(old.pieces));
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
        let Some(model) = handle.if_loaded().filter(|_| restyle.is_none_or(|it| it.is_loaded())) else {
            return Ok(false);
        };
        let deadline = residency.deadline(if occupant.pieces.is_empty() { TIME_TO_APPEAR } else { TIME_TO_REPLACE });
        // What a script has just made must show with its collider, and a rewind must not blink.
        let geometry_deadline = if handle.is_from_file() && !is_new_scene { deadline } else { Deadline::NEVER };
        let (mut pieces, mut is_whole) = (Vec::new(), true);
        for placed in Arrangement::new(&model, restyle, Purpose::Drawing).0 {
            let geometry = residency.geometry(commands, &placed.geometry, geometry_deadline)?;
            match geometry.zip(residency.material(commands, &placed.material, deadline)?) {
                Some(resident) => pieces.push(Piece { placed, resident, instance: 0, batch: None }),
                None => is_whole = false,
            }
        }
        if is_whole {
            let old = std::mem::take(&mut occupant.pieces);
            self.remove(old);
            for piece in &mut pieces {
                piece.instance = self.free_instances.pop().unwrap_or(self.instance_count);
                self.instance_count = self.instance_count.max(piece.instance + 1);
            }
            self.occupants[slot].iter_mut().for_each(|occupant| occupant.pieces = std::mem::take(&mut pieces));
            self.write(slot);
        }
        Ok(is_whole)
    }

    fn remove(&mut self, pieces: Vec<Piece>) {
        for Piece { instance, batch, .. } in pieces {
            batch.into_iter().for_each(|batch| self.batches.leave(batch));
            self.free_instances.push(instance);
            self.writes.push((instance, layout::Instance { batch: layout::NONE, ..Zeroable::zeroed() }));
        }
    }

    fn write(&mut self, slot: usize) {
        let Some(Occupant { instance, transform, pieces, .. }) = &mut self.occupants[slot] else { return };
        for Piece { placed, resident, instance: index, batch } in pieces {
            let transform = *transform * placed.transform;
            let is_mirrored = transform.matrix3.determinant() < 0.0;
            let culling = if placed.material.two_sided { 2 } else { u32::from(is_mirrored) };
            let bucket = Shading::of(&placed.material) as u32 * CULLING_COUNT + culling;
            if let Some(other) = batch.take_if(|batch| self.batches.bucket(*batch) != bucket) {
                self.batches.leave(other);
            }
            let described = layout::Instance {
                transform: layout::Mat4x3(transform.to_cols_array()),
                tint: instance.tint,
                glow: instance.glow,
                batch: *batch.get_or_insert_with(|| self.batches.join(&placed.geometry, resident.0, bucket)),
                material_index: resident.1,
                flags: u32::from(instance.casts_shadow) * INSTANCE_CASTS_SHADOW
                    + u32::from(is_mirrored) * INSTANCE_IS_MIRRORED,
            };
            self.writes.push((*index, described));
        }
    }
}
