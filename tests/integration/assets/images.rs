//! Mip chains and block compression.

use crate::support::{Project, sources::*};
use image::ImageFormat;
use moonseed_assets::{Encoding, Texture, Usage};
use std::sync::Arc;

fn cooked(bytes: Vec<u8>, usage: Usage) -> Arc<Texture> {
    unwrapped(Project::with_files([("a.png", bytes)]).import_as("a.png", usage))
}

fn smallest(texture: &Texture) -> Vec<u8> {
    texture.levels().last().unwrap().1.to_vec()
}

#[test]
fn colours_are_averaged_as_light_and_numbers_as_they_are() {
    let chequers = png(8, 8, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    assert_eq!(smallest(&cooked(chequers.clone(), Usage::Colour)), [188, 188, 188, 255]);
    assert_eq!(smallest(&cooked(chequers, Usage::Data)), [128, 128, 128, 255]);
}

#[test]
fn what_is_clear_lends_no_colour() {
    let half = png(4, 4, |x, _| if x % 2 == 0 { [255, 0, 0, 255] } else { [0, 255, 0, 0] });
    assert!(matches!(smallest(&cooked(half, Usage::Colour))[..], [255, 0..=4, 0, 127..=128]));
}

#[test]
fn odd_sizes_lose_no_texel() {
    let texture = cooked(png(7, 3, |x, y| if (x, y) == (6, 2) { [210; 4] } else { [0; 4] }), Usage::Data);
    assert_eq!(texture.levels().map(|(size, _)| size).collect::<Vec<_>>(), [[7, 3], [3, 1], [1, 1]]);
    assert_eq!(smallest(&texture), [10; 4]);
}

#[test]
fn normals_stay_of_unit_length() {
    let ridges = png(4, 4, |x, _| if x % 2 == 0 { [218, 128, 218, 255] } else { [37, 128, 218, 255] });
    assert_eq!(smallest(&cooked(ridges, Usage::Normals))[2], 255);
}

#[test]
fn a_masked_texture_keeps_its_share_of_holes() {
    let specks = png(128, 128, |x, y| [0, 99, 0, if (x * 7919 + y * y * 104_729 + x * y) % 97 < 25 { 255 } else { 0 }]);
    let solid_share = |usage| {
        let texture = cooked(specks.clone(), usage);
        let (_, level) = texture.levels().nth(3).unwrap();
        level.chunks(4).filter(|texel| texel[3] >= 128).count() as f32 / 256.0
    };
    assert!(solid_share(Usage::Colour) < 0.02);
    assert!((solid_share(Usage::Cutout(128)) - 0.26).abs() < 0.08, "{}", solid_share(Usage::Cutout(128)));
}

#[test]
fn large_images_are_compressed_and_come_back_close() {
    let texel = |x: u32, y: u32| {
        [(x / 2) as u8, (y / 2) as u8, if (x / 37 + y / 29).is_multiple_of(2) { 30 } else { 220 }, 255 - (x / 3) as u8]
    };
    for (usage, encoding, channels) in [(Usage::Colour, Encoding::Bc7, 4), (Usage::Normals, Encoding::Bc5, 2)] {
        let texture = cooked(png(301, 258, texel), usage);
        assert_eq!((texture.encoding, texture.level_count, texture.levels().count()), (encoding, 9, 9));
        assert!(texture.bytes.len() < 301 * 258 * 14 / 10);
        let unpacked = texture.decompressed(u32::MAX);
        assert_eq!(unpacked.levels().map(|(_, bytes)| bytes.len()).sum::<usize>(), unpacked.bytes.len());
        let misses =
            unpacked.bytes.chunks(4).zip(0..301 * 258).flat_map(|(got, at)| {
                (0..channels).map(move |part| got[part].abs_diff(texel(at % 301, at / 301)[part]))
            });
        assert!(misses.max().unwrap() <= 6);
    }
}

#[test]
fn hdr_keeps_its_colours_and_what_is_brighter_than_white() {
    let texel = |x: u32| if x < 256 { [512.0, 128.0, 32.0] } else { [0.25; 3] };
    let sky = encoded(image::Rgb32FImage::from_fn(512, 256, |x, _| image::Rgb(texel(x))), ImageFormat::Hdr);
    let texture: Arc<Texture> = import("sky.hdr", sky);
    assert_eq!((texture.encoding, texture.is_srgb), (Encoding::Bc6h, false));
    // As halves, each doubling adds 0x400, and 1 is 0x3c00.
    let unpacked = texture.decompressed(u32::MAX);
    let first_texels =
        unpacked.bytes.chunks(8).take(256).map(|texel| (texel.to_vec(), [0x6000, 0x5800, 0x5000, 0x3c00]));
    for (texel, expected) in first_texels.chain([(smallest(&unpacked), [0x5c00, 0x5400, 0x4c08, 0x3c00])]) {
        let parts: [u16; 4] = bytemuck::pod_read_unaligned(&texel);
        assert!(parts.iter().zip(expected).all(|(part, expected)| part.abs_diff(expected) < 16), "{parts:x?}");
    }
}

#[test]
fn grey_deep_and_misnamed_images_read_and_half_written_ones_do_not() {
    let deep = encoded(image::ImageBuffer::from_pixel(2, 2, image::Luma([0x8080_u16])), ImageFormat::Png);
    assert_eq!(smallest(&import::<Texture>("A.JPG", deep)), [128, 128, 128, 255]);
    let noise = image::RgbImage::from_fn(64, 64, |x, y| image::Rgb([(x * y) as u8, (x * 31) as u8, 0]));
    for (name, format) in [("a.jpg", ImageFormat::Jpeg), ("a.png", ImageFormat::Png)] {
        let whole = encoded(noise.clone(), format);
        assert_eq!(import::<Texture>(name, whole.clone()).size, [64, 64]);
        assert_refused(name, whole[..whole.len() * 3 / 4].to_vec(), "the image is cut short");
    }
    let mut vast = encoded(noise, ImageFormat::Jpeg);
    let frame = vast.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    vast[frame + 5..frame + 9].copy_from_slice(&[31, 64, 31, 64]);
    assert_refused("a.jpg", vast, "bytes cannot hold 8000 by 8000 pixels");
    assert_refused("a.png", b"RIFF\0\0\0\0WEBPVP8 ".to_vec(), "it is a WEBP image; save it as PNG");
}
