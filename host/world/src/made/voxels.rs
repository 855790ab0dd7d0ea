//! A voxel model that scripts edit. A copy of a file is that file and its edits, so it follows the file's changes.

use super::{Made, MadeId, Makeable};
use crate::World;
use glam::{IVec3, Vec3};
use moonseed_assets::{
    Handle, Model, Origin,
    voxels::{PaletteEntry, VoxelGrid, VoxelModel, VoxelScene},
};
use moonseed_base::{Result, fail, normalise_path};
use std::{hash::Hasher, sync::Arc};

/// For one call, so that it ends quickly.
const MAX_FILLED: f64 = (1 << 24) as f64;
const MAX_PIECES: usize = 1024;

#[derive(Clone)]
pub struct Voxels {
    pub model: VoxelModel,
    pub(super) source: Option<Source>,
}

#[derive(Clone)]
pub(super) struct Source {
    pub path: String,
    handle: Handle<Model>,
    /// What the edits are on. `None` in a saved game that was loaded while the file was broken.
    scene: Option<Arc<VoxelScene>>,
    /// Meanwhile, the cells that the edits empty.
    pub erased: Vec<IVec3>,
}

fn scene_of(model: &Model) -> Option<Arc<VoxelScene>> {
    if let Origin::Vox(scene) = &model.origin { Some(scene.clone()) } else { None }
}

impl Source {
    pub fn broken(path: String, handle: Handle<Model>) -> Self {
        Self { path, handle, scene: None, erased: Vec::new() }
    }

    /// The file's new content, if it has been reloaded.
    fn reloaded(&self) -> Option<Arc<VoxelScene>> {
        scene_of(&*self.handle.if_loaded()?)
            .filter(|scene| self.scene.as_ref().is_none_or(|old| !Arc::ptr_eq(scene, old)))
    }
}

impl Voxels {
    pub fn new(model: VoxelModel) -> Self {
        Self { model, source: None }
    }

    /// What it was before any edit.
    pub(super) fn base(&self) -> VoxelModel {
        let of_source = self.source.as_ref().and_then(|source| source.scene.as_ref()?.editable().ok().cloned());
        of_source.unwrap_or_else(|| VoxelModel::new(VoxelGrid::default(), Default::default(), self.model.voxel_size))
    }

    /// The cells that it sets, in order.
    pub(super) fn edits<'a>(&'a self, base: &'a VoxelModel) -> impl Iterator<Item = (IVec3, u8)> + 'a {
        let erased = self.source.iter().flat_map(|source| &source.erased).map(|at| (*at, 0));
        erased.chain(self.model.grid.changes_from(&base.grid))
    }

    pub(super) fn palette_edits(&self, base: &VoxelModel) -> Vec<(usize, PaletteEntry)> {
        self.model
            .palette
            .0
            .iter()
            .copied()
            .enumerate()
            .filter(|(index, entry)| *entry != base.palette.0[*index])
            .collect()
    }

    pub(super) fn hash_into(&self, hasher: &mut impl Hasher) {
        hasher.write_u64(self.model.grid.hash());
        hasher.write_u32(self.model.voxel_size.to_bits());
    }

    /// The cells after [`World::fill_voxels`], and how many of them changed.
    fn filled(&self, [low, high]: [Vec3; 2], value: u8, is_inside: impl Fn(Vec3) -> bool) -> Result<(VoxelGrid, u32)> {
        let (low, high) = (low.floor().as_ivec3(), high.floor().as_ivec3());
        let cells: Vec<IVec3> = match (high.as_dvec3() - low.as_dvec3() + 1.0).element_product() {
            count if count <= MAX_FILLED => {
                let columns = (low.z..=high.z).flat_map(|z| (low.y..=high.y).map(move |y| (y, z)));
                columns.flat_map(|(y, z)| (low.x..=high.x).map(move |x| IVec3::new(x, y, z))).collect()
            }
            _ if value == 0 => {
                self.model.grid.cells().map(|(at, _)| at).filter(|at| at.clamp(low, high) == *at).collect()
            }
            _ => fail!("one call fills at most {MAX_FILLED} cells"),
        };
        let (mut grid, mut changed) = (self.model.grid.clone(), 0);
        for at in cells.into_iter().filter(|at| is_inside(at.as_vec3() + 0.5)) {
            changed += u32::from(grid.set(at, value)? != value);
        }
        Ok((grid, changed))
    }

