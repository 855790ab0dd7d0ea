//! The pieces of a model as one mesh, whose vertices are joined wherever they lie in one place.

use glam::{IVec3, Vec3};
use moonseed_assets::{Bounds, Model, Piece};
use std::collections::HashMap;

/// Vertices that are nearer than this share of the size of all are one.
const WELD: f32 = 1e-4;

#[derive(Default)]
pub(super) struct Welded {
    /// In the model's rest pose, in the order in which they first come.
    pub points: Vec<Vec3>,
    /// For each piece, the point of each of its vertices.
    pub of_vertices: Vec<Vec<u32>>,
    pub triangles: Vec<[u32; 3]>,
}

pub(super) fn positions<'a>(model: &'a Model, piece: &'a Piece) -> impl Iterator<Item = Vec3> + 'a {
    model.geometry(piece.primitive).positions().map(|point| piece.transform.transform_point3(point))
}

impl Welded {
    pub fn of(model: &Model, pieces: &[Piece]) -> Self {
        let bounds = Bounds::of(pieces.iter().flat_map(|piece| positions(model, piece)));
        let cell = (bounds.size().max_element() * WELD).max(1e-9);
        let (mut mesh, mut known) = (Self::default(), HashMap::<IVec3, u32>::new());
        for piece in pieces {
            let number = |point: Vec3| {
                *known.entry(((point - bounds.min) / cell).round().as_ivec3()).or_insert_with(|| {
                    mesh.points.push(point);
                    mesh.points.len() as u32 - 1
                })
            };
            let numbers: Vec<u32> = positions(model, piece).map(number).collect();
            let triangles =
                model.geometry(piece.primitive).triangles().iter().map(|it| it.map(|at| numbers[at as usize]));
            mesh.triangles.extend(triangles.filter(|[a, b, c]| a != b && b != c && c != a));
            mesh.of_vertices.push(numbers);
        }
        // Two-sided cloth is often modelled with each face twice, whose normals would cancel.
        let mut seen = std::collections::HashSet::new();
        mesh.triangles.retain(|&(mut corners)| {
            corners.sort_unstable();
            seen.insert(corners)
        });
        mesh
    }

    /// For each point, the first of those that triangles join it to.
    pub fn islands(&self) -> Vec<usize> {
        let mut firsts: Vec<usize> = (0..self.points.len()).collect();
        let find = |firsts: &mut [usize], mut at: usize| {
            while firsts[at] != at {
                firsts[at] = firsts[firsts[at]];
                at = firsts[at];
            }
            at
        };
        for (a, b) in self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (a, c)]) {
            let [a, b] = [a, b].map(|at| find(&mut firsts, at as usize));
            firsts[a.max(b)] = a.min(b);
        }
        (0..firsts.len()).map(|at| find(&mut firsts, at)).collect()
    }
}
