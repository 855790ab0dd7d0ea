//! Reads a `.vox` file's colours and materials.

use super::chunks::Parsed;
use glam::Vec3;
use moonseed_assets::voxels::{Palette, PaletteEntry};
use moonseed_base::Colour;
use std::collections::BTreeSet;

/// How strongly a voxel shines at full emission and the least power.
const FULL_EMISSION: f32 = 2.0;

/// `weight` stands for the amount of metal, glass or light in files that have no property for each.
fn apply(entry: &mut PaletteEntry, kind: &str, weight: Option<f32>, property: impl Fn(&str) -> Option<f32>) {
    let share = |names: &[&str], weight: Option<f32>| {
        names.iter().find_map(|name| property(name)).or(weight).unwrap_or(0.0).clamp(0.0, 1.0)
    };
    let weight_if = |wanted: &str| weight.filter(|_| kind == wanted);
    if ["_metal", "_glass", "_blend"].contains(&kind) {
        entry.roughness = property("_rough").unwrap_or(0.1).clamp(0.0, 1.0);
    }
    if ["_metal", "_blend"].contains(&kind) {
        entry.metallic = share(&["_metal"], weight_if("_metal"));
    }
    if ["_glass", "_blend"].contains(&kind) {
        entry.opacity = 1.0 - share(&["_trans", "_alpha"], weight_if("_glass"));
    }
    if kind == "_emit" {
        entry.emission =
            share(&["_emit"], weight) * FULL_EMISSION * property("_flux").unwrap_or(0.0).clamp(0.0, 4.0).exp2();
    }
}

/// For each index that is stored, the one that MagicaVoxel shows. Dragging a colour to another place changes just that.
pub fn shown_indices(parsed: &Parsed) -> [u8; 256] {
    let mut shown = [0; 256];
    parsed.data.index_map.iter().zip(1..=u8::MAX).for_each(|(stored, place)| shown[usize::from(*stored)] = place);
    if shown[1..].contains(&0) { std::array::from_fn(|index| index as u8) } else { shown }
}

/// Whether a voxel is of the material that scatters light like fog.
pub fn has_clouds(parsed: &Parsed) -> bool {
    let clouds = parsed.data.materials.iter().filter(|material| material.material_type() == Some("_media"));
    let ids: BTreeSet<u32> = clouds.map(|material| material.id).collect();
    parsed.data.models.iter().flat_map(|object| &object.voxels).any(|it| ids.contains(&(u32::from(it.i) + 1)))
}

/// In the order of [`shown_indices`].
pub fn read(parsed: &Parsed) -> Palette {
    let mut palette = Palette::default();
    for (entry, colour) in palette.0.iter_mut().skip(1).zip(&parsed.data.palette) {
        entry.colour = Colour(Vec3::from_array([colour.r, colour.g, colour.b].map(f32::from)) / 255.0);
    }
    for material in &parsed.data.materials {
        let property = |name: &str| material.properties.get(name)?.parse().ok().filter(|it: &f32| it.is_finite());
        let (entry, kind) = (palette.0.get_mut(material.id as usize), material.material_type().unwrap_or_default());
        entry.into_iter().for_each(|entry| apply(entry, kind, property("_weight"), property));
    }
    for words in &parsed.old_materials {
        let &[index, kind @ 1..=3, weight, flags, ref values @ ..] = &words[..] else { continue };
        let number = |bits: u32| Some(f32::from_bits(bits)).filter(|it| it.is_finite());
        // Each flag that is set has a value. The first is for plastic, and the second for roughness.
        let roughness = values.get(flags as usize & 1).filter(|_| flags & 2 != 0).and_then(|bits| number(*bits));
        let (entry, kind) = (palette.0.get_mut(index as usize), ["_metal", "_glass", "_emit"][kind as usize - 1]);
        entry.into_iter().for_each(|it| apply(it, kind, number(weight), |name| roughness.filter(|_| name == "_rough")));
    }
    let mut shown = Palette::default();
    palette.0.into_iter().zip(shown_indices(parsed)).for_each(|(entry, place)| shown.0[usize::from(place)] = entry);
    shown
}
