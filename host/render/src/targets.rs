//! The images that a frame is drawn into.

use anyhow::Result;
use ash::vk::{Format, ImageUsageFlags as Usage};
use moonseed_gpu::{Commands, Image};

/// Albedo and metalness; normal and roughness; emitted light.
pub(crate) const GBUFFER_FORMATS: [Format; 3] =
    [Format::R8G8B8A8_SRGB, Format::R16G16B16A16_SFLOAT, Format::B10G11R11_UFLOAT_PACK32];
pub(crate) const DEPTH_FORMAT: Format = Format::D32_SFLOAT;
/// Holds colours that are encoded for the screen already.
pub(crate) const PICTURE_FORMAT: Format = Format::R8G8B8A8_UNORM;

pub(crate) struct Targets {
    pub albedo: Image,
    pub surface: Image,
    pub emission: Image,
    pub depth: Image,
    /// Linear, before tone mapping.
    pub light: Image,
    /// The others fill its top left corner, and panels the rest.
    pub picture: Image,
}

impl Targets {
    pub fn new(commands: &mut Commands, size: [u32; 2], picture_size: [u32; 2]) -> Result<Self> {
        let mut image = |format, usage| Image::new(commands, size, format, usage, 1);
        Ok(Self {
            albedo: image(GBUFFER_FORMATS[0], Usage::COLOR_ATTACHMENT)?,
            surface: image(GBUFFER_FORMATS[1], Usage::COLOR_ATTACHMENT)?,
            emission: image(GBUFFER_FORMATS[2], Usage::COLOR_ATTACHMENT)?,
            depth: image(DEPTH_FORMAT, Usage::DEPTH_STENCIL_ATTACHMENT)?,
            light: image(Format::R16G16B16A16_SFLOAT, Usage::STORAGE)?,
            picture: Image::new(
                commands,
                picture_size,
                PICTURE_FORMAT,
                Usage::STORAGE | Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC,
                1,
            )?,
        })
    }
}
