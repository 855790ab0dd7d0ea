//! Has kira play what a soundscape says. It compares, and takes no orders: so a rewind, a loaded game, a reloaded
//! sound and a new device all come out right by the same few lines, and nothing piles up.

mod frames;
mod mixed_voice;
mod room;
mod speakers;

pub use speakers::Speakers;

use crate::{BusLevels, Soundscape, Voice};
use kira::{
    AudioManager, AudioManagerSettings, Capacities, Decibels, Tween,
    backend::{Backend, Renderer},
    effect::compressor::CompressorBuilder,
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};
use mixed_voice::{Controls, MixedVoice};
use moonseed_assets::Sound;
use room::{RoomBuilder, RoomHandle};
use std::{collections::BTreeMap, convert::Infallible, sync::Arc, time::Duration};

/// With room for those that are dying away.
const SOUNDS_ON_A_BUS: usize = 1024;
/// Twice what a game may declare, since the old ones are still there when a reload makes new ones.
const TRACKS: usize = 128;
/// Long enough for no click.
const BUS_GLIDE: Duration = Duration::from_millis(30);

/// Hands kira's renderer to whoever is to ask it for samples.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// The end of a mixer that samples come out of, on any thread.
pub struct Output(Renderer);

impl Output {
    pub fn fill(&mut self, samples: &mut [f32], channels: u16) {
        self.0.on_start_processing();
        self.0.process(samples, channels);
    }
}

struct Track {
    name: String,
    parent: Option<usize>,
    handle: TrackHandle,
    room: RoomHandle,
    levels: BusLevels,
}

/// A voice, as it was when it was last looked at.
struct Sounding {
    controls: Controls,
    sound: Arc<Sound>,
    seconds: f64,
    track: usize,
    /// It is then left to ring out, since a device is always a little behind the ticks.
    is_about_to_end: bool,
}

impl Drop for Sounding {
    fn drop(&mut self) {
        self.controls.release(self.is_about_to_end);
    }
}

pub struct Mixer {
    manager: AudioManager<Handover>,
    tracks: Vec<Track>,
    sounding: BTreeMap<u32, Sounding>,
}

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}

impl Mixer {
    pub fn new(sample_rate: u32) -> (Self, Output) {
        // Many sounds at once are turned down together, which is kinder than clipping them.
        let limiter = CompressorBuilder::new().threshold(0.0).ratio(1000.0).attack_duration(Duration::ZERO);
        let Ok(mut manager) = AudioManager::<Handover>::new(AudioManagerSettings {
            capacities: Capacities { sub_track_capacity: TRACKS, ..Capacities::default() },
            main_track_builder: MainTrackBuilder::new().with_effect(limiter),
            internal_buffer_size: 128,
            backend_settings: sample_rate,
        });
        let output = Output(manager.backend_mut().0.take().expect("the manager has started its backend"));
        (Self { manager, tracks: Vec::new(), sounding: BTreeMap::new() }, output)
    }

    /// For after each tick. `player_volume` is asked for each bus, by its name.
    pub fn follow(&mut self, soundscape: &Soundscape, player_volume: impl Fn(&str) -> f32) {
        self.follow_buses(soundscape, player_volume);
        let mut before = std::mem::take(&mut self.sounding);
        for (&id, voice) in soundscape.voices.iter().filter(|(_, voice)| voice.is_heard) {
            let Some(sound) = voice.sound.if_loaded() else { continue };
            let track = soundscape.buses.route_of(&voice.options.bus);
            let goes_on = |it: &Sounding| {
                Arc::ptr_eq(&it.sound, &sound) && (it.seconds, it.track) == (voice.seconds_before, track)
            };
            let left = (sound.seconds() - voice.seconds) / f64::from(voice.options.pitch);
            let known = before.remove(&id).filter(goes_on);
            let Some(mut sounding) = known.or_else(|| self.start(voice, sound, track)) else { continue };
            sounding.controls.follow(voice);
            sounding.seconds = voice.seconds;
            sounding.is_about_to_end = !voice.is_looping && !voice.is_paused && left <= f64::from(soundscape.step);
            self.sounding.insert(id, sounding);
        }
    }

    /// For while no ticks come. The next one has all go on.
    pub fn hold(&mut self) {
        self.sounding.values().for_each(|sounding| sounding.controls.hold());
    }

    fn start(&mut self, voice: &Voice, sound: Arc<Sound>, track: usize) -> Option<Sounding> {
        let controls = self.tracks.get_mut(track)?.handle.play(MixedVoice::new(voice, sound.clone())?).ok()?;
        Some(Sounding { controls, sound, seconds: voice.seconds, track, is_about_to_end: false })
    }

    fn follow_buses(&mut self, soundscape: &Soundscape, player_volume: impl Fn(&str) -> f32) {
        let routes = &soundscape.buses.routes;
        if !self.tracks.iter().map(|it| (&it.name, it.parent)).eq(routes.iter().map(|it| (&it.name, it.parent))) {
            self.sounding.clear();
            self.tracks.clear();
        }
        for (index, route) in routes.iter().enumerate() {
            let mut levels = soundscape.buses.levels(index);
            levels.volume *= if levels.muted { 0.0 } else { player_volume(&route.name) };
            if let Some(track) = self.tracks.get_mut(index) {
                if track.levels != levels {
                    track.handle.set_volume(decibels(levels.volume), Tween { duration: BUS_GLIDE, ..Tween::default() });
                    track.room.set(&levels);
                    track.levels = levels;
                }
                continue;
            }
            let builder = TrackBuilder::new().volume(decibels(levels.volume));
            let mut builder = builder.sound_capacity(SOUNDS_ON_A_BUS).sub_track_capacity(TRACKS);
            let room = builder.add_effect(RoomBuilder(levels.clone()));
            let added = match route.parent {
                Some(parent) => self.tracks[parent].handle.add_sub_track(builder),
                None => self.manager.add_sub_track(builder),
            };
            let Ok(handle) = added else { return };
            self.tracks.push(Track { name: route.name.clone(), parent: route.parent, handle, room, levels });
        }
    }
}
