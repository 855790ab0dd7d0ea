//! Cells without bounds, in chunks that copies share until one of them writes.

use super::{Palette, mesh};
use crate::Geometry;
use glam::IVec3;
use moonseed_base::{Result, fail};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const CHUNK_SIDE: i32 = 32;
const CHUNK_CELLS: usize = CHUNK_SIDE.pow(3) as usize;
const MAX_CHUNKS: usize = 4096;
/// Keeps sums of coordinates exact in an `f32`.
const MAX_COORDINATE: i32 = 1 << 20;
const NEIGHBOURS: [IVec3; 6] = [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z];

#[derive(Clone)]
struct Chunk {
    cells: [u8; CHUNK_CELLS],
    filled: u32,
    hash: OnceLock<u64>,
}

/// No chunk is empty.
#[derive(Clone, Default)]
pub struct VoxelGrid(BTreeMap<[i32; 3], Arc<Chunk>>);

fn split(at: IVec3) -> ([i32; 3], usize) {
    let inner = at & (CHUNK_SIDE - 1);
    ((at >> CHUNK_SIDE.ilog2()).to_array(), (inner.x + (inner.y + inner.z * CHUNK_SIDE) * CHUNK_SIDE) as usize)
}

fn inner_place(index: usize) -> IVec3 {
    IVec3::new(index as i32, index as i32 / CHUNK_SIDE, index as i32 / CHUNK_SIDE.pow(2)) & (CHUNK_SIDE - 1)
}

impl VoxelGrid {
    pub fn get(&self, at: IVec3) -> u8 {
        let (key, index) = split(at);
        self.0.get(&key).map_or(0, |chunk| chunk.cells[index])
    }

    /// Returns what the cell held.
    pub fn set(&mut self, at: IVec3, value: u8) -> Result<u8> {
        let ((key, index), old) = (split(at), self.get(at));
        if old == value {
            return Ok(old);
        } else if !at.to_array().iter().all(|part| (-MAX_COORDINATE..=MAX_COORDINATE).contains(part)) {
            fail!("a voxel lies at most {MAX_COORDINATE} cells from the origin");
        } else if self.0.len() >= MAX_CHUNKS && !self.0.contains_key(&key) {
            fail!("a voxel model has cells in at most {MAX_CHUNKS} cubes of {CHUNK_SIDE} a side");
        }
        let empty = || Arc::new(Chunk { cells: [0; CHUNK_CELLS], filled: 0, hash: OnceLock::new() });
        let chunk = Arc::make_mut(self.0.entry(key).or_insert_with(empty));
        chunk.filled = chunk.filled + u32::from(value != 0) - u32::from(old != 0);
        (chunk.cells[index], chunk.hash) = (value, OnceLock::new());
        if chunk.filled == 0 {
            self.0.remove(&key);
        }
        Ok(old)
    }

    pub fn count(&self) -> usize {
        self.0.values().map(|chunk| chunk.filled as usize).sum()
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * CHUNK_CELLS
    }

    /// Those that are filled, in an order that follows from their places alone.
    pub fn cells(&self) -> impl Iterator<Item = (IVec3, u8)> {
        self.0.iter().flat_map(|(key, chunk)| {
            let filled = chunk.cells.iter().enumerate().filter(|(_, value)| **value != 0);
            filled.map(|(index, value)| (IVec3::from_array(*key) * CHUNK_SIDE + inner_place(index), *value))
        })
    }

    pub fn hash(&self) -> u64 {
        self.0.iter().fold(0, |sum, (key, chunk)| {
            let own = *chunk.hash.get_or_init(|| xxh3_64_with_seed(&chunk.cells, 0));
            xxh3_64_with_seed(bytemuck::cast_slice(key), sum ^ own)
        })
    }

    fn unshared_keys(&self, other: &Self) -> BTreeSet<[i32; 3]> {
        let is_shared = |key: &[i32; 3]| self.0.get(key).zip(other.0.get(key)).is_some_and(|(a, b)| Arc::ptr_eq(a, b));
        self.0.keys().chain(other.0.keys()).filter(|key| !is_shared(key)).copied().collect()
    }

    /// The cells that hold something else than in `base`, with what that is.
    pub fn changes_from<'a>(&'a self, base: &'a Self) -> impl Iterator<Item = (IVec3, u8)> + 'a {
        static EMPTY: [u8; CHUNK_CELLS] = [0; CHUNK_CELLS];
        self.unshared_keys(base).into_iter().flat_map(move |key| {
            let [now, then] = [self, base].map(|grid| grid.0.get(&key).map_or(&EMPTY, |chunk| &chunk.cells));
            let changed = (0..CHUNK_CELLS).filter(move |&index| now[index] != then[index]);
            changed.map(move |index| (IVec3::from_array(key) * CHUNK_SIDE + inner_place(index), now[index]))
        })
    }

