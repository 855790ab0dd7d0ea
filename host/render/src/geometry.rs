//! The models on the GPU: one vertex buffer, one index buffer and one set of textures for them all.

use crate::{array::GpuArray, layout};
use anyhow::Result;
use ash::vk::{self, ImageUsageFlags as Usage};
use moonseed_assets::{Bounds, Model, ModelId, Primitive, Texture, Vertex};
use moonseed_gpu::{Commands, Gpu, Image, sampler_index};
use std::{
    collections::{HashMap, hash_map::Entry},
    ops::Range,
    rc::Rc,
};

pub(crate) struct Geometry {
    pub vertices: GpuArray<Vertex>,
    pub indices: GpuArray<u32>,
    pub meshes: GpuArray<layout::Mesh>,
    /// The bucket of each mesh.
    pub buckets: Vec<u32>,
    meshes_of: HashMap<ModelId, Range<u32>>,
    textures: HashMap<u64, Image>,
}

impl Geometry {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let (vertices, indices, meshes) = (GpuArray::new(gpu)?, GpuArray::new(gpu)?, GpuArray::new(gpu)?);
        Ok(Self { vertices, indices, meshes, buckets: Vec::new(), meshes_of: HashMap::new(), textures: HashMap::new() })
    }

    /// `None` for a model that has not been added.
    pub fn meshes_of(&self, id: ModelId) -> Option<Range<u32>> {
        self.meshes_of.get(&id).cloned()
    }

    pub fn add(&mut self, commands: &mut Commands, id: ModelId, model: &Model) -> Result<()> {
        let meshes = model.primitives.iter().map(|primitive| self.add_primitive(commands, primitive));
        let meshes = meshes.collect::<Result<Vec<_>>>()?;
        let first = self.meshes.append(commands, &meshes)?;
        self.buckets.extend(meshes.iter().map(|mesh| mesh.bucket));
        self.meshes_of.insert(id, first..first + meshes.len() as u32);
        Ok(())
    }

    fn add_primitive(&mut self, commands: &mut Commands, primitive: &Primitive) -> Result<layout::Mesh> {
        let (material, bounds) = (&primitive.material, Bounds::of(primitive.positions()));
        let (base_colour_texture, base_colour_sampler) = match &material.base_colour_texture {
            Some((texture, sampling)) => (
                self.add_texture(commands, texture)?,
                sampler_index(sampling.wrap.map(|wrap| wrap as u32), sampling.nearest),
            ),
            None => (layout::NONE, 0),
        };
        let sides = if material.two_sided { layout::TWO_SIDED_BUCKET } else { 0 };
        Ok(layout::Mesh {
            centre: bounds.centre(),
            half_size: bounds.size() / 2.0,
            first_index: self.indices.append(commands, &primitive.indices)?,
            index_count: primitive.indices.len() as u32,
            first_vertex: self.vertices.append(commands, &primitive.vertices)?,
            bucket: sides + material.alpha_cutoff.map_or(0, |_| layout::FIRST_MASKED_BUCKET),
            base_colour: layout::Vec4(material.base_colour),
            emissive: material.emissive,
            metallic: material.metallic,
            roughness: material.roughness,
            alpha_cutoff: material.alpha_cutoff.unwrap_or(0.0),
            base_colour_texture,
            base_colour_sampler,
        })
    }

    fn add_texture(&mut self, commands: &mut Commands, texture: &Texture) -> Result<u32> {
        let image = match self.textures.entry(texture.hash) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let usage = Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
                let image = Image::new(commands, texture.size, vk::Format::R8G8B8A8_SRGB, usage, true)?;
                commands.write_image(&image, [0; 2], texture.size, &texture.texels)?;
                entry.insert(image)
            }
        };
        Ok(image.texture_index())
    }
}
