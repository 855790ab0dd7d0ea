//! A texture that scripts paint.

use moonseed_assets::{Texture, Usage};
use moonseed_base::{Result, fail};
use std::sync::Arc;

/// It then still fits a saved game.
const MAX_SIDE: u32 = 2048;

/// Four bytes a texel.
#[derive(Clone)]
pub struct Canvas(Arc<Texture>);

impl Canvas {
    fn check_size(size: [u32; 2]) -> Result<usize> {
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            fail!("it would be {} by {} texels; a side of a made texture goes from 1 to {MAX_SIDE}", size[0], size[1]);
        }
        Ok((size[0] * size[1]) as usize)
    }

    pub fn filled(size: [u32; 2], texel: [u8; 4]) -> Result<Self> {
        Self::new(size, texel.repeat(Self::check_size(size)?))
    }

    pub fn new(size: [u32; 2], bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() != 4 * Self::check_size(size)? {
            fail!("{} bytes do not fill {} by {} texels", bytes.len(), size[0], size[1]);
        }
        Ok(Self(Arc::new(Texture { wants_mips: true, ..Texture::plain(size, bytes, true) })))
    }

    pub fn copy_of(texture: &Texture) -> Result<Self> {
        if texture.encoding.is_hdr() {
            fail!("an HDR image cannot be edited");
        }
        Self::check_size(texture.size).and_then(|_| Self::new(texture.size, texture.decompressed(1).bytes))
    }

    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// `None` outside it.
    pub fn get(&self, x: i64, y: i64) -> Option<[u8; 4]> {
        let [width, height] = self.size().map(i64::from);
        ((0..width).contains(&x) && (0..height).contains(&y))
            .then(|| self.bytes().as_chunks().0[(y * width + x) as usize])
    }

    /// Paints what of a rectangle lies inside it. `texel` is asked by places in the rectangle.
    pub fn paint(&mut self, [left, top]: [i64; 2], [width, height]: [i64; 2], texel: impl Fn(i64, i64) -> [u8; 4]) {
        let [columns, rows] = self.size().map(i64::from);
        let texels = Arc::make_mut(&mut self.0).bytes.as_chunks_mut().0;
        for y in top.max(0)..(top + height).min(rows) {
            (left.max(0)..(left + width).min(columns))
                .for_each(|x| texels[(y * columns + x) as usize] = texel(x - left, y - top));
        }
    }

    /// As a colour it is sRGB, and otherwise the same bytes are plain numbers.
    pub fn texture(&self, usage: Usage) -> Arc<Texture> {
        match usage {
            Usage::Colour | Usage::Cutout(_) => self.0.clone(),
            Usage::Data | Usage::Normals | Usage::Heights => Arc::new(Texture { is_srgb: false, ..(*self.0).clone() }),
        }
    }
}