    /// The chunks whose faces may differ from those of `base`.
    pub fn chunks_to_mesh(&self, base: &Self) -> BTreeSet<[i32; 3]> {
        let mut keys = BTreeSet::new();
        for (at, _) in self.changes_from(base) {
            let own = split(at).0;
            keys.insert(own);
            keys.extend(NEIGHBOURS.map(|step| split(at + step).0).into_iter().filter(|key| *key != own));
        }
        keys
    }

    /// The solid and the glass faces of one chunk, in metres.
    pub fn mesh_chunk(&self, key: [i32; 3], palette: &Palette, voxel_size: f32) -> Option<[Geometry; 2]> {
        let (chunk, origin) = (self.0.get(&key)?, IVec3::from_array(key) * CHUNK_SIDE);
        let filled = chunk.cells.iter().enumerate().filter(|(_, value)| **value != 0);
        let cells = filled.map(|(index, value)| inner_place(index).as_u8vec3().extend(*value).to_array());
        let value_at = |inner: IVec3| match split(inner) {
            ([0, 0, 0], index) => chunk.cells[index],
            _ => self.get(origin + inner),
        };
        Some(mesh(cells, value_at, palette, |corner| (origin.as_vec3() + corner) * voxel_size))
    }

    /// Each group of cells that are joined by their faces.
    pub fn islands(&self) -> Vec<Vec<(IVec3, u8)>> {
        let (mut rest, mut islands) = (self.clone(), Vec::new());
        let mut take = |at| rest.set(at, 0).ok().filter(|&value| value != 0).map(|value| (at, value));
        for (start, _) in self.cells() {
            let (mut island, mut done) = (Vec::from_iter(take(start)), 0);
            while let Some(&(at, _)) = island.get(done) {
                island.extend(NEIGHBOURS.into_iter().filter_map(|step| take(at + step)));
                done += 1;
            }
            islands.extend((done > 0).then_some(island));
        }
        islands
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(from: IVec3, to: IVec3) -> VoxelGrid {
        let mut grid = VoxelGrid::default();
        for (x, y, z) in
            (from.x..to.x).flat_map(|x| (from.y..to.y).flat_map(move |y| (from.z..to.z).map(move |z| (x, y, z))))
        {
            grid.set(IVec3::new(x, y, z), 1).unwrap();
        }
        grid
    }

    fn solids(grid: &VoxelGrid) -> Vec<Geometry> {
        grid.0.keys().map(|key| grid.mesh_chunk(*key, &Palette::default(), 1.0).unwrap()[0].clone()).collect()
    }

    #[test]
    fn a_block_is_twelve_triangles() {
        assert_eq!(solids(&block(IVec3::ZERO, IVec3::new(20, 9, 3)))[0].triangles().len(), 12);
    }

    /// The signed volume is right only if the faces are closed across chunks, and all face outwards.
    #[test]
    fn faces_enclose_just_the_cells() {
        let mut grid = block(IVec3::splat(-5), IVec3::new(40, 4, 6));
        for (number, (at, _)) in grid.clone().cells().enumerate() {
            grid.set(at, (number * 7919 % 13 % 4) as u8).unwrap();
        }
        let cones = |it: &Geometry| {
            let corner = |index: u32| it.vertices[index as usize].position.as_dvec3();
            it.triangles().iter().map(|&[a, b, c]| corner(a).dot(corner(b).cross(corner(c)))).sum::<f64>()
        };
        assert_eq!(solids(&grid).iter().map(cones).sum::<f64>(), 6.0 * grid.count() as f64);
    }

    #[test]
    fn an_edit_at_a_border_also_touches_the_chunk_beyond() {
        let base = block(IVec3::ZERO, IVec3::new(70, 3, 3));
        let mut edited = base.clone();
        edited.set(IVec3::new(31, 1, 1), 0).unwrap();
        assert_eq!(edited.chunks_to_mesh(&base), [[0, 0, 0], [1, 0, 0]].into());
        assert_ne!(edited.hash(), base.hash());
        edited.set(IVec3::new(31, 1, 1), 1).unwrap();
        assert_eq!((edited.hash(), edited.changes_from(&base).count()), (base.hash(), 0));
    }
}
