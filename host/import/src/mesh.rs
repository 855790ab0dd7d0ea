//! Reads one glTF primitive as a list of triangles in the model's space.

use crate::{
    accessor::{read_floats, read_indices},
    container::Container,
    material::Materials,
};
use glam::{Affine3, Mat3, Vec2, Vec3};
use gltf::{Semantic, mesh::Mode};
use moonseed_assets::{Primitive, Vertex};
use moonseed_base::{MAX_MAGNITUDE, Result, fail};

/// `None` for points, lines and empty primitives.
pub fn read_primitive(
    file: &Container,
    source: &gltf::Primitive,
    placement: Affine3,
    materials: &mut Materials,
) -> Result<Option<Primitive>> {
    let Some(positions) = source.get(&Semantic::Positions) else { return Ok(None) };
    let positions = read_floats::<3>(file, &positions)?;
    let positions: Vec<Vec3> = positions.into_iter().map(|at| placement.transform_point3(at.into())).collect();
    if !positions.iter().all(|at| at.abs().cmple(Vec3::splat(MAX_MAGNITUDE)).all()) {
        fail!("a vertex position is NaN, infinite or beyond 1e9");
    }
    let mut triangles = read_triangles(file, source, positions.len())?;
    if triangles.is_empty() {
        return Ok(None);
    }
    let Mat3 { x_axis, y_axis, z_axis } = placement.matrix3;
    let mut normal_matrix = Mat3::from_cols(y_axis.cross(z_axis), z_axis.cross(x_axis), x_axis.cross(y_axis));
    if placement.matrix3.determinant() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        normal_matrix = -normal_matrix;
    }

    let material = source.material();
    let uv_set = material.pbr_metallic_roughness().base_color_texture().map_or(0, |texture| texture.tex_coord());
    let normals = read_attribute::<3>(file, source, Semantic::Normals, positions.len())?;
    let uvs = read_attribute::<2>(file, source, Semantic::TexCoords(uv_set), positions.len())?;
    let colours = read_attribute::<4>(file, source, Semantic::Colors(0), positions.len())?;
    let vertex = |index: usize, normal: Vec3| Vertex {
        colour: colours.as_ref().map_or([u8::MAX; 4], |all| all[index].map(|part| (part * 255.0).round() as u8)),
        ..Vertex::new(positions[index], normal, uvs.as_ref().map_or(Vec2::ZERO, |all| all[index].into()))
    };
    let (vertices, mut indices): (Vec<Vertex>, Vec<u32>) = match normals {
        Some(normals) => {
            let normals = normals.iter().map(|&normal| normal_matrix * Vec3::from(normal));
            (normals.enumerate().map(|(index, normal)| vertex(index, normal)).collect(), triangles.into_flattened())
        }
        // glTF asks for flat shading, so triangles cannot share vertices.
        None => {
            let corners = triangles.iter().flat_map(|triangle| {
                let [a, b, c] = triangle.map(|index| positions[index as usize]);
                triangle.map(|index| vertex(index as usize, (b - a).cross(c - a)))
            });
            (corners.collect(), (0..triangles.len() as u32 * 3).collect())
        }
    };
    meshopt::optimize_vertex_cache_in_place(&mut indices, vertices.len());
    let vertices = meshopt::optimize_vertex_fetch(&mut indices, &vertices);
    Ok(Some(Primitive { vertices, indices, material: materials.read(&material)? }))
}

fn read_attribute<const N: usize>(
    file: &Container,
    source: &gltf::Primitive,
    semantic: Semantic,
    vertex_count: usize,
) -> Result<Option<Vec<[f32; N]>>> {
    let Some(accessor) = source.get(&semantic) else { return Ok(None) };
    if accessor.count() != vertex_count {
        fail!("{semantic:?} has {} elements for {vertex_count} vertices", accessor.count());
    }
    read_floats(file, &accessor).map(Some)
}

fn read_triangles(file: &Container, source: &gltf::Primitive, vertex_count: usize) -> Result<Vec<[u32; 3]>> {
    let indices = match source.indices() {
        Some(accessor) => read_indices(file, &accessor)?,
        None => (0..vertex_count as u32).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= vertex_count) {
        fail!("index {index} is out of range for {vertex_count} vertices");
    }
    let runs = indices.windows(3);
    Ok(match source.mode() {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect(),
        Mode::TriangleFan => runs.map(|run| [run[1], run[2], indices[0]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    })
}
