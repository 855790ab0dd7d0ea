//! A sound's frames one after another, in stereo, whether it is held whole or decoded as it plays.

use kira::Frame;
use moonseed_assets::{Sound, SoundData, SoundReader};
use std::{f32::consts::FRAC_1_SQRT_2 as HALF_POWER, sync::Arc};

/// More than any piece of Vorbis in stereo, so that the device's thread seldom has to allocate.
const PIECE_SAMPLES: usize = 1 << 14;

/// A stream's file, without a copy.
struct File(Arc<Sound>);

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        if let SoundData::Stream(bytes) = &self.0.data { bytes } else { &[] }
    }
}

pub(super) struct Frames {
    sound: Arc<Sound>,
    reader: Option<SoundReader>,
    piece: Vec<f32>,
    /// In the piece, or in the whole.
    at: usize,
}

/// Channels come in the order of WAV files: front, centre, bass, then pairs. The bass is left out, as is usual.
fn to_stereo(samples: &[f32]) -> Frame {
    let (front, centre, pairs) = match samples {
        [mono] => return Frame::from_mono(*mono),
        [left, right] => return Frame::new(*left, *right),
        [left, right, pair @ ..] if pair.len() == 2 => ([left, right], 0.0, pair),
        [left, right, centre, _, back, pair @ ..] if pair.len() == 2 => ([left, right], centre + back, pair),
        [left, right, centre, rest @ ..] => ([left, right], *centre, &rest[rest.len() % 2..]),
        [] => return Frame::ZERO,
    };
    let side = |index: usize| front[index] + HALF_POWER * (centre + pairs.iter().skip(index).step_by(2).sum::<f32>());
    Frame::new(side(0), side(1))
}

impl Frames {
    pub fn new(sound: Arc<Sound>, first: u64) -> Option<Self> {
        if let SoundData::Samples(_) = sound.data {
            return Some(Self { at: first as usize * sound.channels as usize, sound, reader: None, piece: Vec::new() });
        }
        let mut reader = SoundReader::open(File(sound.clone())).ok()?;
        if first > 0 && reader.seek(first).is_err() {
            reader.start_over(File(sound.clone())).ok()?;
        }
        Some(Self { sound, reader: Some(reader), piece: Vec::with_capacity(PIECE_SAMPLES), at: 0 })
    }

    #[inline]
    pub fn next(&mut self) -> Option<Frame> {
        let samples = match (&self.sound.data, &mut self.reader) {
            (SoundData::Samples(samples), _) => samples,
            (SoundData::Stream(_), reader) => {
                while self.at >= self.piece.len() {
                    reader.as_mut()?.read(&mut self.piece).ok()?.then(|| self.at = 0)?;
                }
                &self.piece
            }
        };
        let frame = samples.get(self.at..self.at + self.sound.channels as usize)?;
        self.at += frame.len();
        Some(to_stereo(frame))
    }

    /// Returns the first frame.
    pub fn start_over(&mut self) -> Option<Frame> {
        self.at = 0;
        self.piece.clear();
        self.reader.iter_mut().try_for_each(|reader| reader.start_over(File(self.sound.clone()))).ok()?;
        self.next()
    }
}
