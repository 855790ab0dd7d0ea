//! Brings materials to the GPU, with the arguments of their shaders, and keeps the targets of cameras that they may show.

use super::{Deadline, Residency};
use crate::layout;
use anyhow::Result;
use ash::vk::{Format, ImageUsageFlags as Usage};
use bytemuck::Zeroable;
use glam::{Affine2, UVec3, Vec4};
use half::f16;
use moonseed_assets::{Argument, Image as Source, Map, Material};
use moonseed_gpu::{Commands, Image, sampler_index};
use std::{collections::BTreeMap, ops::Range, sync::Arc};

pub(super) struct MaterialPlace {
    pub index: u32,
    pub arguments: Range<u32>,
}

fn pack_halves(low: f32, high: f32) -> u32 {
    let [low, high] = [low, high].map(|part| u32::from(f16::from_f32(part.min(f16::MAX.into())).to_bits()));
    low | high << 16
}

impl Residency {
    /// Its index, once all its textures are there.
    pub fn material(
        &mut self,
        commands: &mut Commands,
        material: &Arc<Material>,
        deadline: Deadline,
    ) -> Result<Option<u32>> {
        if let Some((_, place)) = self.material_places.get(&Arc::as_ptr(material)) {
            return Ok(Some(place.index));
        }
        let Some((described, arguments)) = self.describe(commands, material, deadline)? else { return Ok(None) };
        let (index, stretch) =
            (self.materials.lend(commands, 1)?.start, self.arguments.lend(commands, arguments.len())?);
        self.write(commands, (index, stretch.start), described, &arguments)?;
        self.material_places
            .insert(Arc::as_ptr(material), (Arc::downgrade(material), MaterialPlace { index, arguments: stretch }));
        self.frames_to_sweep = 0;
        Ok(Some(index))
    }

    fn write(
        &mut self,
        commands: &mut Commands,
        (index, first_argument): (u32, u32),
        described: layout::Material,
        arguments: &[layout::Argument],
    ) -> Result<()> {
        self.arguments.array.write(commands, first_argument as usize, arguments)?;
        let described = layout::Material { first_argument, argument_count: arguments.len() as u32, ..described };
        self.materials.array.write(commands, index as usize, &[described])
    }

    fn describe(
        &mut self,
        commands: &mut Commands,
        material: &Material,
        deadline: Deadline,
    ) -> Result<Option<(layout::Material, Vec<layout::Argument>)>> {
        let maps = material.maps.iter().map(|map| self.map(commands, map.as_ref(), deadline));
        let maps = maps.collect::<Result<Vec<_>>>()?.into_iter().collect::<Option<Vec<_>>>();
        let Some(Ok(maps)) = maps.map(<[layout::Map; layout::MAP_COUNT as usize]>::try_from) else { return Ok(None) };
        let mut arguments = Vec::new();
        for (shader, (name, argument)) in
            material.shader.iter().flat_map(|shader| material.arguments.iter().map(move |it| (shader, it)))
        {
            let (value, kind) = match argument {
                Argument::Numbers(numbers) => (*numbers, layout::ARGUMENT_NUMBERS),
                Argument::Map(map) => match self.map(commands, Some(map), deadline)? {
                    Some(map) => (Vec4::new(map.image as f32, map.filtering as f32, 0.0, 0.0), layout::ARGUMENT_MAP),
                    None => return Ok(None),
                },
            };
            let slot = self.slots.slot(shader, name);
            arguments.resize(arguments.len().max(slot + 1), Zeroable::zeroed());
            arguments[slot] = layout::Argument { value: value.into(), kind };
        }
        let Material { emissive, metallic, roughness, normal_strength, occlusion_strength, alpha_cutoff, .. } =
            *material;
        let colours = maps[layout::COLOUR_MAP as usize];
        let colours = if colours.image == layout::NONE { self.white } else { colours.image } | colours.filtering << 16;
        let described = layout::Material {
            base_colour: material.base_colour.into(),
            summary: UVec3::new(colours, pack_halves(metallic, roughness), pack_halves(emissive.x, emissive.y)),
            emissive,
            metallic,
            roughness,
            normal_strength,
            occlusion_strength,
            alpha_cutoff,
            is_unlit: material.unlit.into(),
            first_argument: 0,
            argument_count: 0,
            maps,
        };
        Ok(Some((described, arguments)))
    }

    /// `None` while its texture is on its way.
    pub fn map(
        &mut self,
        commands: &mut Commands,
        map: Option<&Map>,
        deadline: Deadline,
    ) -> Result<Option<layout::Map>> {
        let (map, image) = match map.map(|map| (map, &map.image)) {
            Some((map, Source::Loaded(texture))) => (map, self.texture(commands, texture, deadline)?),
            Some((map, Source::Camera(name))) => {
                if !self.camera_targets.contains_key(name) {
                    let hint = moonseed_base::did_you_mean(name, self.camera_targets.keys().map(String::as_str));
                    self.warnings.extend(
                        (!self.past_targets.contains(name))
                            .then(|| format!("no camera draws to the target '{name}'{hint}")),
                    );
                }
                (map, Some(self.camera_targets.get(name).map_or(self.black, Image::texture_index)))
            }
            _ => return Ok(Some(layout::Map { image: layout::NONE, ..Zeroable::zeroed() })),
        };
        let (sampling, Affine2 { matrix2, translation }) = (map.sampling, map.uv_transform);
        Ok(image.map(|image| layout::Map {
            image,
            filtering: sampler_index(sampling.wrap.map(|wrap| wrap as u32), sampling.nearest, sampling.skips_mips),
            uv_set: map.uv_set,
            uv_transform: [matrix2.x_axis, matrix2.y_axis, translation],
        }))
    }

    /// Has just these targets, of these sizes, and points the materials that show one to it.
    pub fn keep_camera_targets(&mut self, commands: &mut Commands, wanted: &BTreeMap<&str, [u32; 2]>) -> Result<()> {
        let kept = self.camera_targets.iter().map(|(name, image)| (name.as_str(), image.size()));
        if kept.eq(wanted.iter().map(|(name, size)| (*name, *size))) {
            return Ok(());
        }
        self.past_targets.extend(self.camera_targets.keys().cloned());
        self.camera_targets.retain(|name, image| wanted.get(name.as_str()) == Some(&image.size()));
        for (&name, &size) in wanted {
            if !self.camera_targets.contains_key(name) {
                let image =
                    Image::new(commands, size, Format::R16G16B16A16_SFLOAT, Usage::STORAGE | Usage::TRANSFER_DST, 1)?;
                commands.zero_image(&image);
                self.camera_targets.insert(name.to_owned(), image);
            }
        }
        let resident = self
            .material_places
            .values()
            .filter_map(|(it, place)| Some((it.upgrade()?, (place.index, place.arguments.start))));
        let showing =
            resident.filter(|(material, _)| material.all_maps().any(|map| matches!(map.image, Source::Camera(_))));
        for (material, place) in showing.collect::<Vec<_>>() {
            if let Some((described, arguments)) = self.describe(commands, &material, Deadline::NEVER)? {
                self.write(commands, place, described, &arguments)?;
            }
        }
        Ok(())
    }
}
