//! Greedy meshing: the faces that can be seen, joined into rectangles of one palette index.

use super::Palette;
use crate::{Geometry, Vertex};
use glam::{IVec3, Vec3, vec2};
use std::collections::BTreeMap;

/// A cell's coordinate fits a byte.
const SIDE: usize = 256;

/// The geometries of the solid cells and of the glass. `value_at` also answers just outside the cells given, and
/// `place` takes a corner of a cell to its position, by a shift and a positive scale.
pub fn mesh(
    cells: impl Iterator<Item = [u8; 4]>,
    value_at: impl Fn(IVec3) -> u8,
    palette: &Palette,
    place: impl Fn(Vec3) -> Vec3,
) -> [Geometry; 2] {
    // By axis, direction and depth; each face is its row, column and value.
    let mut slices: BTreeMap<(usize, bool, u8), Vec<[u8; 3]>> = BTreeMap::new();
    for cell in cells {
        let (at, value) = (IVec3::new(cell[0].into(), cell[1].into(), cell[2].into()), cell[3]);
        for (axis, is_positive) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
            let beyond = value_at(at + IVec3::AXES[axis] * if is_positive { 1 } else { -1 });
            if beyond == 0 || palette.is_glass(beyond) && !palette.is_glass(value) {
                let face = [cell[(axis + 2) % 3], cell[(axis + 1) % 3], value];
                slices.entry((axis, is_positive, cell[axis])).or_default().push(face);
            }
        }
    }
    let (mut geometries, mut mask) = (<[Geometry; 2]>::default(), vec![[0; SIDE]; SIDE]);
    for ((axis, is_positive, depth), mut faces) in slices {
        faces.sort_unstable();
        faces.iter().for_each(|&[row, column, value]| mask[usize::from(row)][usize::from(column)] = value);
        for [row, column, _] in faces.into_iter().map(|face| face.map(usize::from)) {
            let Some((value, [width, height])) = take_rectangle(&mut mask, row, column) else { continue };
            let corner = |[across, up]: [usize; 2]| {
                let depth = Vec3::AXES[axis] * (f32::from(depth) + f32::from(is_positive));
                let [across, up] = [column + across, row + up].map(|cells| cells as f32);
                depth + Vec3::AXES[(axis + 1) % 3] * across + Vec3::AXES[(axis + 2) % 3] * up
            };
            let normal = Vec3::AXES[axis] * if is_positive { 1.0 } else { -1.0 };
            let uv = vec2((f32::from(value) + 0.5) / 256.0, 0.5);
            let geometry = &mut geometries[usize::from(palette.is_glass(value))];
            let (first, corners) = (geometry.vertices.len() as u32, [[0, 0], [width, 0], [width, height], [0, height]]);
            geometry.vertices.extend(corners.map(|it| Vertex::new(place(corner(it)), normal, uv)));
            geometry
                .indices
                .extend(if is_positive { [0, 1, 2, 0, 2, 3] } else { [0, 2, 1, 0, 3, 2] }.map(|it| first + it));
        }
    }
    geometries.map(Geometry::measured)
}

/// Clears the widest and then tallest rectangle of one value that starts at a face, unless that is cleared already.
fn take_rectangle(mask: &mut [[u8; SIDE]], row: usize, column: usize) -> Option<(u8, [usize; 2])> {
    let value = Some(mask[row][column]).filter(|&value| value != 0)?;
    let width = mask[row][column..].iter().take_while(|&&other| other == value).count();
    let is_whole = |line: &&[u8; SIDE]| line[column..][..width].iter().all(|&other| other == value);
    let height = mask[row..].iter().take_while(is_whole).count();
    mask[row..][..height].iter_mut().for_each(|line| line[column..][..width].fill(0));
    Some((value, [width, height]))
}
