//! Sounds and fonts.

use crate::support::{Project, sources::*};
use moonseed_assets::{Font, Sound, SoundData};
use std::sync::Arc;

fn samples(bytes: Vec<u8>) -> Vec<f32> {
    let SoundData::Samples(samples) = &import::<Sound>("a.wav", bytes).data else { panic!("it is streamed") };
    samples.clone()
}

#[test]
fn every_common_wav_reads_the_same() {
    let mut piped = wav(1, 1, 16, &[0, 0x40, 0, 0x80]);
    [4, 40].into_iter().for_each(|at| piped[at..at + 4].fill(0xff));
    let plain = wav(1, 1, 16, &[0, 0x40, 0, 0x80]);
    let cluttered =
        [&plain[..16], &[20], &plain[17..36], &[0; 4], b"LIST\x05\0\0\0INFO!\0fact\x08\0\0\0", &[0; 8], &plain[36..]]
            .concat();
    let floats = wav(3, 2, 32, bytemuck::cast_slice(&[0.5_f32, -1.0]));
    for bytes in [
        wav(1, 1, 8, &[192, 0]),
        wav(1, 2, 16, &[0, 0x40, 0, 0x80]),
        wav(1, 1, 24, &[0, 0, 0x40, 0, 0, 0x80]),
        floats,
        piped,
        cluttered,
    ] {
        assert_eq!(samples(bytes), [0.5, -1.0]);
    }
}

#[test]
fn a_long_sound_is_streamed_unless_its_description_says_otherwise() {
    let project = Project::with_files([("a.wav", wav(1, 1, 8, &vec![128; 1_200_000]))]);
    assert!(matches!(*project.import("a.wav"), Sound { frames: 1_200_000, data: SoundData::Stream(_), .. }));
    project.write("a.wav.ron", "(stream: false)");
    assert!(matches!(*project.import("a.wav"), Sound { data: SoundData::Samples(_), .. }));
}

#[test]
fn faults_of_sounds_are_named() {
    assert_refused("a.wav", wav(1, 1, 16, &[0; 100])[..90].to_vec(), "it claims 100 bytes of samples and has 46");
    assert_refused("a.wav", wav(3, 1, 32, &f32::NAN.to_le_bytes()), "a sample is NaN");
    assert_refused("a.ogg", b"ID3 and so on".to_vec(), "it is no WAV or Ogg Vorbis file");
}

#[test]
fn a_font_is_named_and_one_that_is_cut_short_is_refused() {
    let bytes = egui::FontDefinitions::default().font_data["Hack"].bytes().to_vec();
    let font: Arc<Font> = import("a.ttf", bytes.clone());
    assert_eq!((font.family.as_str(), font.style.as_str()), ("Hack", "Regular"));
    assert!(font.glyphs > 1000 && font.bytes == bytes);
    assert_refused("a.ttf", bytes[..bytes.len() / 2].to_vec(), "the file is cut short");
    assert_refused("a.otf", b"wOF2 and so on".to_vec(), "it is a web font");
}
