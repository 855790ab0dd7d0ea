//! Reads glTF materials, and has the images inside the file cooked.

use super::{
    container::{Container, decode_data_uri},
    name_or_index,
};
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::{
    image::Source,
    texture::{MagFilter, MinFilter, WrappingMode},
};
use moonseed_assets::{
    AlphaMode, Image, Map, MapSlot, Material, Sampling, Surroundings, Usage, Wrap, description::ModelDescription,
};
use moonseed_base::{Error, MAX_MAGNITUDE, Result};
use serde_json::Value;
use std::collections::BTreeMap;

/// Where each map is spelt in a material, in the order of [`MapSlot`].
const MAPS: [&str; 5] = [
    "/pbrMetallicRoughness/baseColorTexture",
    "/pbrMetallicRoughness/metallicRoughnessTexture",
    "/normalTexture",
    "/occlusionTexture",
    "/emissiveTexture",
];

/// What a material asks of the vertices that it is drawn on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VertexNeeds {
    /// Which of the file's UV sets a vertex's two are.
    pub uv_sets: [u32; 2],
    /// Which of those two its normal map lies on.
    pub tangents_along: Option<usize>,
}

fn number(value: &Value, default: f32) -> f32 {
    value.as_f64().map_or(default, |number| (number as f32).clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE))
}

fn uv_set(info: &Value) -> u32 {
    info["extensions"]["KHR_texture_transform"]["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0) as u32
}

fn uv_transform(info: &Value) -> Affine2 {
    let transform = &info["extensions"]["KHR_texture_transform"];
    let pair = |name: &str, default| Vec2::from_array([0, 1].map(|axis| number(&transform[name][axis], default)));
    // The angle is counter-clockwise as it is seen, and V runs downwards.
    Affine2::from_scale_angle_translation(pair("scale", 1.0), -number(&transform["rotation"], 0.0), pair("offset", 0.0))
}

fn sampling(sampler: &gltf::texture::Sampler) -> Sampling {
    let wrap = [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::ClampToEdge => Wrap::Clamp,
    });
    let skips_mips = matches!(sampler.min_filter(), Some(MinFilter::Nearest | MinFilter::Linear));
    Sampling { wrap, nearest: sampler.mag_filter() == Some(MagFilter::Nearest), skips_mips }
}

fn factors(source: &gltf::Material, raw: &Value) -> Material {
    let (pbr, extensions) = (source.pbr_metallic_roughness(), &raw["extensions"]);
    let strength = number(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0).max(0.0);
    Material {
        name: name_or_index(source.name(), source.index().unwrap_or(0)),
        base_colour: Vec4::from_array(pbr.base_color_factor()).clamp(Vec4::ZERO, Vec4::splat(MAX_MAGNITUDE)),
        metallic: pbr.metallic_factor().clamp(0.0, 1.0),
        roughness: pbr.roughness_factor().clamp(0.0, 1.0),
        emissive: Vec3::from(source.emissive_factor()).clamp(Vec3::ZERO, Vec3::splat(MAX_MAGNITUDE)) * strength,
        normal_strength: number(&raw["normalTexture"]["scale"], 1.0),
        occlusion_strength: number(&raw["occlusionTexture"]["strength"], 1.0).clamp(0.0, 1.0),
        alpha: match source.alpha_mode() {
            gltf::material::AlphaMode::Opaque => AlphaMode::Opaque,
            gltf::material::AlphaMode::Mask => AlphaMode::Mask,
            gltf::material::AlphaMode::Blend => AlphaMode::Blend,
        },
        alpha_cutoff: source.alpha_cutoff().unwrap_or(0.5),
        two_sided: source.double_sided(),
        unlit: extensions["KHR_materials_unlit"].is_object(),
        ..Material::default()
    }
}

struct Reader<'a> {
    file: &'a Container<'a>,
    around: &'a mut dyn Surroundings,
    images: BTreeMap<(usize, Usage), Image>,
}

/// The materials, and after them the default one.
pub fn read_all(
    file: &Container,
    sources: &[gltf::Material],
    description: &ModelDescription,
    around: &mut dyn Surroundings,
) -> Result<Vec<(Material, VertexNeeds)>> {
    let mut reader = Reader { file, around, images: BTreeMap::new() };
    // glTF's own default is pure metal, which is nearly black without reflections.
    let all = sources.iter().map(Some).chain([None]).map(|source| {
        let raw = source.and_then(gltf::Material::index).map_or(&Value::Null, |index| &file.raw["materials"][index]);
        let material = source.map_or_else(Material::default, |source| factors(source, raw));
        match description.materials.contains_key(&material.name) {
            // What takes its place may have a normal map.
            true => Ok((material, VertexNeeds { uv_sets: [0, 1], tangents_along: Some(0) })),
            false => reader.add_maps(material, raw),
        }
    });
    all.collect()
}

impl Reader<'_> {
    fn add_maps(&mut self, mut material: Material, raw: &Value) -> Result<(Material, VertexNeeds)> {
        let infos = MAPS.map(|place| raw.pointer(place).filter(|info| info.is_object()));
        let mut sets = Vec::new();
        for set in infos.iter().flatten().map(|info| uv_set(info)) {
            sets.extend((!sets.contains(&set)).then_some(set));
        }
        if sets.len() > 2 {
            self.around.warn(format!("material '{}' uses more than the two UV sets that a vertex has", material.name));
        }
        let uv_sets = if sets.iter().all(|set| *set < 2) { [0, 1] } else { [sets[0], *sets.get(1).unwrap_or(&0)] };
        for (slot, info) in MapSlot::ALL.into_iter().zip(infos) {
            let Some(info) = info else { continue };
            let texture = info["index"].as_u64().and_then(|index| self.file.document.textures().nth(index as usize));
            let texture = texture
                .ok_or_else(|| Error::new(format!("material '{}': a texture is out of range", material.name)))?;
            let (Some(source), usage) = (texture.source(), material.usage_of(slot)) else {
                self.around.warn(format!("texture {} has no PNG or JPEG image, and is left out", texture.index()));
                continue;
            };
            let image =
                self.image(&source, usage).map_err(|error| error.context(format!("image {}", source.index())))?;
            let (sampling, uv_set) = (sampling(&texture.sampler()), u32::from(uv_set(info) == uv_sets[1]));
            material.maps[slot as usize] = Some(Map { image, sampling, uv_set, uv_transform: uv_transform(info) });
        }
        let tangents_along = material.map(MapSlot::Normal).map(|map| map.uv_set as usize);
        Ok((material, VertexNeeds { uv_sets, tangents_along }))
    }

    fn image(&mut self, source: &gltf::Image, usage: Usage) -> Result<Image> {
        if let Some(known) = self.images.get(&(source.index(), usage)) {
            return Ok(known.clone());
        }
        let image = match source.source() {
            Source::View { view, .. } => self.around.embed(self.file.view(&view)?, usage)?,
            Source::Uri { uri, .. } if let Some(decoded) = decode_data_uri(uri) => {
                self.around.embed(&decoded?, usage)?
            }
            Source::Uri { uri, .. } => Image::Beside(uri.to_owned(), usage),
        };
        Ok(self.images.entry((source.index(), usage)).or_insert(image).clone())
    }
}
