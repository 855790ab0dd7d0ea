//! Voxel models: their cells, their palette, and the triangles that show them.

mod editable;
mod grid;
mod mesher;
mod palette;

pub use editable::VoxelModel;
pub use grid::VoxelGrid;
pub use mesher::mesh;
pub use palette::{Palette, PaletteEntry};

use crate::bulk;
use glam::{Affine3, IVec3};
use moonseed_base::{Result, fail};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// The x, y, z and palette index of each cell that is filled.
#[derive(Debug, Serialize, Deserialize)]
pub struct VoxelObject(#[serde(with = "bulk")] pub Vec<[u8; 4]>);

/// The cells of a `.vox` file, kept beside its triangles for scripts to copy.
#[derive(Serialize, Deserialize)]
pub struct VoxelScene {
    pub objects: Vec<VoxelObject>,
    /// Each shown object's index, and what takes its cells to the model's.
    pub placements: Vec<(u32, Affine3)>,
    pub palette: Palette,
    /// In metres.
    pub voxel_size: f32,
    #[serde(skip)]
    pub editable: OnceLock<Result<VoxelModel>>,
}

impl VoxelScene {
    /// All that is shown, in one grid. Its copies share its cells and triangles until they are edited.
    pub fn editable(&self) -> Result<&VoxelModel> {
        let make = || {
            let mut model = VoxelModel::new(self.merged()?, self.palette.clone(), self.voxel_size);
            model.build();
            Ok(model)
        };
        self.editable.get_or_init(make).as_ref().map_err(Clone::clone)
    }

    fn merged(&self) -> Result<VoxelGrid> {
        const MAX_PLACED: usize = 1 << 26;
        let cells_of = |index: u32| &self.objects[index as usize].0;
        if self.placements.iter().map(|(index, _)| cells_of(*index).len()).sum::<usize>() > MAX_PLACED {
            fail!("it places more than the {MAX_PLACED} voxels that can be copied");
        }
        let mut grid = VoxelGrid::default();
        for (index, placement) in &self.placements {
            for &[x, y, z, value] in cells_of(*index) {
                let centre = IVec3::new(x.into(), y.into(), z.into()).as_vec3() + 0.5;
                grid.set(placement.transform_point3(centre).floor().as_ivec3(), value)?;
            }
        }
        Ok(grid)
    }
}
