//! Levels of detail, each with about half the triangles of the one before.

use glam::Vec3;
use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter};
use moonseed_assets::{Geometry, Lod, Vertex};

const MIN_TRIANGLES: usize = 8;
/// A level that keeps more of the one before is not worth its memory.
const MAX_SHARE: f32 = 0.8;
/// As a share of the geometry's size.
const MAX_ERROR: f32 = 0.3;
/// How much a change of the normal, the colour and the UVs counts, times the side of the patch that has it. With less, flat
/// faces take on the shading of their neighbours; and a triangle across a seam in the UVs counts as wrong all over.
/// The last three are for how a vertex moves.
const WEIGHTS: [f32; 13] = [0.3, 0.3, 0.3, 0.5, 0.5, 0.5, 3.0, 3.0, 3.0, 3.0, 1.0, 1.0, 1.0];
/// Of the silhouettes' triangles and levels.
const MIN_SILHOUETTE_TRIANGLES: usize = 8;
const MAX_SILHOUETTES: usize = 7;

/// For each vertex, a vector that differs where joints or morph targets pull vertices apart. Without it a straight limb
/// would lose its elbow, which adds nothing at rest.
fn movements(geometry: &Geometry) -> Vec<Vec3> {
    let scattered = |number: u32| (Vec3::new(0.819, 0.671, 0.550) * (number + 1) as f32).fract() * 2.0 - 1.0;
    let (mut all, size) = (vec![Vec3::ZERO; geometry.vertices.len()], geometry.bounds.size().length().max(1e-9));
    for (movement, influence) in all.iter_mut().zip(&geometry.influences) {
        *movement =
            influence.joints.iter().zip(influence.weights).map(|(joint, it)| scattered((*joint).into()) * it).sum();
    }
    for (number, target) in (0..).zip(&geometry.morph_targets) {
        let share = scattered(number).signum() * 8.0 / size;
        target.0.iter().for_each(|delta| all[delta.vertex as usize] += delta.position * share);
    }
    all
}

fn is_rigid(geometry: &Geometry) -> bool {
    geometry.morph_targets.is_empty() && geometry.influences.windows(2).all(|pair| pair[0] == pair[1])
}

pub fn make(geometry: &Geometry, count: usize) -> Vec<Lod> {
    let (vertices, mut lods) = (&geometry.vertices, Vec::<Lod>::new());
    let adapter = VertexDataAdapter::new(bytemuck::cast_slice(vertices), size_of::<Vertex>(), 0);
    let (Ok(adapter), true) = (adapter, count > 0 && geometry.triangles().len() >= 2 * MIN_TRIANGLES) else {
        return lods;
    };
    let describe = |(it, movement): (&Vertex, Vec3)| {
        [it.normal().to_array(), it.colour().truncate().to_array()]
            .into_iter()
            .flatten()
            .chain(bytemuck::cast::<_, [f32; 4]>(it.uvs))
            .chain(movement.to_array())
    };
    let (attributes, scale) = (
        vertices.iter().zip(movements(geometry)).flat_map(describe).collect::<Vec<f32>>(),
        meshopt::simplify_scale(&adapter),
    );
    let flags = vec![SimplifyVertex::None; vertices.len()];
    while lods.len() < count {
        let (before, least_error) =
            lods.last().map_or((geometry.indices.len(), 0.0), |it| (it.indices.len(), it.error));
        let (target, mut error) = (before / 6 * 3, 0.0);
        if target < 3 * MIN_TRIANGLES {
            break;
        }
        // Each starts from the whole, so that its error is against that.
        let mut indices = meshopt::simplify_with_attributes_and_locks(
            &geometry.indices,
            &adapter,
            &attributes,
            &WEIGHTS,
            size_of_val(&WEIGHTS),
            &flags,
            target,
            MAX_ERROR,
            SimplifyOptions::Permissive | SimplifyOptions::Prune,
            Some(&mut error),
        );
        if indices.is_empty() || indices.len() as f32 > before as f32 * MAX_SHARE {
            break;
        }
        meshopt::optimize_vertex_cache_in_place(&mut indices, vertices.len());
        lods.push(Lod { indices, error: (error * scale).max(least_error) });
    }
    lods
}

/// Levels for shadows, which need only positions: vertices in one place are welded, and seams and creases may go.
pub fn make_silhouettes(geometry: &Geometry, simplifies: bool) -> Vec<Lod> {
    let vertices = &geometry.vertices;
    let adapter = VertexDataAdapter::new(bytemuck::cast_slice(vertices), size_of::<Vertex>(), 0);
    // What bends needs the other levels, which keep its joints.
    let (Ok(adapter), true) = (adapter, !geometry.indices.is_empty() && is_rigid(geometry)) else { return Vec::new() };
    let twins = meshopt::generate_position_remap(&adapter);
    let welded: Vec<u32> = geometry.indices.iter().map(|index| twins[*index as usize]).collect();
    let (mut levels, scale) = (vec![Lod { indices: welded.clone(), error: 0.0 }], meshopt::simplify_scale(&adapter));
    while let Some(before) = levels.last().filter(|_| simplifies && levels.len() < MAX_SILHOUETTES) {
        let (target, mut error) = (before.indices.len() / 6 * 3, 0.0);
        if target < 3 * MIN_SILHOUETTE_TRIANGLES {
            break;
        }
        // Sparse, since the vertices that welding has left unused would pass for seams.
        let options = SimplifyOptions::Sparse | SimplifyOptions::Prune;
        let indices = meshopt::simplify(&welded, &adapter, target, MAX_ERROR, options, Some(&mut error));
        if indices.is_empty() || indices.len() as f32 > before.indices.len() as f32 * MAX_SHARE {
            break;
        }
        levels.push(Lod { indices, error: (error * scale).max(before.error) });
    }
    levels.iter_mut().for_each(|level| meshopt::optimize_vertex_cache_in_place(&mut level.indices, vertices.len()));
    levels
}
