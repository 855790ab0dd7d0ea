//! Block compression, on all the workers.

use block_compression::{BC6HSettings, BC7Settings, CompressionVariant, decode, encode};
use half::f16;
use moonseed_assets::{Encoding, Key, Workers};
use std::collections::HashMap;

/// The rows of blocks that one worker takes at a time.
const BAND_ROWS: u32 = 16;
/// A block that the quickest BC7 search misses by more, in any channel, gets a wider one.
const TOLERANCE: u8 = 12;

fn encode_bytes(variant: CompressionVariant, texels: &[u8]) -> [u8; 16] {
    let mut block = [0; 16];
    encode::compress_rgba8(variant, texels, &mut block, 4, 4, 16);
    block
}

fn encode_bc7(texels: &[u8]) -> [u8; 16] {
    let searches = match texels.iter().skip(3).step_by(4).all(|alpha| *alpha == u8::MAX) {
        true => [BC7Settings::opaque_ultra_fast(), BC7Settings::opaque_very_fast()],
        false => [BC7Settings::alpha_ultrafast(), BC7Settings::alpha_very_fast()],
    };
    let [quick, wide] = searches.map(CompressionVariant::BC7);
    let (block, mut decoded) = (encode_bytes(quick, texels), [0; 64]);
    decode::decompress_blocks_as_rgba8(quick, 4, 4, &block, &mut decoded);
    if texels.iter().zip(decoded).all(|(a, b)| a.abs_diff(b) <= TOLERANCE) { block } else { encode_bytes(wide, texels) }
}

fn encode_block(encoding: Encoding, texels: &[u8]) -> [u8; 16] {
    match encoding {
        Encoding::Bc5 => encode_bytes(CompressionVariant::BC5, texels),
        Encoding::Bc6h => {
            let (parts, mut block) = (bytemuck::pod_read_unaligned::<[f16; 64]>(texels), [0; 16]);
            encode::compress_rgba16(CompressionVariant::BC6H(BC6HSettings::very_fast()), &parts, &mut block, 4, 4, 16);
            block
        }
        _ => encode_bc7(texels),
    }
}

/// Blocks that reach past an edge repeat its texels.
pub fn compress(levels: &[([u32; 2], Vec<u8>)], encoding: Encoding) -> Vec<u8> {
    let tops = |height: u32| (0..height).step_by(4 * BAND_ROWS as usize);
    let bands: Vec<_> = levels.iter().flat_map(|level| tops(level.0[1]).map(move |top| (level, top))).collect();
    let texel_bytes = if encoding.is_hdr() { 8 } else { 4 };
    let compressed = Workers::map(&bands, |&(([width, height], texels), top)| {
        // Flat areas and gradients repeat their blocks.
        let (mut known, mut blocks, mut gathered) = (HashMap::new(), Vec::new(), Vec::new());
        for y in (top..(top + 4 * BAND_ROWS).min(*height)).step_by(4) {
            for x in (0..*width).step_by(4) {
                gathered.clear();
                for inner in 0..16 {
                    let index = (y + inner / 4).min(height - 1) * width + (x + inner % 4).min(width - 1);
                    gathered.extend_from_slice(&texels[index as usize * texel_bytes..][..texel_bytes]);
                }
                blocks.extend(*known.entry(Key::of(&gathered)).or_insert_with(|| encode_block(encoding, &gathered)));
            }
        }
        blocks
    });
    compressed.concat()
}
