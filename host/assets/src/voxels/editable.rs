//! A voxel model that can be edited, and that meshes again just the chunks that changed.

use super::{Palette, VoxelGrid};
use crate::{Geometry, Material, Model};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone)]
pub struct VoxelModel {
    pub grid: VoxelGrid,
    pub palette: Palette,
    /// In metres.
    pub voxel_size: f32,
    /// What `chunks` and `materials` were made from.
    built: (VoxelGrid, Option<Palette>),
    chunks: BTreeMap<[i32; 3], [Arc<Geometry>; 2]>,
    materials: Vec<Arc<Material>>,
}

impl VoxelModel {
    pub fn new(grid: VoxelGrid, palette: Palette, voxel_size: f32) -> Self {
        Self { grid, palette, voxel_size, built: Default::default(), chunks: BTreeMap::new(), materials: Vec::new() }
    }

    /// Other cells of the same size and look.
    #[must_use]
    pub fn with_grid(&self, grid: VoxelGrid) -> Self {
        let (built, materials) = ((VoxelGrid::default(), self.built.1.clone()), self.materials.clone());
        Self { built, materials, ..Self::new(grid, self.palette.clone(), self.voxel_size) }
    }

    /// The same cells give the same triangles in the same order, whatever edits led to them.
    pub fn build(&mut self) -> Model {
        let old = self.built.1.replace(self.palette.clone());
        if old.as_ref() != Some(&self.palette) {
            self.materials = self.palette.materials();
            if old.is_some_and(|old| (0..=u8::MAX).any(|index| old.is_glass(index) != self.palette.is_glass(index))) {
                (self.built.0, self.chunks) = Default::default();
            }
        }
        for key in self.grid.chunks_to_mesh(&self.built.0) {
            match self.grid.mesh_chunk(key, &self.palette, self.voxel_size) {
                Some(geometries) => self.chunks.insert(key, geometries.map(Arc::new)),
                None => self.chunks.remove(&key),
            };
        }
        self.built.0 = self.grid.clone();
        Model::of(self.chunks.values().flat_map(|pair| pair.iter().cloned().zip(0..)).collect(), self.materials.clone())
    }
}
