//! Levels of detail, each with about half the triangles of the one before.

use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter};
use moonseed_assets::{Geometry, Lod, Vertex};

const MIN_TRIANGLES: usize = 8;
/// A level that keeps more of the one before is not worth its memory.
const MAX_SHARE: f32 = 0.8;
/// As a share of the geometry's size.
const MAX_ERROR: f32 = 0.3;
/// How much a change of the normal, the colour and the UVs counts, times the side of the patch that has it. With less, flat
/// faces take on the shading of their neighbours; and a triangle across a seam in the UVs counts as wrong all over.
const WEIGHTS: [f32; 10] = [0.3, 0.3, 0.3, 0.5, 0.5, 0.5, 3.0, 3.0, 3.0, 3.0];
/// Of the silhouettes' triangles and levels.
const MIN_SILHOUETTE_TRIANGLES: usize = 8;
const MAX_SILHOUETTES: usize = 7;

pub fn make(geometry: &Geometry, count: usize) -> Vec<Lod> {
    let (vertices, mut lods) = (&geometry.vertices, Vec::<Lod>::new());
    let adapter = VertexDataAdapter::new(bytemuck::cast_slice(vertices), size_of::<Vertex>(), 0);
    let (Ok(adapter), true) = (adapter, count > 0 && geometry.triangles().len() >= 2 * MIN_TRIANGLES) else {
        return lods;
    };
    let describe = |it: &Vertex| {
        [it.normal().to_array(), it.colour().truncate().to_array()]
            .into_iter()
            .flatten()
            .chain(bytemuck::cast::<_, [f32; 4]>(it.uvs))
    };
    let (attributes, scale) =
        (vertices.iter().flat_map(describe).collect::<Vec<f32>>(), meshopt::simplify_scale(&adapter));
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
    // Vertices that share a place at rest may part when they move.
    let is_rigid = geometry.influences.is_empty() && geometry.morph_targets.is_empty();
    let (Ok(adapter), false) = (adapter, geometry.indices.is_empty()) else { return Vec::new() };
    let twins = meshopt::generate_position_remap(&adapter);
    let moves_alike = |a: usize, b: usize| {
        is_rigid || geometry.morph_targets.is_empty() && geometry.influences[a] == geometry.influences[b]
    };
    let weld = |&index: &u32| Some(twins[index as usize]).filter(|&twin| moves_alike(index as usize, twin as usize));
    let welded: Vec<u32> = geometry.indices.iter().map(|index| weld(index).unwrap_or(*index)).collect();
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
