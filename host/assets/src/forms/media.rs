//! Sounds and fonts.

use super::bulk;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub enum SoundData {
    /// Frame by frame, from -1 to 1.
    Samples(#[serde(with = "bulk")] Vec<f32>),
    /// The source file, which has been checked, to be decoded as it plays.
    Stream(#[serde(with = "bulk")] Vec<u8>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Sound {
    pub sample_rate: u32,
    pub channels: u32,
    pub frames: u64,
    /// The size of the loudest sample.
    pub peak: f32,
    pub data: SoundData,
}

impl Default for Sound {
    fn default() -> Self {
        Self { sample_rate: 48000, channels: 1, frames: 0, peak: 0.0, data: SoundData::Samples(Vec::new()) }
    }
}

impl Sound {
    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.sample_rate)
    }

    pub fn bytes(&self) -> usize {
        match &self.data {
            SoundData::Samples(samples) => size_of_val(&samples[..]),
            SoundData::Stream(bytes) => bytes.len(),
        }
    }
}

/// A TrueType or OpenType file whose tables have been checked.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Font {
    pub family: String,
    pub style: String,
    pub glyphs: u32,
    #[serde(with = "bulk")]
    pub bytes: Vec<u8>,
}
