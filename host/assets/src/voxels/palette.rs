//! What each palette index looks like.

use crate::{AlphaMode, Map, MapSlot, Material, Sampling, Texture, Wrap};
use glam::Vec3;
use moonseed_base::{Colour, Reflect};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Colour")]
struct StoredColour(Vec3);

/// How the voxels of one palette index look.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PaletteEntry {
    /// Their colour.
    #[field(default = Colour::WHITE)]
    #[serde(with = "StoredColour")]
    pub colour: Colour,
    /// 1 for bare metal.
    #[field(min = 0.0, max = 1.0)]
    pub metallic: f32,
    /// 0 is a mirror, and 1 is chalk.
    #[field(default = 0.9, min = 0.0, max = 1.0)]
    pub roughness: f32,
    /// How strongly they shine in their colour.
    #[field(min = 0.0, max = 10000.0)]
    pub emission: f32,
    /// Below 1 they are glass, which does not hide the faces behind it.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    pub opacity: f32,
}

/// 256 entries. The first is not used, as 0 is an empty cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Palette(pub Vec<PaletteEntry>);

impl Default for Palette {
    fn default() -> Self {
        Self(vec![PaletteEntry::default(); 256])
    }
}

impl Palette {
    pub fn is_glass(&self, index: u8) -> bool {
        self.0[usize::from(index)].opacity < 1.0
    }

    /// For solid voxels and for glass. A face's UV picks its entry out of maps that are one row long.
    pub fn materials(&self) -> Vec<Arc<Material>> {
        let map = |is_srgb: bool, texel: &dyn Fn(&PaletteEntry) -> [f32; 4]| {
            let bytes = self.0.iter().flat_map(|entry| texel(entry).map(|part| (part * 255.0).round() as u8));
            let sampling = Sampling { wrap: [Wrap::Clamp; 2], nearest: true, skips_mips: true };
            Some(Map::new(Arc::new(Texture::plain([256, 1], bytes.collect(), is_srgb)), sampling))
        };
        let plain = PaletteEntry::default();
        let mut solid = Material { name: "palette".into(), roughness: plain.roughness, ..Material::default() };
        solid.maps[MapSlot::Colour as usize] = map(true, &|it| it.colour.0.extend(it.opacity).to_array());
        if self.0.iter().any(|it| (it.metallic, it.roughness) != (plain.metallic, plain.roughness)) {
            (solid.metallic, solid.roughness) = (1.0, 1.0);
            solid.maps[MapSlot::Surface as usize] = map(false, &|it| [1.0, it.roughness, it.metallic, 1.0]);
        }
        let brightest = self.0.iter().map(|entry| entry.emission).fold(0.0, f32::max);
        if brightest > 0.0 {
            let share = |it: &PaletteEntry| Colour::from_linear(it.colour.to_linear() * it.emission / brightest);
            solid.emissive = Vec3::splat(brightest);
            solid.maps[MapSlot::Emission as usize] = map(true, &|it| share(it).0.extend(1.0).to_array());
        }
        let glass = Material { name: "glass".into(), alpha: AlphaMode::Blend, ..solid.clone() };
        vec![Arc::new(solid), Arc::new(glass)]
    }
}
