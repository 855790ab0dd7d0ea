//! Triangles, with their levels of detail, skinning and morph targets.

use super::bulk;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    /// Signed and normalised; the fourth number is padding.
    pub normal: [i16; 4],
    /// Likewise, with the bitangent's sign last. All zero where there is none.
    pub tangent: [i8; 4],
    pub uvs: [Vec2; 2],
    /// Linear red, green, blue and alpha.
    pub colour: [u16; 4],
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        let mut vertex = Self { position, uvs: [uv; 2], colour: [u16::MAX; 4], ..Self::default() };
        vertex.set_normal(normal);
        vertex
    }

    pub fn normal(&self) -> Vec3 {
        Vec3::from_slice(&self.normal.map(f32::from)).normalize_or(Vec3::Y)
    }

    pub fn set_normal(&mut self, normal: Vec3) {
        self.normal = (normal.normalize_or(Vec3::Y) * 32767.0).round().extend(0.0).to_array().map(|part| part as i16);
    }

    pub fn tangent(&self) -> Vec4 {
        Vec4::from_array(self.tangent.map(f32::from)) / 127.0
    }

    pub fn set_tangent(&mut self, tangent: Vec4) {
        let whole = tangent.truncate().try_normalize().map_or(Vec4::ZERO, |it| it.extend(tangent.w.signum()));
        self.tangent = (whole * 127.0).round().to_array().map(|part| part as i8);
    }

    pub fn colour(&self) -> Vec4 {
        Vec4::from_array(self.colour.map(f32::from)) / 65535.0
    }

    pub fn set_colour(&mut self, linear: Vec4) {
        self.colour = (linear * 65535.0).round().to_array().map(|part| part as u16);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) }).unwrap_or_default()
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }
}

/// Fewer triangles over the same vertices.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lod {
    #[serde(with = "bulk")]
    pub indices: Vec<u32>,
    /// How far it strays from the whole geometry, in that one's units.
    pub error: f32,
}

/// The joints that move a vertex, by their places in a skin. The weights sum to 1, the heaviest first.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Influence {
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct MorphDelta {
    pub vertex: u32,
    pub position: Vec3,
    pub normal: Vec3,
    pub tangent: Vec3,
}

/// Lists just the vertices that it moves, in order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MorphTarget(#[serde(with = "bulk")] pub Vec<MorphDelta>);

/// Triangles that are counter-clockwise from the front. Every index is in range.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Geometry {
    #[serde(with = "bulk")]
    pub vertices: Vec<Vertex>,
    #[serde(with = "bulk")]
    pub indices: Vec<u32>,
    /// Ever coarser.
    pub lods: Vec<Lod>,
    /// Levels of which only the positions are right, from the finest on. With none, the others serve.
    pub silhouettes: Vec<Lod>,
    /// One for each vertex, or none.
    #[serde(with = "bulk")]
    pub influences: Vec<Influence>,
    pub morph_targets: Vec<MorphTarget>,
    pub bounds: Bounds,
    /// Of the positions and the triangles, which are all that physics sees.
    pub shape_hash: u64,
}

impl Geometry {
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        Self { vertices, indices, ..Self::default() }.measured()
    }

    /// With its bounds and its hash up to date.
    pub fn measured(mut self) -> Self {
        let (positions, mut hasher) = (self.positions().collect::<Vec<_>>(), Xxh3::new());
        hasher.update(bytemuck::cast_slice(&positions));
        hasher.update(bytemuck::cast_slice(&self.indices));
        (self.bounds, self.shape_hash) = (Bounds::of(positions), hasher.digest());
        self
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.vertices.iter().map(|vertex| vertex.position)
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        self.indices.as_chunks().0
    }

    pub fn bytes(&self) -> usize {
        let lods = self.lods.iter().chain(&self.silhouettes).map(|lod| size_of_val(&lod.indices[..]));
        let targets = self.morph_targets.iter().map(|target| size_of_val(&target.0[..]));
        let own = [size_of_val(&self.vertices[..]), size_of_val(&self.indices[..]), size_of_val(&self.influences[..])];
        lods.chain(targets).chain(own).sum()
    }
}
