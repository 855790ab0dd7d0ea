//! One square of a mesh, as convex polygons.

use crate::Extent;
use glam::{Vec2, Vec3, Vec3Swizzles};

pub(crate) struct Polygon {
    pub corners: Vec<Vec3>,
    /// For the edge from each corner to the next.
    pub beyond: Vec<Beyond>,
    /// They cover it, and follow the ground more closely than its corners do.
    pub triangles: Vec<[Vec3; 3]>,
    pub centre: Vec3,
    pub extent: Extent,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Beyond {
    Wall,
    Polygon(u16),
    /// The next tile, towards one of [`SIDES`].
    Tile(u8),
}

/// Each is two after its opposite.
pub(crate) const SIDES: [[i32; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

#[derive(Default)]
pub(crate) struct Tile {
    pub polygons: Vec<Polygon>,
    /// For each side, the polygons that have an edge on it, each with that edge.
    pub rims: [Vec<(u16, usize)>; 4],
    /// Of all that it was baked from.
    pub hash: u64,
}

/// The point of a segment that is nearest as seen from above.
pub(crate) fn nearest_along([a, b]: [Vec3; 2], point: Vec3) -> Vec3 {
    let along = (b - a).xz();
    a.lerp(b, ((point - a).xz().dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0))
}

/// Positive if the turn from one to the other goes one way round, and negative for the other.
pub(crate) fn turn(origin: Vec3, from: Vec3, to: Vec3) -> f32 {
    (from - origin).xz().perp_dot((to - origin).xz())
}

impl Polygon {
    pub fn edge(&self, index: usize) -> [Vec3; 2] {
        [self.corners[index], self.corners[(index + 1) % self.corners.len()]]
    }

    /// Of any length.
    pub fn outwards(&self, index: usize) -> Vec2 {
        let [a, b] = self.edge(index);
        (b - a).xz().perp() * -turn(a, b, self.centre).signum()
    }

    /// The nearest as seen from above, at the height of the ground.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        let mut best = (f32::MAX, self.centre);
        for &[a, b, c] in &self.triangles {
            let weights = Vec3::new(turn(point, b, c), turn(point, c, a), turn(point, a, b)) / turn(a, b, c);
            if weights.cmpge(Vec3::ZERO).all() && weights.is_finite() {
                return point.with_y(weights.dot(Vec3::new(a.y, b.y, c.y)));
            }
            for on_edge in [[a, b], [b, c], [c, a]].map(|edge| nearest_along(edge, point)) {
                let distance = on_edge.xz().distance_squared(point.xz());
                best = if distance < best.0 { (distance, on_edge) } else { best };
            }
        }
        best.1
    }
}
