//! A static model, ready for the renderer and for physics.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use std::sync::Arc;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    /// Signed and normalised; the fourth number is padding.
    pub normal: [i16; 4],
    pub uv: Vec2,
    /// Linear red, green, blue and alpha.
    pub colour: [u8; 4],
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        let [x, y, z] = (normal.normalize_or(Vec3::Y) * f32::from(i16::MAX)).round().to_array();
        Self { position, normal: [x as i16, y as i16, z as i16, 0], uv, colour: [u8::MAX; 4] }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    pub wrap: [Wrap; 2],
    /// Shows texels as squares when magnified.
    pub nearest: bool,
}

/// An sRGB image with alpha, four bytes a texel.
#[derive(Debug)]
pub struct Texture {
    pub size: [u32; 2],
    pub texels: Vec<u8>,
    /// The files of a kit often embed one image each; equal hashes share one copy on the GPU.
    pub hash: u64,
}

impl Texture {
    /// The longest side that every Vulkan 1.3 desktop GPU takes.
    pub const MAX_SIDE: u32 = 8192;

    pub fn new(size: [u32; 2], texels: Vec<u8>) -> Self {
        let hash = xxhash_rust::xxh3::xxh3_64_with_seed(&texels, size[0].into());
        Self { size, texels, hash }
    }
}

/// glTF's metallic-roughness material. Colours are linear.
#[derive(Clone, Debug)]
pub struct Material {
    pub base_colour: [f32; 4],
    pub base_colour_texture: Option<(Arc<Texture>, Sampling)>,
    pub metallic: f32,
    pub roughness: f32,
    pub emissive: Vec3,
    /// Texels with less alpha than this are holes.
    pub alpha_cutoff: Option<f32>,
    pub two_sided: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            base_colour: [1.0; 4],
            base_colour_texture: None,
            metallic: 0.0,
            roughness: 0.8,
            emissive: Vec3::ZERO,
            alpha_cutoff: None,
            two_sided: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        let whole = boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) });
        whole.unwrap_or(Self { min: Vec3::ZERO, max: Vec3::ZERO })
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }
}

/// Triangles of one material, in the model's space, counter-clockwise from the front. Every index is in range.
#[derive(Clone, Debug, Default)]
pub struct Primitive {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub material: Material,
}

impl Primitive {
    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.vertices.iter().map(|vertex| vertex.position)
    }
}

#[derive(Clone, Debug)]
pub struct Model {
    pub primitives: Vec<Primitive>,
}

impl Model {
    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.primitives.iter().flat_map(Primitive::positions)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.positions())
    }
}
