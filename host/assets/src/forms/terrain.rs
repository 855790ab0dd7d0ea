//! Turns a grid of heights into a model of square chunks. Every level of a chunk keeps all the vertices of its border, so
//! neighbours meet without cracks whichever levels they are drawn at.

use super::{Encoding, Geometry, Lod, Model, Texture, Vertex};
use crate::Workers;
use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};
use std::sync::Arc;

/// In cells.
const CHUNK_SIDE: i32 = 32;

/// Heights from 0 to 1, in rows along X.
pub struct HeightField {
    counts: IVec2,
    heights: Vec<f32>,
}

impl HeightField {
    /// A larger image is read at this many points a side.
    pub const MAX_SIDE: u32 = 1025;

    /// There must be at least two each way, in whole rows.
    pub fn new(columns: u32, heights: Vec<f32>) -> Self {
        Self { counts: ivec2(columns as i32, heights.len() as i32 / columns as i32), heights }
    }

    pub fn of_image(image: &Texture) -> Self {
        let count = (image.size[0] * image.size[1]) as usize;
        let texels = image.bytes.chunks(image.encoding.block().1).take(count);
        let heights = texels.map(|texel| match image.encoding {
            Encoding::Grey16 => f32::from(u16::from_le_bytes([texel[0], texel[1]])) / 65535.0,
            _ => f32::from(texel[0]) / 255.0,
        });
        let whole = Self::new(image.size[0], heights.collect());
        let counts = whole.counts.clamp(IVec2::splat(2), IVec2::splat(Self::MAX_SIDE as i32));
        if counts == whole.counts {
            return whole;
        }
        let heights = points(counts - 1).map(|point| whole.between(point.as_vec2() / (counts - 1).as_vec2()));
        Self { counts, heights: heights.collect() }
    }

    /// Of its points along X and along Z.
    pub fn counts(&self) -> IVec2 {
        self.counts
    }

    pub fn at(&self, point: IVec2) -> f32 {
        let point = point.clamp(IVec2::ZERO, self.counts - 1);
        self.heights[(point.y * self.counts.x + point.x) as usize]
    }

    /// The height of the finest triangles at a share of the way along X and Z.
    pub fn between(&self, share: Vec2) -> f32 {
        let place = share * (self.counts - 1).as_vec2();
        let (cell, Vec2 { x, y }) = (place.floor().as_ivec2(), place.fract_gl());
        let [first, corner, last] =
            [IVec2::ZERO, if x > y { IVec2::X } else { IVec2::Y }, IVec2::ONE].map(|step| self.at(cell + step));
        first + (corner - first) * x.max(y) + (last - corner) * x.min(y)
    }

    /// It is centred on X and Z, rises from 0 to `size.y`, and has UVs from 0 to 1 across all of it.
    pub fn build(&self, size: Vec3) -> Model {
        let cells = self.counts - 1;
        let corners: Vec<IVec2> = points((cells - 1) / CHUNK_SIDE).map(|chunk| chunk * CHUNK_SIDE).collect();
        let chunks =
            Workers::map(&corners, |&corner| self.chunk(corner, (cells - corner).min(IVec2::splat(CHUNK_SIDE)), size));
        Model::of(chunks.into_iter().map(|chunk| (Arc::new(chunk), 0)).collect(), vec![Arc::default()])
    }

    fn vertex(&self, point: IVec2, size: Vec3) -> Vertex {
        let cells = (self.counts - 1).as_vec2();
        let (uv, cell) = (point.as_vec2() / cells, vec2(size.x, size.z) / cells);
        let slope = |step: IVec2| {
            let (from, to) = ((point - step).max(IVec2::ZERO), (point + step).min(self.counts - 1));
            (self.at(to) - self.at(from)) * size.y / (to - from).as_vec2().dot(cell)
        };
        Vertex::new(
            vec3(uv.x - 0.5, self.at(point), uv.y - 0.5) * size,
            vec3(-slope(IVec2::X), 1.0, -slope(IVec2::Y)),
            uv,
        )
    }

