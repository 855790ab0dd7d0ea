//! The geometries, materials and textures on the GPU. Each is there once, for as long as it is in memory at all, and
//! arrives over as many frames as it takes to hold none of them up.

use crate::{
    layout,
    pool::Pool,
    texture_upload::{STEP_BYTES, TextureUpload},
};
use anyhow::Result;
use bytemuck::Pod;
use glam::Affine2;
use moonseed_assets::{AlphaMode, Geometry, Map, MapSlot, Material, Texture, Vertex};
use moonseed_gpu::{Commands, Gpu, sampler_index};
use std::{
    collections::HashMap,
    ops::Range,
    rc::Rc,
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

/// Looking for what has been unloaded means a look at all that is resident.
const FRAMES_BETWEEN_SWEEPS: u32 = 64;

/// Which shaders a material needs. A software driver pays dearly for each that reads more, and one that may discard
/// loses the early depth test.
#[derive(Clone, Copy)]
pub(crate) enum Shading {
    /// At most a colour map, laid on as it is.
    Plain,
    Detailed,
    Masked,
}

impl Shading {
    pub fn of(material: &Material) -> Self {
        let is_plain = |(slot, map): (&MapSlot, &Option<Map>)| {
            map.as_ref()
                .is_none_or(|map| (*slot, map.uv_set, map.uv_transform) == (MapSlot::Colour, 0, Affine2::IDENTITY))
        };
        match material.alpha {
            AlphaMode::Mask => Self::Masked,
            _ if !material.unlit && MapSlot::ALL.iter().zip(&material.maps).all(is_plain) => Self::Plain,
            _ => Self::Detailed,
        }
    }
}

/// When uploads have to stop for this frame.
#[derive(Clone, Copy)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Self = Self(None);

    pub fn has_time(self) -> bool {
        self.0.is_none_or(|end| Instant::now() < end)
    }
}

/// A stretch of a pool, and how much of it has been written.
struct Filling {
    stretch: Range<u32>,
    written: usize,
}

impl Filling {
    fn new<T: Pod>(commands: &mut Commands, pool: &mut Pool<T>, items: &[T]) -> Result<Self> {
        Ok(Self { stretch: pool.lend(commands, items.len())?, written: 0 })
    }

    /// Returns whether it is full.
    fn fill<T: Pod>(
        &mut self,
        commands: &mut Commands,
        pool: &mut Pool<T>,
        items: &[T],
        deadline: Deadline,
    ) -> Result<bool> {
        for step in items[self.written..].chunks(STEP_BYTES / size_of::<T>()).take_while(|_| deadline.has_time()) {
            pool.array.write(commands, self.stretch.start as usize + self.written, step)?;
            self.written += step.len();
        }
        Ok(self.written == items.len())
    }
}

/// By address. The weak pointer keeps that from being used for another.
type Residents<T, Place> = HashMap<*const T, (Weak<T>, Place)>;

pub(crate) struct Residency {
    pub vertices: Pool<Vertex>,
    pub indices: Pool<u32>,
    pub materials: Pool<layout::Material>,
    geometry_places: Residents<Geometry, [Filling; 2]>,
    material_places: Residents<Material, Range<u32>>,
    textures: Residents<Texture, TextureUpload>,
    /// `None` in a frame that may take as long as it likes.
    frame_start: Option<Instant>,
    frames_to_sweep: u32,
}

fn take_dead<T, Place>(residents: &mut Residents<T, Place>) -> impl Iterator<Item = Place> {
    residents.extract_if(|_, (asset, _)| asset.strong_count() == 0).map(|(_, (_, place))| place)
}

