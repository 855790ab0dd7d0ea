//! glTF's metallic-roughness material.

use super::{Argument, Texture, Usage};
use crate::Key;
use glam::{Affine2, Vec3, Vec4};
use moonseed_base::Reflect;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// What a texture shows beyond its edges.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wrap {
    /// Itself again.
    Repeat,
    /// Itself again, mirrored each time.
    Mirror,
    /// The texels of its edge.
    Clamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sampling {
    pub wrap: [Wrap; 2],
    /// Shows texels as squares when magnified.
    pub nearest: bool,
    pub skips_mips: bool,
}

/// What a material's alpha means.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// There are holes where it is below the cutoff.
    Mask,
    /// It is the surface's opacity.
    Blend,
}

/// A cooked material names its images, so that each is cooked and held once. A loaded one has them all.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Image {
    /// As the source file spells it.
    Beside(String, Usage),
    Cooked(Key),
    Loaded(Arc<Texture>),
    /// What the camera with this target sees.
    Camera(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Map {
    pub image: Image,
    pub sampling: Sampling,
    /// Which of a vertex's two.
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

impl Map {
    pub fn new(texture: Arc<Texture>, sampling: Sampling) -> Self {
        Self { image: Image::Loaded(texture), sampling, uv_set: 0, uv_transform: Affine2::IDENTITY }
    }

    pub fn texture(&self) -> Option<&Arc<Texture>> {
        if let Image::Loaded(texture) = &self.image { Some(texture) } else { None }
    }
}

/// A place in [`Material::maps`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapSlot {
    Colour,
    /// Roughness in green and metalness in blue.
    Surface,
    Normal,
    /// In red.
    Occlusion,
    Emission,
}

impl MapSlot {
    pub const ALL: [Self; 5] = [Self::Colour, Self::Surface, Self::Normal, Self::Occlusion, Self::Emission];
}

/// Colours are linear, and each factor multiplies its map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Material {
    pub name: String,
    pub base_colour: Vec4,
    pub metallic: f32,
    pub roughness: f32,
    pub emissive: Vec3,
    pub normal_strength: f32,
    pub occlusion_strength: f32,
    pub alpha: AlphaMode,
    pub alpha_cutoff: f32,
    pub two_sided: bool,
    pub unlit: bool,
    pub maps: [Option<Map>; 5],
    /// The path of its type's GLSL. Importers set none of these last three.
    #[serde(skip)]
    pub shader: Option<String>,
    #[serde(skip)]
    pub arguments: BTreeMap<String, Argument>,
    /// How far the shader may move a vertex.
    #[serde(skip)]
    pub displacement: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: "default".into(),
            base_colour: Vec4::ONE,
            metallic: 0.0,
            roughness: 0.8,
            emissive: Vec3::ZERO,
            normal_strength: 1.0,
            occlusion_strength: 1.0,
            alpha: AlphaMode::Opaque,
            alpha_cutoff: 0.5,
            two_sided: false,
            unlit: false,
            maps: Default::default(),
            shader: None,
            arguments: BTreeMap::new(),
            displacement: 0.0,
        }
    }
}

impl Material {
    pub fn map(&self, slot: MapSlot) -> Option<&Map> {
        self.maps[slot as usize].as_ref()
    }

    /// Those of its slots, and then those among its arguments.
    pub fn all_maps(&self) -> impl Iterator<Item = &Map> {
        self.maps.iter().flatten().chain(self.arguments.values().filter_map(Argument::map))
    }

    pub fn textures(&self) -> impl Iterator<Item = &Arc<Texture>> {
        self.all_maps().filter_map(Map::texture)
    }

    pub fn usage_of(&self, slot: MapSlot) -> Usage {
        match slot {
            MapSlot::Colour if self.alpha == AlphaMode::Mask => {
                Usage::Cutout((self.alpha_cutoff / self.base_colour.w * 255.0).round() as u8)
            }
            MapSlot::Colour | MapSlot::Emission => Usage::Colour,
            MapSlot::Surface | MapSlot::Occlusion => Usage::Data,
            MapSlot::Normal => Usage::Normals,
        }
    }
}
