//! Groups a scene's instances by geometry and bucket, and makes room for what culling writes of each group.

use crate::{
    array::GpuArray,
    layout::{self, BUCKET_COUNT, VIEW_COUNT},
};
use anyhow::Result;
use moonseed_assets::Geometry;
use moonseed_gpu::{Commands, Gpu};
use std::{collections::HashMap, rc::Rc};

pub(crate) struct Batches {
    pub array: GpuArray<layout::Batch>,
    pub counts: GpuArray<u32>,
    pub draws: GpuArray<layout::Draw>,
    pub visible: GpuArray<u32>,
    /// How long one view's visible list can get.
    pub visible_capacity: u32,
    /// Which buckets anything is in. The others need no draw call.
    pub used_buckets: [bool; BUCKET_COUNT as usize],
    /// Each with its number of instances. One that has none is free.
    all: Vec<(layout::Batch, u32)>,
    /// By first index and bucket.
    places: HashMap<(u32, u32), u32>,
    free: Vec<u32>,
    is_changed: bool,
}

impl Batches {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self {
            array: GpuArray::new(gpu)?,
            counts: GpuArray::new(gpu)?,
            draws: GpuArray::new(gpu)?,
            visible: GpuArray::new(gpu)?,
            visible_capacity: 0,
            used_buckets: Default::default(),
            all: Vec::new(),
            places: HashMap::new(),
            free: Vec::new(),
            is_changed: false,
        })
    }

    /// Adds an instance to a batch, and returns that.
    pub fn join(&mut self, geometry: &Geometry, [first_vertex, first_index]: [u32; 2], bucket: u32) -> u32 {
        let index = *self.places.entry((first_index, bucket)).or_insert_with(|| {
            let (centre, half_size) = (geometry.bounds.centre(), geometry.bounds.size() / 2.0);
            let index_count = geometry.indices.len() as u32;
            let batch =
                layout::Batch { centre, half_size, first_index, index_count, first_vertex, bucket, first_visible: 0 };
            let index = self.free.pop().unwrap_or(self.all.len() as u32);
            self.all.resize(self.all.len().max(index as usize + 1), (batch, 0));
            self.all[index as usize] = (batch, 0);
            index
        });
        self.all[index as usize].1 += 1;
        self.is_changed = true;
        index
    }

    pub fn leave(&mut self, index: u32) {
        let (batch, population) = &mut self.all[index as usize];
        *population -= 1;
        if *population == 0 {
            self.places.remove(&(batch.first_index, batch.bucket));
            self.free.push(index);
        }
        self.is_changed = true;
    }

    pub fn bucket(&self, index: u32) -> u32 {
        self.all[index as usize].0.bucket
    }

    /// Gives each batch as much of the visible list as it has instances, so that culling cannot overflow it.
    pub fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        if !std::mem::take(&mut self.is_changed) {
            return Ok(());
        }
        (self.visible_capacity, self.used_buckets) = Default::default();
        let placed = self.all.iter().map(|&(batch, population)| {
            self.used_buckets[batch.bucket as usize] |= population > 0;
            self.visible_capacity += population;
            layout::Batch { first_visible: self.visible_capacity - population, ..batch }
        });
        let (placed, views, buckets) = (placed.collect::<Vec<_>>(), VIEW_COUNT as usize, BUCKET_COUNT as usize);
        self.array.write(commands, 0, &placed)?;
        self.counts.grow(commands, views * (buckets + placed.len()))?;
        self.draws.grow(commands, views * buckets * placed.len())?;
        self.visible.grow(commands, views * self.visible_capacity as usize)
    }
}