impl Residency {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let (vertices, indices, materials) = (Pool::new(gpu)?, Pool::new(gpu)?, Pool::new(gpu)?);
        let (geometry_places, material_places, textures) = Default::default();
        Ok(Self {
            vertices,
            indices,
            materials,
            geometry_places,
            material_places,
            textures,
            frame_start: None,
            frames_to_sweep: 0,
        })
    }

    pub fn begin_frame(&mut self, is_thorough: bool) {
        self.frame_start = (!is_thorough).then(Instant::now);
        self.frames_to_sweep = self.frames_to_sweep.checked_sub(1).unwrap_or_else(|| {
            for [vertices, indices] in take_dead(&mut self.geometry_places) {
                self.vertices.take_back(vertices.stretch);
                self.indices.take_back(indices.stretch);
            }
            take_dead(&mut self.material_places).for_each(|stretch| self.materials.take_back(stretch));
            take_dead(&mut self.textures).for_each(drop);
            FRAMES_BETWEEN_SWEEPS
        });
    }

    pub fn deadline(&self, allowed: Duration) -> Deadline {
        Deadline(self.frame_start.map(|start| start + allowed))
    }

    /// Its first vertex and its first index, once it is all there.
    pub fn geometry(
        &mut self,
        commands: &mut Commands,
        geometry: &Arc<Geometry>,
        deadline: Deadline,
    ) -> Result<Option<[u32; 2]>> {
        let key = Arc::as_ptr(geometry);
        if !self.geometry_places.contains_key(&key) && deadline.has_time() {
            let vertices = Filling::new(commands, &mut self.vertices, &geometry.vertices)?;
            let indices = Filling::new(commands, &mut self.indices, &geometry.indices)?;
            self.geometry_places.insert(key, (Arc::downgrade(geometry), [vertices, indices]));
            // What is new often replaces something.
            self.frames_to_sweep = 0;
        }
        let Some((_, [vertices, indices])) = self.geometry_places.get_mut(&key) else { return Ok(None) };
        let is_there = vertices.fill(commands, &mut self.vertices, &geometry.vertices, deadline)?
            && indices.fill(commands, &mut self.indices, &geometry.indices, deadline)?;
        Ok(is_there.then_some([vertices.stretch.start, indices.stretch.start]))
    }

    /// Its index, once all its textures are there.
    pub fn material(
        &mut self,
        commands: &mut Commands,
        material: &Arc<Material>,
        deadline: Deadline,
    ) -> Result<Option<u32>> {
        if let Some((_, stretch)) = self.material_places.get(&Arc::as_ptr(material)) {
            return Ok(Some(stretch.start));
        }
        let maps = material.maps.iter().map(|map| self.map(commands, map.as_ref(), deadline));
        let maps = maps.collect::<Result<Vec<_>>>()?.into_iter().collect::<Option<Vec<_>>>();
        let Some(Ok(maps)) = maps.map(TryInto::try_into) else { return Ok(None) };
        let Material { emissive, metallic, roughness, normal_strength, occlusion_strength, alpha_cutoff, .. } =
            **material;
        let described = layout::Material {
            base_colour: layout::Vec4(material.base_colour.to_array()),
            emissive,
            metallic,
            roughness,
            normal_strength,
            occlusion_strength,
            alpha_cutoff,
            is_unlit: material.unlit.into(),
            maps,
        };
        let stretch = self.materials.lend(commands, 1)?;
        self.materials.array.write(commands, stretch.start as usize, &[described])?;
        self.material_places.insert(Arc::as_ptr(material), (Arc::downgrade(material), stretch.clone()));
        self.frames_to_sweep = 0;
        Ok(Some(stretch.start))
    }

    fn map(&mut self, commands: &mut Commands, map: Option<&Map>, deadline: Deadline) -> Result<Option<layout::Map>> {
        let Some((map, texture)) = map.and_then(|map| Some((map, map.texture()?))) else {
            return Ok(Some(layout::Map { image: layout::NONE, ..bytemuck::Zeroable::zeroed() }));
        };
        // One that a script paints in every tick would never catch up.
        let deadline = if texture.wants_mips { Deadline::NEVER } else { deadline };
        let (_, upload) =
            self.textures.entry(Arc::as_ptr(texture)).or_insert_with(|| (Arc::downgrade(texture), Default::default()));
        let image = upload.advance(commands, texture, self.frame_start.is_none(), || deadline.has_time())?;
        let (sampling, Affine2 { matrix2, translation }) = (map.sampling, map.uv_transform);
        Ok(image.map(|image| layout::Map {
            image,
            filtering: sampler_index(sampling.wrap.map(|wrap| wrap as u32), sampling.nearest, sampling.skips_mips),
            uv_set: map.uv_set,
            uv_transform: [matrix2.x_axis, matrix2.y_axis, translation],
        }))
    }
}