    /// The groups of cells that hang on nothing, largest first. What has a cell at or below `floor` holds, and with no
    /// floor the largest group does.
    fn loose_pieces(&self, floor: Option<f32>) -> Result<Vec<Self>> {
        let mut islands = self.model.grid.islands();
        islands.sort_by_key(|island| std::cmp::Reverse(island.len()));
        let holds = |index: usize, island: &[(IVec3, u8)]| {
            floor.map_or(index == 0, |floor| island.iter().any(|it| it.0.y as f32 <= floor))
        };
        let loose: Vec<_> = islands.iter().enumerate().filter(|(index, island)| !holds(*index, island)).collect();
        if loose.len() > MAX_PIECES {
            fail!("it would fall into {} pieces, and the limit is {MAX_PIECES}", loose.len());
        }
        let piece = |(_, island): (usize, &Vec<(IVec3, u8)>)| {
            let mut grid = VoxelGrid::default();
            island.iter().try_for_each(|(at, value)| grid.set(*at, *value).map(drop))?;
            Ok(Self::new(self.model.with_grid(grid)))
        };
        loose.into_iter().map(piece).collect()
    }
}

impl Made {
    fn outdated_voxels(&self) -> impl Iterator<Item = (MadeId, Arc<VoxelScene>)> {
        self.entries
            .iter()
            .filter_map(|(id, entry)| Some((*id, Voxels::find_in(&entry.data)?.source.as_ref()?.reloaded()?)))
    }

    pub fn reloaded_sources(&self) -> Vec<Arc<VoxelScene>> {
        self.outdated_voxels().map(|(_, scene)| scene).collect()
    }
}

impl World {
    /// A copy of a `.vox` file, blocking until that is loaded, or of another voxel model.
    pub fn copy_of_voxels(&self, source: &str) -> Result<Voxels> {
        if let Some(id) = MadeId::parse(source) {
            return self.made(id).cloned();
        }
        let (path, handle) = (normalise_path(source)?, self.assets.load::<Model>(source)?);
        self.assets.try_get(&handle)?;
        let Some(scene) = scene_of(&self.assets.get(&handle)) else { fail!("{path}: it is not made of voxels") };
        let model = self.assets.blocking(|| scene.editable().cloned()).map_err(|error| error.context(&path))?;
        Ok(Voxels { model, source: Some(Source { path, handle, scene: Some(scene), erased: Vec::new() }) })
    }

    /// Sets the cells between two corners whose centres pass a test, and returns how many of them changed. On an error
    /// none does.
    pub fn fill_voxels(
        &mut self,
        id: MadeId,
        corners: [Vec3; 2],
        value: u8,
        is_inside: impl Fn(Vec3) -> bool,
    ) -> Result<u32> {
        let (grid, changed) = self.made::<Voxels>(id)?.filled(corners, value, is_inside)?;
        if changed > 0 {
            self.made_mut::<Voxels>(id)?.model.grid = grid;
        }
        Ok(changed)
    }

    /// The pieces have the owner of the whole.
    pub fn break_off_voxels(&mut self, id: MadeId, floor: Option<f32>) -> Result<Vec<MadeId>> {
        let (pieces, owner) = (self.made::<Voxels>(id)?.loose_pieces(floor)?, self.made.entry(id)?.owner);
        let detach = |piece: Voxels| {
            let (cells, made) = (piece.model.grid.clone(), self.make(piece, owner)?);
            let whole = &mut self.made_mut::<Voxels>(id)?.model.grid;
            cells.cells().try_for_each(|(at, _)| whole.set(at, 0).map(drop)).map(|()| made)
        };
        pieces.into_iter().map(detach).collect()
    }

    /// Makes each copy's edits again on its reloaded file.
    pub(crate) fn follow_voxel_sources(&mut self) {
        for (id, scene) in self.made.outdated_voxels().collect::<Vec<_>>() {
            let (Ok(voxels), Ok(mut model)) = (self.made_mut::<Voxels>(id), scene.editable().cloned()) else {
                continue;
            };
            let base = voxels.base();
            voxels.edits(&base).for_each(|(at, value)| drop(model.grid.set(at, value)));
            voxels.palette_edits(&base).into_iter().for_each(|(index, entry)| model.palette.0[index] = entry);
            voxels.model = model;
            voxels
                .source
                .iter_mut()
                .for_each(|source| (source.scene, source.erased) = (Some(scene.clone()), Vec::new()));
        }
    }
}