    fn chunk(&self, corner: IVec2, cells: IVec2, size: Vec3) -> Geometry {
        let indices = |triangles: &[[IVec2; 3]]| {
            triangles.as_flattened().iter().map(|point| (point.y * (cells.x + 1) + point.x) as u32).collect()
        };
        let vertices = points(cells).map(|point| self.vertex(corner + point, size)).collect();
        let mut geometry = Geometry::new(vertices, indices(&triangulate(cells, 1)));
        for step in [2, 4, 8, 16, CHUNK_SIDE] {
            let triangles = triangulate(cells, step);
            let errors = triangles.iter().map(|triangle| self.error_of(triangle.map(|point| corner + point)) * size.y);
            let error = errors.fold(geometry.lods.last().map_or(0.0, |lod| lod.error), f32::max);
            geometry.lods.push(Lod { indices: indices(&triangles), error });
        }
        geometry
    }

    /// How far a triangle strays from the heights that it covers.
    fn error_of(&self, [a, b, c]: [IVec2; 3]) -> f32 {
        let (least, area) = (a.min(b).min(c), (b - a).perp_dot(c - a) as f32);
        let errors = points(a.max(b).max(c) - least).map(|point| point + least).filter_map(|point| {
            let weight = |from: IVec2, to: IVec2| (from - point).perp_dot(to - point) as f32 / area;
            let weights = vec3(weight(b, c), weight(c, a), weight(a, b));
            let height = weights.dot(vec3(self.at(a), self.at(b), self.at(c)));
            (weights.min_element() >= 0.0).then(|| (height - self.at(point)).abs())
        });
        errors.fold(0.0, f32::max)
    }
}

/// From zero up to and with `last`, row by row.
fn points(last: IVec2) -> impl Iterator<Item = IVec2> {
    (0..=last.y).flat_map(move |y| (0..=last.x).map(move |x| ivec2(x, y)))
}

/// Covers a chunk with squares of `step` cells. One on the border is a fan that reaches each of the border's points.
fn triangulate(cells: IVec2, step: i32) -> Vec<[IVec2; 3]> {
    // The last square of a row takes in what is left over, so that none is too thin to have a middle.
    let squares = (cells / step).max(IVec2::ONE);
    if step > 1 && cells.min_element() < 2 {
        return triangulate(cells, 1);
    }
    let mut triangles = Vec::new();
    for square in points(squares - 1) {
        let (from, to) = (square * step, IVec2::select((square + 1).cmpeq(squares), cells, (square + 1) * step));
        let corners = [from, ivec2(from.x, to.y), to, ivec2(to.x, from.y)];
        let is_border = [from.x == 0, to.y == cells.y, to.x == cells.x, from.y == 0];
        if step == 1 || !is_border.contains(&true) {
            triangles.extend([[from, corners[1], to], [from, to, corners[3]]]);
            continue;
        }
        for side in 0..4 {
            let (start, edge) = (corners[side], corners[(side + 1) % 4] - corners[side]);
            let parts = if is_border[side] { edge.abs().max_element() } else { 1 };
            let along = |part: i32| start + edge / parts * part;
            triangles.extend((0..parts).map(|part| [(from + to) / 2, along(part), along(part + 1)]));
        }
    }
    triangles
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn every_level_is_watertight_and_has_the_whole_border() {
        for cells in [ivec2(32, 32), ivec2(31, 5), ivec2(2, 32), ivec2(1, 7)] {
            let open_edges = |step| {
                let triangles = triangulate(cells, step);
                assert!(triangles.iter().all(|[a, b, c]| (b - a).perp_dot(c - a) < 0), "all face up");
                let edges: HashSet<_> = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
                edges.iter().copied().filter(|&(from, to)| !edges.contains(&(to, from))).collect::<HashSet<_>>()
            };
            assert_eq!(open_edges(1).len() as i32, 2 * cells.element_sum());
            [2, 4, 8, 16, 32].into_iter().for_each(|step| assert_eq!(open_edges(step), open_edges(1)));
        }
    }
}
