//! Mip chains. Colours are averaged as light and by their alpha, and each level comes from the unrounded one before.

use glam::{Vec3, Vec4};
use half::f16;
use moonseed_assets::{Texture, Usage};
use moonseed_base::Colour;
use std::sync::LazyLock;

/// The weight of a texel with no alpha, so that its colour still counts where all are such.
const LEAST_WEIGHT: f32 = 1.0 / 1024.0;
const ENCODING_STEPS: f32 = 16383.0;

static TO_LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| Colour(Vec3::splat(byte as f32 / 255.0)).to_linear().x));
static TO_SRGB: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let encode = |step: u32| Colour::from_linear(Vec3::splat(step as f32 / ENCODING_STEPS)).0.x;
    (0..=ENCODING_STEPS as u32).map(|step| (encode(step) * 255.0).round() as u8).collect()
});

/// How texels turn into numbers that may be averaged, and back.
#[derive(Clone, Copy)]
enum Space {
    Light,
    Srgb,
    Numbers,
    Normals,
}

impl Space {
    #[inline]
    fn read(self, texels: &[u8], index: usize) -> Vec4 {
        let bytes = || texels.as_chunks::<4>().0[index];
        match self {
            Self::Light => {
                Vec4::from_array(bytemuck::pod_read_unaligned::<[f16; 4]>(&texels[index * 8..][..8]).map(f32::from))
            }
            Self::Srgb => {
                let [red, green, blue, _] = bytes().map(|byte| TO_LINEAR[usize::from(byte)]);
                Vec4::new(red, green, blue, 1.0) * (f32::from(bytes()[3]) / 255.0 + LEAST_WEIGHT)
            }
            Self::Numbers | Self::Normals => Vec4::from_array(bytes().map(f32::from)),
        }
    }

    #[inline]
    fn write(self, texel: Vec4, texels: &mut Vec<u8>) {
        let rounded = |texel: Vec4| texel.to_array().map(|part| (part + 0.5) as u8);
        match self {
            Self::Light => {
                texels.extend(texel.to_array().into_iter().flat_map(|part| f16::from_f32(part).to_le_bytes()))
            }
            Self::Srgb => {
                let encode = |part: f32| TO_SRGB[((part / texel.w).min(1.0) * ENCODING_STEPS + 0.5) as usize];
                texels.extend([
                    encode(texel.x),
                    encode(texel.y),
                    encode(texel.z),
                    ((texel.w - LEAST_WEIGHT) * 255.0 + 0.5) as u8,
                ]);
            }
            Self::Numbers => texels.extend(rounded(texel)),
            Self::Normals => {
                let normal = (texel.truncate() - 127.5).normalize_or(Vec3::Z);
                texels.extend(rounded((normal * 127.5 + 127.5).extend(texel.w)));
            }
        }
    }
}

/// For each texel of the halved side, the texels that it covers and their shares. Of an odd side it covers three.
fn taps(length: u32) -> Vec<Vec<(usize, f32)>> {
    let (length, half) = (length as usize, length as usize / 2);
    let of = |index: usize| match length {
        1 => vec![(0, 1.0)],
        _ if length % 2 == 0 => vec![(2 * index, 0.5), (2 * index + 1, 0.5)],
        _ => (2 * index..).zip([half - index, half, index + 1].map(|share| share as f32 / length as f32)).collect(),
    };
    (0..half.max(1)).map(of).collect()
}

fn halve(size: [u32; 2], texel: impl Fn(usize) -> Vec4) -> Vec<Vec4> {
    let [columns, rows] = size.map(taps);
    let mut halved = vec![Vec4::ZERO; columns.len() * rows.len()];
    for (line, rows) in halved.chunks_mut(columns.len()).zip(&rows) {
        for &(row, row_share) in rows {
            for (sum, columns) in line.iter_mut().zip(&columns) {
                columns
                    .iter()
                    .for_each(|&(column, share)| *sum += texel(row * size[0] as usize + column) * (share * row_share));
            }
        }
    }
    halved
}

/// For each alpha, the share of the texels that have at least as much.
fn coverage(texels: &[u8]) -> [f32; 256] {
    let (mut counts, all) = ([0_u32; 256], texels.as_chunks::<4>().0);
    all.iter().for_each(|texel| counts[usize::from(texel[3])] += 1);
    (0..255).rev().for_each(|alpha| counts[alpha] += counts[alpha + 1]);
    counts.map(|count| count as f32 / all.len() as f32)
}

/// Scales alpha so that as much passes the cutoff as in the largest level, or leaves and fences would fade with distance.
fn keep_coverage(texels: &mut [u8], cutoff: u8, wanted: f32) {
    let now = coverage(texels);
    let miss = |alpha: &u8| ((now[usize::from(*alpha)] - wanted).abs().to_bits(), alpha.abs_diff(cutoff));
    let threshold = u32::from((1..=255).min_by_key(miss).unwrap_or(cutoff));
    texels
        .iter_mut()
        .skip(3)
        .step_by(4)
        .for_each(|it| *it = (u32::from(*it) * u32::from(cutoff) / threshold).min(255) as u8);
}

/// The size and the texels of each level, down to one texel.
pub fn chain(image: Texture, usage: Usage) -> impl Iterator<Item = ([u32; 2], Vec<u8>)> {
    let space = match usage {
        _ if image.encoding.is_hdr() => Space::Light,
        _ if image.is_srgb => Space::Srgb,
        Usage::Normals => Space::Normals,
        _ => Space::Numbers,
    };
    let cutout = match usage {
        Usage::Cutout(cutoff @ 1..) if !image.encoding.is_hdr() => {
            Some((cutoff, coverage(&image.bytes)[usize::from(cutoff)]))
        }
        _ => None,
    };
    let (mut size, mut exact) = (image.size, halve(image.size, |index| space.read(&image.bytes, index)));
    let smaller = std::iter::from_fn(move || {
        size = (size != [1, 1]).then(|| size.map(|side| (side / 2).max(1)))?;
        let mut texels = Vec::with_capacity(exact.len() * 4);
        exact.iter().for_each(|texel| space.write(*texel, &mut texels));
        cutout.inspect(|&(cutoff, wanted)| keep_coverage(&mut texels, cutoff, wanted));
        exact = halve(size, |index| exact[index]);
        Some((size, texels))
    });
    std::iter::once((image.size, image.bytes)).chain(smaller)
}
