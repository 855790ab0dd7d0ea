//! The GPU's copy of one scene's instances, kept up to date by uploading only those that changed.

use crate::{
    array::GpuArray,
    geometry::Geometry,
    layout::{self, BUCKET_COUNT, INSTANCE_CASTS_SHADOW, INSTANCE_IS_MIRRORED, TWO_SIDED_BUCKET, VIEW_COUNT},
};
use anyhow::Result;
use bytemuck::Zeroable;
use glam::{Affine3, UVec2};
use moonseed_assets::{Assets, ModelId};
use moonseed_gpu::{Commands, Gpu};
use moonseed_scene::{Instance, Scene};
use std::{collections::HashMap, rc::Rc};

pub(crate) struct GpuScene {
    pub instances: GpuArray<layout::Instance>,
    pub models: GpuArray<layout::Model>,
    pub spans: GpuArray<layout::Span>,
    pub counts: GpuArray<u32>,
    pub draws: GpuArray<layout::Draw>,
    pub visible: GpuArray<UVec2>,
    /// How long one view's visible list can get.
    pub visible_capacity: u32,
    /// Which buckets anything could be in. The others need no draw call.
    pub used_buckets: [bool; BUCKET_COUNT as usize],
    /// The model in each slot, and whether it is mirrored.
    occupants: Vec<Option<(ModelId, bool)>>,
    /// How many instances each model has: plain, and mirrored.
    population: HashMap<ModelId, [u32; 2]>,
    /// Models that are in use and still loading.
    awaited: Vec<ModelId>,
}

fn describe(instance: &Instance, transform: Affine3, is_mirrored: bool) -> layout::Instance {
    layout::Instance {
        transform: layout::Mat4x3(transform.to_cols_array()),
        tint: instance.tint,
        glow: instance.glow,
        model: instance.model.index() as u32,
        flags: u32::from(instance.casts_shadow) * INSTANCE_CASTS_SHADOW + u32::from(is_mirrored) * INSTANCE_IS_MIRRORED,
    }
}

impl GpuScene {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self {
            instances: GpuArray::new(gpu)?,
            models: GpuArray::new(gpu)?,
            spans: GpuArray::new(gpu)?,
            counts: GpuArray::new(gpu)?,
            draws: GpuArray::new(gpu)?,
            visible: GpuArray::new(gpu)?,
            visible_capacity: 0,
            used_buckets: Default::default(),
            occupants: Vec::new(),
            population: HashMap::new(),
            awaited: Vec::new(),
        })
    }

    /// Returns how many instances it uploaded.
    pub fn update(
        &mut self,
        commands: &mut Commands,
        scene: &mut Scene,
        geometry: &mut Geometry,
        assets: &Assets,
    ) -> Result<usize> {
        let (mut changes, mut needs_spans) = (Vec::new(), false);
        scene.take_changes(|slot, content| {
            let content =
                content.map(|(instance, transform)| (instance, transform, transform.matrix3.determinant() < 0.0));
            needs_spans |= self.occupy(slot, content.map(|(instance, _, is_mirrored)| (instance.model, is_mirrored)));
            let empty = layout::Instance { model: layout::NONE, ..Zeroable::zeroed() };
            changes.push((
                slot,
                content.map_or(empty, |(instance, transform, is_mirrored)| describe(instance, transform, is_mirrored)),
            ));
        });
        changes.sort_unstable_by_key(|(slot, _)| *slot);
        let (slots, instances): (Vec<_>, Vec<_>) = changes.into_iter().unzip();
        self.instances.grow(commands, self.occupants.len())?;
        commands.scatter(self.instances.buffer(), &instances, slots.into_iter())?;

        for id in std::mem::take(&mut self.awaited) {
            match assets.model_if_loaded(id) {
                Some(model) if geometry.meshes_of(id).is_none() => geometry.add(commands, id, &model)?,
                Some(_) => {}
                None => self.awaited.push(id),
            }
            needs_spans |= geometry.meshes_of(id).is_some();
        }
        if needs_spans || self.spans.len() < geometry.meshes.len() {
            self.share_out(commands, geometry)?;
        }
        Ok(instances.len())
    }

    /// Returns whether the number of any model's instances changed.
    fn occupy(&mut self, slot: usize, occupant: Option<(ModelId, bool)>) -> bool {
        self.occupants.resize(self.occupants.len().max(slot + 1), None);
        let previous = std::mem::replace(&mut self.occupants[slot], occupant);
        if previous == occupant {
            return false;
        }
        for (occupant, change) in [(previous, -1), (occupant, 1)] {
            let Some((model, is_mirrored)) = occupant else { continue };
            let counts = self.population.entry(model).or_insert_with(|| {
                self.awaited.push(model);
                [0; 2]
            });
            counts[usize::from(is_mirrored)] = counts[usize::from(is_mirrored)].wrapping_add_signed(change);
        }
        true
    }

    /// Gives each mesh as much of the visible list as its model has instances, so that culling cannot overflow it.
    fn share_out(&mut self, commands: &mut Commands, geometry: &Geometry) -> Result<()> {
        let mesh_count = geometry.meshes.len() as usize;
        let model_count = self.population.keys().map(|id| id.index() + 1).max().unwrap_or(0);
        let (mut models, mut spans) =
            (vec![layout::Model::zeroed(); model_count], vec![layout::Span::zeroed(); mesh_count]);
        (self.visible_capacity, self.used_buckets) = Default::default();
        for (&id, &[plain, mirrored]) in &self.population {
            let meshes = geometry.meshes_of(id).unwrap_or_default();
            models[id.index()] = layout::Model { first_mesh: meshes.start, mesh_count: meshes.len() as u32 };
            for mesh in meshes.map(|mesh| mesh as usize) {
                spans[mesh] = layout::Span { first: self.visible_capacity, capacity: plain + mirrored };
                self.visible_capacity = self.visible_capacity.saturating_add(plain + mirrored);
                let bucket = geometry.buckets[mesh] as usize;
                let is_two_sided = bucket as u32 % layout::FIRST_MASKED_BUCKET == TWO_SIDED_BUCKET;
                self.used_buckets[bucket] |= plain > 0;
                self.used_buckets[bucket + usize::from(!is_two_sided)] |= mirrored > 0;
            }
        }
        let (views, buckets) = (VIEW_COUNT as usize, BUCKET_COUNT as usize);
        self.models.write(commands, 0, &models)?;
        self.spans.write(commands, 0, &spans)?;
        self.counts.grow(commands, views * (buckets + 2 * mesh_count))?;
        self.draws.grow(commands, views * buckets * 2 * mesh_count)?;
        self.visible.grow(commands, views * self.visible_capacity as usize)
    }
}
