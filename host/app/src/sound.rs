//! Where a game's sound goes: to the speakers, or to a file.

use anyhow::{Context, Result};
use moonseed_audio::{Mixer, Output, Speakers};
use moonseed_bindings::Host;
use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

const SAMPLE_RATE: u32 = 48_000;
const FRAME_BYTES: u32 = 8;

/// A WAV file of floats in stereo, which gets exactly each tick's share.
struct Take {
    mixer: Mixer,
    output: Output,
    path: PathBuf,
    file: io::Result<BufWriter<File>>,
    seconds: f64,
    frames: u32,
    samples: Vec<f32>,
}

#[derive(Default)]
pub struct SoundOutput {
    pub speakers: Option<Speakers>,
    take: Option<Take>,
}

fn header(frames: u32) -> Vec<u8> {
    const FLOATS_IN_STEREO: u32 = 3 | 2 << 16;
    let (word, bytes) = (|tag: &[u8; 4]| u32::from_le_bytes(*tag), frames * FRAME_BYTES);
    let format = [word(b"fmt "), 16, FLOATS_IN_STEREO, SAMPLE_RATE, SAMPLE_RATE * FRAME_BYTES, FRAME_BYTES | 32 << 16];
    let words = [word(b"RIFF"), bytes + 36, word(b"WAVE")].into_iter().chain(format).chain([word(b"data"), bytes]);
    words.flat_map(u32::to_le_bytes).collect()
}

impl Take {
    fn add(&mut self, seconds: f64) -> io::Result<()> {
        let Ok(file) = &mut self.file else { return Ok(()) };
        self.seconds += seconds;
        let frames = (self.seconds * f64::from(SAMPLE_RATE)).round() as u32;
        if frames > (u32::MAX - 36) / FRAME_BYTES {
            return Err(io::Error::other("a WAV file holds three hours, and the rest is left out"));
        }
        self.samples.resize(2 * (frames - std::mem::replace(&mut self.frames, frames)) as usize, 0.0);
        self.output.fill(&mut self.samples, 2);
        self.samples.iter().try_for_each(|sample| file.write_all(&sample.to_le_bytes()))
    }
}

impl SoundOutput {
    pub fn write_to(&mut self, path: &Path) -> Result<()> {
        // Until the end it claims the most, which players read as "up to the file's end".
        let begin = |mut file: BufWriter<File>| file.write_all(&header((u32::MAX - 36) / FRAME_BYTES)).map(|()| file);
        let file = File::create(path).map(BufWriter::new).and_then(begin);
        let file = Ok(file.with_context(|| format!("cannot write {}", path.display()))?);
        let (mixer, output) = Mixer::new(SAMPLE_RATE);
        self.take = Some(Take { mixer, output, path: path.into(), file, seconds: 0.0, frames: 0, samples: Vec::new() });
        Ok(())
    }

    /// For after each tick. The file is spared the player's volumes, so that it is the same for everyone.
    pub fn follow(&mut self, host: &Host) {
        if let Some(mixer) = self.speakers.as_mut().and_then(Speakers::mixer) {
            mixer.follow(&host.world.sounds, |bus| host.player_volume(bus));
        }
        if let Some(take) = &mut self.take {
            take.mixer.follow(&host.world.sounds, |_| 1.0);
            take.add(host.real_tick_length()).unwrap_or_else(|error| take.file = Err(error));
        }
    }

    /// For while the game is held, and no ticks come.
    pub fn hold(&mut self) {
        self.speakers.as_mut().and_then(Speakers::mixer).into_iter().for_each(Mixer::hold);
    }

    pub fn finish(&mut self) -> Result<()> {
        let Some(Take { file, path, frames, .. }) = std::mem::take(self).take else { return Ok(()) };
        let end = |mut file: BufWriter<File>| {
            file.rewind().and_then(|()| file.write_all(&header(frames))).and_then(|()| file.flush())
        };
        file.and_then(end).with_context(|| format!("cannot write {}", path.display()))
    }
}
