//! Brings a geometry's vertices, and the indices of all its levels, to the GPU.

use super::{Deadline, Residency, texture_upload::STEP_BYTES};
use crate::pool::Pool;
use anyhow::Result;
use bytemuck::Pod;
use moonseed_assets::Geometry;
use moonseed_gpu::Commands;
use std::{ops::Range, sync::Arc};

#[derive(Clone, Copy)]
pub(crate) struct GeometryPlace {
    pub first_vertex: u32,
    pub first_index: u32,
}

/// Each with its error, as they follow one another on the GPU: the whole, its levels of detail, and its silhouettes.
pub(crate) fn index_lists(geometry: &Geometry) -> impl Iterator<Item = (&[u32], f32)> {
    let levels = geometry.lods.iter().chain(&geometry.silhouettes).map(|lod| (&lod.indices[..], lod.error));
    [(&geometry.indices[..], 0.0)].into_iter().chain(levels)
}

/// A stretch of a pool, and how much of it has been written.
pub(super) struct Filling {
    pub stretch: Range<u32>,
    written: usize,
}

impl Filling {
    /// Returns whether it is full.
    fn fill<'a, T: Pod>(
        &mut self,
        commands: &mut Commands,
        pool: &mut Pool<T>,
        lists: impl Iterator<Item = &'a [T]>,
        deadline: Deadline,
    ) -> Result<bool> {
        let mut end = 0;
        for step in lists.flat_map(|list| list.chunks(STEP_BYTES / size_of::<T>())) {
            end += step.len();
            if self.written == self.stretch.len() || !deadline.has_time() {
                break;
            } else if end > self.written {
                pool.array.write(commands, self.stretch.start as usize + self.written, step)?;
                self.written = end;
            }
        }
        Ok(self.written == self.stretch.len())
    }
}

impl Residency {
    /// Of one that is resident.
    pub fn place(&self, geometry: &Arc<Geometry>) -> GeometryPlace {
        let (_, [vertices, indices]) = &self.geometry_places[&Arc::as_ptr(geometry)];
        GeometryPlace { first_vertex: vertices.stretch.start, first_index: indices.stretch.start }
    }

    /// Returns whether any has moved.
    pub(super) fn pack_geometry(&mut self, commands: &mut Commands) -> Result<bool> {
        if !self.vertices.is_sparse() && !self.indices.is_sparse() {
            return Ok(false);
        }
        self.vertices.pack(commands, self.geometry_places.values_mut().map(|(_, [it, _])| &mut it.stretch))?;
        self.indices.pack(commands, self.geometry_places.values_mut().map(|(_, [_, it])| &mut it.stretch))?;
        Ok(true)
    }

    /// `None` until it is all there.
    pub fn geometry(
        &mut self,
        commands: &mut Commands,
        geometry: &Arc<Geometry>,
        deadline: Deadline,
    ) -> Result<Option<GeometryPlace>> {
        let (key, lists) = (Arc::as_ptr(geometry), || index_lists(geometry).map(|(indices, _)| indices));
        if !self.geometry_places.contains_key(&key) && deadline.has_time() {
            let stretches = [
                self.vertices.lend(commands, geometry.vertices.len())?,
                self.indices.lend(commands, lists().map(<[u32]>::len).sum())?,
            ];
            self.geometry_places
                .insert(key, (Arc::downgrade(geometry), stretches.map(|stretch| Filling { stretch, written: 0 })));
            // What is new often replaces something.
            (self.frames_to_sweep, self.has_new_geometry) = (0, true);
        }
        let Some((_, [vertices, indices])) = self.geometry_places.get_mut(&key) else { return Ok(None) };
        let is_there = vertices.fill(commands, &mut self.vertices, [&geometry.vertices[..]].into_iter(), deadline)?
            && indices.fill(commands, &mut self.indices, lists(), deadline)?;
        Ok(is_there.then(|| self.place(geometry)))
    }
}
