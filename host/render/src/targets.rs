//! The images and buffers that one camera's picture is drawn through.

use crate::{
    array::GpuArray,
    layout::{MAX_PYRAMID_LEVELS, PYRAMID_CELL},
};
use anyhow::Result;
use ash::vk::{Format, ImageUsageFlags as Usage};
use glam::{UVec2, Vec3};
use moonseed_gpu::{Commands, Image};
use std::{cell::RefCell, collections::HashMap, rc::Rc};

/// Albedo and metalness; normal and roughness; emitted light.
pub(crate) const GBUFFER_FORMATS: [Format; 3] =
    [Format::R8G8B8A8_SRGB, Format::R16G16B16A16_SFLOAT, Format::B10G11R11_UFLOAT_PACK32];
pub(crate) const DEPTH_FORMAT: Format = Format::D32_SFLOAT;
/// A cascade is as deep as it is wide, so this tells depths 32 times as finely as its texels tell places.
pub(crate) const CASCADE_FORMAT: Format = Format::D16_UNORM;
/// Linear, before tone mapping.
pub(crate) const LIGHT_FORMAT: Format = Format::R16G16B16A16_SFLOAT;
/// Holds colours that are encoded for the screen already.
pub(crate) const PICTURE_FORMAT: Format = Format::R8G8B8A8_UNORM;
pub(crate) const PICK_FORMAT: Format = Format::R32G32B32A32_UINT;

/// An image that passes can draw to, write, copy and clear.
pub(crate) fn working_image(commands: &mut Commands, size: UVec2, format: Format) -> Result<Image> {
    let usage = match format {
        DEPTH_FORMAT | CASCADE_FORMAT => Usage::DEPTH_STENCIL_ATTACHMENT,
        _ => Usage::STORAGE | Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC | Usage::TRANSFER_DST,
    };
    Image::new(commands, size.into(), format, usage, 1)
}

/// Images by name and number, each made when a pass first wants it.
#[derive(Default)]
pub(crate) struct Spares(RefCell<HashMap<(&'static str, usize), Rc<Image>>>);

impl Spares {
    pub fn get(
        &self,
        commands: &mut Commands,
        name: (&'static str, usize),
        size: UVec2,
        format: Format,
    ) -> Result<Rc<Image>> {
        let mut all = self.0.borrow_mut();
        if all.get(&name).is_none_or(|image| image.size() != size.to_array()) {
            all.insert(name, Rc::new(working_image(commands, size, format)?));
        }
        Ok(all[&name].clone())
    }
}

pub(crate) struct Targets {
    pub size: UVec2,
    pub albedo: Image,
    pub surface: Image,
    pub emission: Image,
    pub depth: Image,
    pub light: Image,
    pub spares: Spares,
    pub pyramid: GpuArray<Vec3>,
    pub tiles: GpuArray<u32>,
    pub history: GpuArray<u32>,
}

impl Targets {
    pub fn new(commands: &mut Commands, size: UVec2) -> Result<Self> {
        let [albedo, surface, emission] =
            GBUFFER_FORMATS.map(|format| Image::new(commands, size.into(), format, Usage::COLOR_ATTACHMENT, 1));
        let mut pyramid = GpuArray::new(commands.gpu())?;
        pyramid.grow(commands, pyramid_sizes(size).map(|size| size.element_product() as usize).sum())?;
        Ok(Self {
            size,
            albedo: albedo?,
            surface: surface?,
            emission: emission?,
            depth: working_image(commands, size, DEPTH_FORMAT)?,
            light: working_image(commands, size, LIGHT_FORMAT)?,
            spares: Spares::default(),
            pyramid,
            tiles: GpuArray::new(commands.gpu())?,
            history: GpuArray::new(commands.gpu())?,
        })
    }
}

/// In cells, up to the first level that culling can always cover with a few.
pub(crate) fn pyramid_sizes(size: UVec2) -> impl Iterator<Item = UVec2> {
    let last = (size - 1) / PYRAMID_CELL;
    (0..last.max_element().max(2).ilog2().min(MAX_PYRAMID_LEVELS)).map(move |level| (last >> level) + 1)
}
