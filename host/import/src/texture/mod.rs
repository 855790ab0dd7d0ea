//! PNG, JPEG and Radiance HDR images.

mod blocks;
mod mips;

use half::f16;
use image::{DynamicImage, ImageError, ImageFormat, ImageReader};
use moonseed_assets::{
    Encoding, Texture, Usage,
    description::{ColourSpace, TextureDescription},
};
use moonseed_base::{Error, Result, fail};
use std::io::Cursor;

/// An image no larger is likely a palette or pixel art, which compression would spoil to save little.
const LARGEST_UNCOMPRESSED: u32 = 256 * 256;
/// Each block of 8 by 8 takes at least a bit.
const MOST_JPEG_PIXELS_A_BYTE: usize = 512;

/// The decoder fills in what a JPEG lacks, so one that is half written would pass for whole.
fn jpeg_ends(bytes: &[u8]) -> Option<()> {
    let mut at = 2;
    // Up to the first scan by lengths, as a thumbnail has an end of its own.
    loop {
        match *bytes.get(at..)?.first_chunk()? {
            [0xff, 0xda, _, _] => return bytes[at..].windows(2).any(|pair| pair == [0xff, 0xd9]).then_some(()),
            [0xff, 0xc0..=0xfe, high, low] => at += 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => at += 1,
        }
    }
}

fn read(bytes: &[u8]) -> Result<DynamicImage> {
    let format = match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Hdr)) => format,
        Ok(other) => {
            fail!("it is a {} image; save it as PNG, JPEG or Radiance HDR", format!("{other:?}").to_uppercase())
        }
        // Not every program writes the first line that the image crate expects.
        Err(_) if let Some(rest) = bytes.strip_prefix(b"#?RGBE") => return read(&[b"#?RADIANCE", rest].concat()),
        Err(_) => fail!("it is no PNG, JPEG or Radiance HDR image"),
    };
    let damaged = |error| match error {
        ImageError::Unsupported(cause) => Error::new(format!("{cause}; save it again with the usual settings")),
        error => Error::new(format!("the image is cut short or damaged: {error}")),
    };
    // The limit on a side bounds the memory.
    let reader = || {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        reader.no_limits();
        reader
    };
    let (width, height) = reader().into_dimensions().map_err(damaged)?;
    if width.max(height) > Texture::MAX_SIDE || width.min(height) == 0 {
        fail!("it is {width} by {height} pixels; a side goes from 1 to {}", Texture::MAX_SIDE);
    } else if format == ImageFormat::Jpeg && jpeg_ends(bytes).is_none() {
        fail!("the image is cut short: it has no end marker");
    } else if format == ImageFormat::Jpeg && bytes.len() * MOST_JPEG_PIXELS_A_BYTE < (width * height) as usize {
        fail!("the image is cut short: {} bytes cannot hold {width} by {height} pixels", bytes.len());
    }
    reader().decode().map_err(damaged)
}

/// The red or grey of each pixel, with all the sixteen bits that a PNG may give it.
pub fn heights(bytes: &[u8]) -> Result<Texture> {
    let image = read(bytes)?.into_rgb16();
    let bytes = image.pixels().flat_map(|pixel| pixel[0].to_le_bytes()).collect();
    Ok(Texture { encoding: Encoding::Grey16, ..Texture::plain(image.dimensions().into(), bytes, false) })
}

/// One level, uncompressed.
pub fn decode(bytes: &[u8]) -> Result<Texture> {
    let image = read(bytes)?;
    let (width, height) = (image.width(), image.height());
    Ok(match image {
        DynamicImage::ImageRgb32F(image) => {
            let parts = image.pixels().flat_map(|it| [it[0], it[1], it[2], 1.0]);
            let bytes = parts.flat_map(|part| f16::from_f32(part.min(f16::MAX.into())).to_le_bytes()).collect();
            Texture { encoding: Encoding::Rgba16Float, ..Texture::plain([width, height], bytes, false) }
        }
        image => Texture::plain([width, height], image.into_rgba8().into_raw(), true),
    })
}

/// From what [`decode`] gives.
pub fn cook(mut image: Texture, description: &TextureDescription, usage: Usage) -> Texture {
    let usage = match (description.colour_space, usage) {
        (Some(ColourSpace::Srgb), Usage::Data | Usage::Normals) => Usage::Colour,
        (Some(ColourSpace::Normals), _) => Usage::Normals,
        _ => usage,
    };
    let is_colour =
        matches!(usage, Usage::Colour | Usage::Cutout(_)) && description.colour_space != Some(ColourSpace::Linear);
    image.is_srgb = is_colour && !image.encoding.is_hdr();
    let (plain, is_srgb) = (image.encoding, image.is_srgb);
    let fits =
        |(size, _): &([u32; 2], Vec<u8>)| size.iter().all(|side| *side <= description.max_size.unwrap_or(u32::MAX));
    let count = if description.mips == Some(false) { 1 } else { usize::MAX };
    let levels: Vec<_> = mips::chain(image, usage).filter(fits).take(count).collect();
    let size = levels[0].0;
    let encoding = match description.compress.unwrap_or(size[0] * size[1] > LARGEST_UNCOMPRESSED) {
        false => plain,
        true if plain.is_hdr() => Encoding::Bc6h,
        true if usage == Usage::Normals => Encoding::Bc5,
        true => Encoding::Bc7,
    };
    let level_count = levels.len() as u32;
    let bytes = match encoding.is_compressed() {
        true => blocks::compress(&levels, encoding),
        false => levels.into_iter().flat_map(|(_, bytes)| bytes).collect(),
    };
    Texture { size, encoding, is_srgb, level_count, wants_mips: false, bytes }
}
