//! Images as a GPU samples them.

use super::bulk;
use block_compression::{BC7Settings, CompressionVariant, decode};
use half::f16;
use serde::{Deserialize, Serialize};

/// What a material does with an image, which decides how it is filtered and stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Usage {
    #[default]
    Colour,
    /// Colour, with holes where alpha is below this.
    Cutout(u8),
    /// Numbers, such as roughness.
    Data,
    /// Tangent-space normals. Shaders take `z` from the other two.
    Normals,
    /// The heights of terrain, which only the CPU reads.
    Heights,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    Rgba8,
    Rgba16Float,
    Bc5,
    Bc6h,
    Bc7,
    Rg8,
    Grey16,
}

impl Encoding {
    /// The side of a block in texels, and its bytes.
    pub fn block(self) -> (u32, usize) {
        match self {
            Self::Rg8 | Self::Grey16 => (1, 2),
            Self::Rgba8 => (1, 4),
            Self::Rgba16Float => (1, 8),
            Self::Bc5 | Self::Bc6h | Self::Bc7 => (4, 16),
        }
    }

    pub fn is_compressed(self) -> bool {
        self.block().0 > 1
    }

    pub fn is_hdr(self) -> bool {
        matches!(self, Self::Rgba16Float | Self::Bc6h)
    }

    pub fn level_bytes(self, size: [u32; 2]) -> usize {
        let (side, bytes) = self.block();
        size.map(|length| length.div_ceil(side) as usize).iter().product::<usize>() * bytes
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Texture {
    pub size: [u32; 2],
    pub encoding: Encoding,
    pub is_srgb: bool,
    pub level_count: u32,
    /// For one that a script paints: it has one level, and the GPU makes the others.
    pub wants_mips: bool,
    /// The levels from the largest down, each in rows from the top.
    #[serde(with = "bulk")]
    pub bytes: Vec<u8>,
}

impl Texture {
    /// The longest side that every Vulkan 1.3 desktop GPU takes.
    pub const MAX_SIDE: u32 = 8192;

    /// One level of four bytes a texel.
    pub fn plain(size: [u32; 2], bytes: Vec<u8>, is_srgb: bool) -> Self {
        Self { size, encoding: Encoding::Rgba8, is_srgb, level_count: 1, wants_mips: false, bytes }
    }

    /// The size and the bytes of each.
    pub fn levels(&self) -> impl Iterator<Item = ([u32; 2], &[u8])> {
        (0..self.level_count).scan(&self.bytes[..], |rest, level| {
            let size = self.size.map(|side| (side >> level).max(1));
            Some((size, rest.split_off(..self.encoding.level_bytes(size))?))
        })
    }

    /// Its first levels without block compression.
    pub fn decompressed(&self, level_count: u32) -> Self {
        let encoding = if self.encoding.is_hdr() { Encoding::Rgba16Float } else { Encoding::Rgba8 };
        let (level_count, mut bytes) = (level_count.min(self.level_count), Vec::new());
        for ([width, height], level) in self.levels().take(level_count as usize) {
            if !self.encoding.is_compressed() {
                bytes.extend_from_slice(level);
                continue;
            }
            let (padded, row_bytes) = (width.next_multiple_of(4), encoding.level_bytes([width, 1]));
            let end = bytes.len() + row_bytes * height as usize;
            for blocks in level.chunks(self.encoding.level_bytes([width, 1])) {
                let strip = self.decompress_strip(padded, blocks);
                strip.chunks(strip.len() / 4).for_each(|row| bytes.extend_from_slice(&row[..row_bytes]));
            }
            bytes.truncate(end);
        }
        Self { encoding, level_count, bytes, ..*self }
    }

    /// Four rows of texels from one of blocks.
    fn decompress_strip(&self, width: u32, blocks: &[u8]) -> Vec<u8> {
        let count = width as usize * 16;
        if self.encoding == Encoding::Bc6h {
            // Block by block, as the crate's function for whole images lays three channels out where four belong.
            let mut parts = vec![f16::ONE; count];
            for (column, block) in blocks.chunks(16).enumerate() {
                let mut texels = [[f16::ZERO; 3]; 16];
                decode::decode_block_bc6h(block, texels.as_flattened_mut(), 12, false);
                for (index, texel) in texels.iter().enumerate() {
                    parts[4 * (index / 4 * width as usize + 4 * column + index % 4)..][..3].copy_from_slice(texel);
                }
            }
            return bytemuck::cast_slice(&parts).to_vec();
        }
        let (is_bc5, mut parts) = (self.encoding == Encoding::Bc5, vec![0; count]);
        let variant =
            if is_bc5 { CompressionVariant::BC5 } else { CompressionVariant::BC7(BC7Settings::alpha_basic()) };
        decode::decompress_blocks_as_rgba8(variant, width, 4, blocks, &mut parts);
        if is_bc5 {
            parts.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
        }
        parts
    }
}
