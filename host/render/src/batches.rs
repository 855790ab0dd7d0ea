//! Groups a scene's instances by geometry and bucket, and makes room for what culling writes of each group.

use crate::{
    array::GpuArray,
    layout,
    pipelines::Shading,
    residency::{GeometryPlace, index_lists},
};
use anyhow::Result;
use ash::vk::CullModeFlags;
use moonseed_assets::Geometry;
use moonseed_gpu::{Commands, Gpu};
use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    rc::Rc,
};

/// What one draw call of a view draws.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Bucket {
    pub shading: Shading,
    pub culling: CullModeFlags,
}

struct Batch {
    bucket: Bucket,
    /// Its ranges of levels count from its own first.
    described: layout::Batch,
    levels: Vec<layout::Level>,
    /// One that has no instances is free.
    population: u32,
}

pub(crate) struct Batches {
    pub array: GpuArray<layout::Batch>,
    pub levels: GpuArray<layout::Level>,
    pub level_count: u32,
    /// How long one view's visible list can get.
    pub visible_capacity: u32,
    /// Those that anything is in, each with its stretch of a view's draws.
    pub buckets: Vec<(Bucket, Range<u32>)>,
    all: Vec<Batch>,
    /// By first index and bucket.
    places: HashMap<(u32, Bucket), u32>,
    free: Vec<u32>,
    is_changed: bool,
}

impl Batch {
    fn new(geometry: &Geometry, place: GeometryPlace, bucket: Bucket) -> Self {
        let lists = index_lists(geometry).scan(place.first_index, |next, (indices, error)| {
            let (first_index, index_count) =
                (std::mem::replace(next, *next + indices.len() as u32), indices.len() as u32);
            let first_vertex = place.first_vertex;
            Some(layout::Level { first_index, index_count, first_vertex, error, ..bytemuck::Zeroable::zeroed() })
        });
        let [own, silhouettes] = [1 + geometry.lods.len(), geometry.silhouettes.len()].map(|count| count as u32);
        let (first_levels, level_counts, count) = match silhouettes > 0 && bucket.shading.is_solid() {
            true => ([0, own], [own, silhouettes], own + silhouettes),
            false => ([0; 2], [own; 2], own),
        };
        let (centre, half_size) = (geometry.bounds.centre(), geometry.bounds.size() / 2.0);
        let described = layout::Batch { centre, half_size, first_levels, level_counts };
        Self { bucket, described, levels: lists.take(count as usize).collect(), population: 0 }
    }
}

impl Batches {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self {
            array: GpuArray::new(gpu)?,
            levels: GpuArray::new(gpu)?,
            level_count: 0,
            visible_capacity: 0,
            buckets: Vec::new(),
            all: Vec::new(),
            places: HashMap::new(),
            free: Vec::new(),
            is_changed: false,
        })
    }

    /// Adds an instance to a batch, and returns that.
    pub fn join(&mut self, geometry: &Geometry, place: GeometryPlace, bucket: Bucket) -> u32 {
        let index = *self.places.entry((place.first_index, bucket.clone())).or_insert_with(|| {
            let (batch, index) =
                (Batch::new(geometry, place, bucket), self.free.pop().unwrap_or(self.all.len() as u32));
            match self.all.get_mut(index as usize) {
                Some(free) => *free = batch,
                None => self.all.push(batch),
            }
            index
        });
        self.all[index as usize].population += 1;
        self.is_changed = true;
        index
    }

    pub fn leave(&mut self, index: u32) {
        let batch = &mut self.all[index as usize];
        batch.population -= 1;
        if batch.population == 0 {
            self.places.remove(&(batch.levels[0].first_index, batch.bucket.clone()));
            batch.levels.clear();
            self.free.push(index);
        }
        self.is_changed = true;
    }

    /// `moves` has each batch at least once, with where its geometry now lies.
    pub fn relocate(&mut self, moves: impl Iterator<Item = (u32, GeometryPlace)>) {
        for (index, place) in moves {
            let levels = &mut self.all[index as usize].levels;
            let old = levels[0].first_index;
            for level in levels {
                (level.first_index, level.first_vertex) =
                    (level.first_index - old + place.first_index, place.first_vertex);
            }
        }
        let in_use = self.all.iter().zip(0..).filter(|(batch, _)| batch.population > 0);
        self.places =
            in_use.map(|(batch, index)| ((batch.levels[0].first_index, batch.bucket.clone()), index)).collect();
        self.is_changed = true;
    }

    pub fn bucket(&self, index: u32) -> &Bucket {
        &self.all[index as usize].bucket
    }

    /// The levels that a camera draws a batch at.
    pub fn levels_of(&self, index: u32) -> &[layout::Level] {
        let batch = &self.all[index as usize];
        &batch.levels[..batch.described.level_counts[0] as usize]
    }

    /// Gives each level as much of the visible list as its batch has instances, so that culling cannot overflow it.
    pub fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        if !std::mem::take(&mut self.is_changed) {
            return Ok(());
        }
        let mut sizes = BTreeMap::<&Bucket, u32>::new();
        for batch in self.all.iter().filter(|batch| batch.population > 0) {
            *sizes.entry(&batch.bucket).or_default() += batch.levels.len() as u32;
        }
        (self.level_count, self.visible_capacity) = (0, 0);
        self.buckets.clear();
        for (bucket, size) in sizes {
            self.buckets.push((bucket.clone(), self.level_count..self.level_count + size));
            self.level_count += size;
        }
        let (mut batches, mut levels) = (Vec::new(), Vec::new());
        for Batch { bucket, described, levels: own, population } in &self.all {
            let first_levels = described.first_levels.map(|first| first + levels.len() as u32);
            batches.push(layout::Batch { first_levels, ..*described });
            let Ok(index) = self.buckets.binary_search_by(|(other, _)| other.cmp(bucket)) else { continue };
            // A view uses one chain, so the two share their room.
            levels.extend((0..).zip(own).map(|(at, level): (u32, _)| {
                let rank = at.checked_sub(described.level_counts[0]).unwrap_or(at);
                let (first_visible, first_draw) =
                    (self.visible_capacity + rank * population, self.buckets[index].1.start);
                layout::Level { bucket: index as u32, first_visible, first_draw, ..*level }
            }));
            self.visible_capacity += population * described.level_counts[0].max(described.level_counts[1]);
        }
        self.array.write(commands, 0, &batches)?;
        self.levels.write(commands, 0, &levels)
    }
}
