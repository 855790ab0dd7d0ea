//! One voice on the mixing thread: resampled, and with gains that glide, so that no change clicks.

use super::frames::Frames;
use crate::Voice;
use kira::{Frame, info::Info, interpolate_frame, sound};
use moonseed_assets::Sound;
use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
};

/// A gain covers two thirds of the way to its target in this many seconds.
pub(super) const GLIDE: f64 = 0.005;
/// Below the last bit of 16.
const SILENT: f32 = 1e-5;
/// A sound that is held aims below silence, so that it gets there soon and has lost little when it goes on.
const UNDERSHOOT: f32 = 0.05;

#[derive(Default)]
pub(super) struct Level(AtomicU32);

impl Level {
    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    pub fn set(&self, value: f32) {
        self.0.store(value.to_bits(), Relaxed);
    }
}

/// Moves a gain one sample's way, and lets it arrive.
#[inline]
pub(super) fn glide(gain: &mut f32, target: f32, share: f32) {
    *gain = if (target - *gain).abs() < SILENT { target } else { *gain + (target - *gain) * share };
}

#[derive(Default)]
struct Shared {
    gains: [Level; 2],
    pitch: Level,
    is_mono: AtomicBool,
    is_looping: AtomicBool,
    is_held: AtomicBool,
    is_stopped: AtomicBool,
}

#[derive(Clone, Default)]
pub(super) struct Controls(Arc<Shared>);

impl Controls {
    pub fn follow(&self, voice: &Voice) {
        // At the same power wherever it is, and as it was recorded in the middle.
        self.0.gains[0].set(voice.loudness() * (1.0 - voice.pan).sqrt());
        self.0.gains[1].set(voice.loudness() * (1.0 + voice.pan).sqrt());
        self.0.pitch.set(voice.options.pitch);
        self.0.is_mono.store(voice.place.is_some(), Relaxed);
        self.0.is_looping.store(voice.is_looping, Relaxed);
        self.0.is_held.store(voice.is_paused, Relaxed);
    }

    pub fn hold(&self) {
        self.0.is_held.store(true, Relaxed);
    }

    pub fn release(&self, rings_out: bool) {
        self.0.is_stopped.store(!rings_out || self.0.is_held.load(Relaxed), Relaxed);
    }
}

pub(super) struct MixedVoice {
    controls: Controls,
    frames: Frames,
    sample_rate: f64,
    /// The present lies between the middle two.
    window: [Frame; 4],
    fraction: f64,
    /// How many of the window's frames lie past the end.
    past_end: u32,
    gains: [f32; 2],
}

impl MixedVoice {
    pub fn new(voice: &Voice, sound: Arc<Sound>) -> Option<Self> {
        let (controls, sample_rate) = (Controls::default(), f64::from(sound.sample_rate));
        controls.follow(voice);
        let frames = Frames::new(sound, (voice.seconds * sample_rate) as u64)?;
        // From its start a sound keeps its attack. From anywhere else that would be a click.
        let gains = if voice.seconds == 0.0 { [0, 1].map(|ear| controls.0.gains[ear].get()) } else { [0.0; 2] };
        Some(Self { controls, frames, sample_rate, window: [Frame::ZERO; 4], fraction: 3.0, past_end: 0, gains })
    }

    #[inline]
    fn shift(&mut self, is_looping: bool) {
        let next = (self.past_end == 0)
            .then(|| self.frames.next().or_else(|| is_looping.then(|| self.frames.start_over())?));
        self.past_end += u32::from(next.flatten().is_none());
        self.window = [self.window[1], self.window[2], self.window[3], next.flatten().unwrap_or(Frame::ZERO)];
    }
}

impl sound::SoundData for MixedVoice {
    type Error = Infallible;
    type Handle = Controls;

    fn into_sound(self) -> Result<(Box<dyn sound::Sound>, Controls), Infallible> {
        let controls = self.controls.clone();
        Ok((Box::new(self), controls))
    }
}

impl sound::Sound for MixedVoice {
    fn process(&mut self, out: &mut [Frame], dt: f64, _info: &Info) {
        let shared = &self.controls.0;
        let is_quiet = shared.is_held.load(Relaxed) || shared.is_stopped.load(Relaxed);
        if self.finished() || is_quiet && self.gains == [0.0; 2] {
            return out.fill(Frame::ZERO);
        }
        let targets = [0, 1].map(|ear| if is_quiet { -UNDERSHOOT } else { shared.gains[ear].get() });
        let (is_mono, is_looping) = (shared.is_mono.load(Relaxed), shared.is_looping.load(Relaxed));
        let (step, share) = (self.sample_rate * f64::from(shared.pitch.get()) * dt, (dt / GLIDE).min(1.0) as f32);
        for frame in out {
            while self.fraction >= 1.0 {
                self.fraction -= 1.0;
                self.shift(is_looping);
            }
            let [before, from, to, after] = self.window;
            let sample = interpolate_frame(before, from, to, after, self.fraction as f32);
            let sample = if is_mono { sample.as_mono() } else { sample };
            self.gains.iter_mut().zip(targets).for_each(|(gain, target)| glide(gain, target, share));
            self.gains = self.gains.map(|gain| gain.max(0.0));
            *frame = Frame::new(sample.left * self.gains[0], sample.right * self.gains[1]);
            self.fraction += step;
        }
    }

    fn finished(&self) -> bool {
        self.past_end >= 4 || self.gains == [0.0; 2] && self.controls.0.is_stopped.load(Relaxed)
    }
}
