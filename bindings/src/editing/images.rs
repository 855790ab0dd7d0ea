//! Images as lists of numbers, for brushes.

use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb};
use moonseed_base::{Error, Reflect, Result, fail};

/// As large as a terrain is read.
const MAX_SIDE: u32 = 1025;

/// What an image's numbers are.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub(crate) enum TexelKind {
    /// From 0 for black to 65,535 for white.
    Grey,
    /// Red, green and blue from 0 to 255, as `red + green * 256 + blue * 65536`.
    Colour,
}

/// An image, of at most 1,025 texels a side.
#[derive(Reflect)]
pub(crate) struct ImageData {
    /// What its numbers are.
    kind: TexelKind,
    /// In texels.
    width: u32,
    /// In texels.
    height: u32,
    /// Row by row, from the top.
    texels: Vec<u32>,
}

impl ImageData {
    pub fn decode(bytes: &[u8], kind: TexelKind) -> Result<Self> {
        let image = image::load_from_memory_with_format(bytes, ImageFormat::Png).map_err(Error::new)?;
        let (width, height) = (image.width(), image.height());
        if width.max(height) > MAX_SIDE {
            fail!("it has {width} by {height} texels, and at most {MAX_SIDE} a side can be edited");
        }
        let texels = match kind {
            TexelKind::Grey => image.into_luma16().iter().map(|grey| u32::from(*grey)).collect(),
            TexelKind::Colour => {
                image.into_rgb8().pixels().map(|it| u32::from_le_bytes([it[0], it[1], it[2], 0])).collect()
            }
        };
        Ok(Self { kind, width, height, texels })
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        let Self { width, height, ref texels, .. } = *self;
        if !(1..=MAX_SIDE).contains(&width.max(height)) || texels.len() != (width * height) as usize {
            fail!("an image of {width} by {height} cannot have {} texels", texels.len());
        }
        let at = |x: u32, y: u32| texels[(y * width + x) as usize];
        let image: DynamicImage = match self.kind {
            TexelKind::Grey => ImageBuffer::from_fn(width, height, |x, y| Luma([at(x, y).min(0xffff) as u16])).into(),
            TexelKind::Colour => {
                ImageBuffer::from_fn(width, height, |x, y| Rgb([0, 8, 16].map(|by| (at(x, y) >> by) as u8))).into()
            }
        };
        let mut bytes = std::io::Cursor::new(Vec::new());
        image.write_to(&mut bytes, ImageFormat::Png).map_err(Error::new).map(|()| bytes.into_inner())
    }
}
