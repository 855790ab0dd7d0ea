//! Points on a line or in a plane, and the weights that make any place out of at most three of them.

use glam::Vec2;

/// A sine below which three points lie on one line.
const FLAT: f32 = 1e-5;

#[derive(Clone, Debug)]
pub struct BlendSpace {
    points: Vec<Vec2>,
    edges: Vec<[usize; 2]>,
    triangles: Vec<[usize; 3]>,
}

/// Which side of the line from `a` to `b` a point lies on: -1, 0 or 1.
fn side(a: Vec2, b: Vec2, point: Vec2) -> f32 {
    let sine = (b - a).normalize_or_zero().perp_dot((point - a).normalize_or_zero());
    if sine.abs() < FLAT { 0.0 } else { sine.signum() }
}

fn shares_in([a, b, c]: [Vec2; 3], place: Vec2) -> Option<[f32; 3]> {
    let areas = [(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).perp_dot(place - from));
    let shares = areas.map(|area| area / areas.iter().sum::<f32>());
    shares.iter().all(|share| *share >= 0.0).then_some(shares)
}

impl BlendSpace {
    /// The points all differ. It joins them by the shortest edges that do not cross.
    pub fn new(points: Vec<Vec2>) -> Self {
        let count = points.len();
        let pairs = || (0..count).flat_map(move |a| (a + 1..count).map(move |b| [a, b]));
        let (mut candidates, mut edges) = (pairs().collect::<Vec<_>>(), Vec::<[usize; 2]>::new());
        let length = |[a, b]: &[usize; 2]| points[*a].distance(points[*b]);
        candidates.sort_by(|one, other| length(one).total_cmp(&length(other)));
        for edge in candidates {
            let [a, b] = edge.map(|end| points[end]);
            let is_crossed = edges
                .iter()
                .map(|other| other.map(|end| points[end]))
                .any(|[c, d]| side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0);
            let skips_a_point = points.iter().any(|&it| side(a, b, it) == 0.0 && (a - it).dot(b - it) < 0.0);
            edges.extend((!is_crossed && !skips_a_point).then_some(edge));
        }
        let corners = edges.iter().flat_map(|&[a, b]| (b + 1..count).map(move |c| [a, b, c]));
        let triangles = corners.filter(|triangle @ &[a, b, c]| {
            let holds = |at| !triangle.contains(&at) && shares_in(triangle.map(|it| points[it]), points[at]).is_some();
            let is_flat = side(points[a], points[b], points[c]) == 0.0;
            edges.contains(&[a, c]) && edges.contains(&[b, c]) && !is_flat && !(0..count).any(holds)
        });
        Self { triangles: triangles.collect(), points, edges }
    }

    /// Points and their weights, which sum to 1. A place outside them all counts as the nearest one inside.
    pub fn weigh(&self, place: Vec2) -> [(usize, f32); 3] {
        for triangle in &self.triangles {
            if let Some(shares) = shares_in(triangle.map(|corner| self.points[corner]), place) {
                return std::array::from_fn(|at| (triangle[at], shares[at]));
            }
        }
        let (mut nearest, mut weights) = (f64::INFINITY, [(0, 1.0), (0, 0.0), (0, 0.0)]);
        for &[a, b] in &self.edges {
            // Far outside, single precision would not tell the edges apart.
            let [from, to, place] = [self.points[a], self.points[b], place].map(|it| it.as_dvec2());
            let share = ((place - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            let distance = from.lerp(to, share).distance_squared(place);
            if distance < nearest {
                (nearest, weights) = (distance, [(a, 1.0 - share as f32), (b, share as f32), (0, 0.0)]);
            }
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_give_back_the_place_or_the_nearest_one_inside() {
        let grid: Vec<Vec2> = (0..9).map(|at| Vec2::new((at % 3) as f32 - 1.0, (at / 3) as f32 - 1.0)).collect();
        let line = vec![Vec2::X, Vec2::NEG_X, Vec2::X * 0.25];
        for (points, extent) in [(grid, Vec2::ONE), (line, Vec2::X), (vec![Vec2::ZERO], Vec2::ZERO)] {
            let space = BlendSpace::new(points.clone());
            for place in (0..900).map(|at| Vec2::new((at % 30) as f32, (at / 30) as f32) / 10.0 - 1.5) {
                let weights = space.weigh(place).into_iter().filter(|(_, weight)| *weight > 1e-6);
                assert!(weights.clone().all(|(point, _)| points[point].distance(place.clamp(-extent, extent)) < 1.5));
                let made: Vec2 = weights.map(|(point, weight)| points[point] * weight).sum();
                assert!(made.abs_diff_eq(place.clamp(-extent, extent), 1e-5), "{place} gave {made}");
            }
        }
    }
}
