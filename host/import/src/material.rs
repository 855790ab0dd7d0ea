//! Reads glTF materials and decodes their base-colour images, each once.

use crate::container::Container;
use glam::Vec3;
use gltf::{
    image::Source,
    material::AlphaMode,
    texture::{MagFilter, WrappingMode},
};
use moonseed_assets::{Material, Sampling, Texture, Wrap};
use moonseed_base::{Error, Result};
use std::{collections::HashMap, io::Cursor, sync::Arc};

pub struct Materials<'a> {
    file: &'a Container<'a>,
    images: HashMap<usize, Arc<Texture>>,
}

impl<'a> Materials<'a> {
    pub fn new(file: &'a Container<'a>) -> Self {
        Self { file, images: HashMap::new() }
    }

    pub fn read(&mut self, source: &gltf::Material) -> Result<Material> {
        // glTF's default material is pure metal, which is nearly black without reflections.
        if source.index().is_none() {
            return Ok(Material::default());
        }
        let pbr = source.pbr_metallic_roughness();
        // A factor only scales its map. The map is not read, so the factor alone would be wrong all over.
        let has_surface_map = pbr.metallic_roughness_texture().is_some();
        Ok(Material {
            base_colour: pbr.base_color_factor(),
            base_colour_texture: pbr.base_color_texture().map(|info| self.texture(&info.texture())).transpose()?,
            metallic: if has_surface_map { 0.0 } else { pbr.metallic_factor() },
            roughness: pbr.roughness_factor(),
            emissive: if source.emissive_texture().is_some() { Vec3::ZERO } else { source.emissive_factor().into() },
            alpha_cutoff: (source.alpha_mode() == AlphaMode::Mask).then(|| source.alpha_cutoff().unwrap_or(0.5)),
            two_sided: source.double_sided(),
        })
    }

    fn texture(&mut self, source: &gltf::Texture) -> Result<(Arc<Texture>, Sampling)> {
        let (image, sampler) = (source.source(), source.sampler());
        if !self.images.contains_key(&image.index()) {
            let texture = match image.source() {
                Source::View { view, .. } => decode(self.file.view(&view)?),
                Source::Uri { uri, .. } => decode(&self.file.read_uri(uri)?),
            };
            let texture = texture.map_err(|error| Error::new(error).context(format!("image {}", image.index())))?;
            self.images.insert(image.index(), Arc::new(texture));
        }
        let wrap = [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
            WrappingMode::Repeat => Wrap::Repeat,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::ClampToEdge => Wrap::Clamp,
        });
        let nearest = sampler.mag_filter() == Some(MagFilter::Nearest);
        Ok((self.images[&image.index()].clone(), Sampling { wrap, nearest }))
    }
}

fn decode(bytes: &[u8]) -> Result<Texture> {
    let reader = || image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Error::new);
    let (width, height) = reader()?.into_dimensions().map_err(Error::new)?;
    if width.max(height) > Texture::MAX_SIDE || width.min(height) == 0 {
        moonseed_base::fail!("it is {width} by {height} pixels; a side goes from 1 to {}", Texture::MAX_SIDE);
    }
    Ok(Texture::new([width, height], reader()?.decode().map_err(Error::new)?.into_rgba8().into_raw()))
}
