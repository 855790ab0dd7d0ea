//! MikkTSpace tangents, which are what the tools that bake normal maps assume.

use glam::Vec4;
use moonseed_assets::Vertex;
use std::collections::HashMap;

/// A vertex, and which of the file's it is a copy of.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Sourced {
    pub vertex: Vertex,
    pub source: u32,
}

struct Corners<'a> {
    vertices: &'a [Sourced],
    indices: &'a [u32],
    uv_set: usize,
    tangents: Vec<Vec4>,
}

impl Corners<'_> {
    fn at(&self, face: usize, corner: usize) -> &Vertex {
        &self.vertices[self.indices[face * 3 + corner] as usize].vertex
    }
}

impl bevy_mikktspace::Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.indices.len() / 3
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.at(face, corner).position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.at(face, corner).normal().into()
    }

    /// The method has V run upwards, and glTF downwards.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.at(face, corner).uvs[self.uv_set];
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent(&mut self, space: Option<bevy_mikktspace::TangentSpace>, face: usize, corner: usize) {
        self.tangents[face * 3 + corner] = space.map_or(Vec4::ZERO, |space| space.tangent_encoded().into());
    }
}

/// Splits each vertex whose corners get different tangents. The triangles keep their order.
pub fn add_tangents(vertices: &mut Vec<Sourced>, indices: &mut [u32], uv_set: usize) {
    let mut corners = Corners { vertices, indices, uv_set, tangents: vec![Vec4::ZERO; indices.len()] };
    if bevy_mikktspace::generate_tangents(&mut corners).is_err() {
        return;
    }
    let (tangents, mut split, mut places) = (corners.tangents, Vec::new(), HashMap::new());
    for (index, tangent) in indices.iter_mut().zip(tangents) {
        let mut copy = vertices[*index as usize];
        copy.vertex.set_tangent(tangent);
        *index = *places.entry((*index, copy.vertex.tangent)).or_insert_with(|| {
            split.push(copy);
            split.len() as u32 - 1
        });
    }
    *vertices = split;
}
