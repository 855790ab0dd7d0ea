//! All that sounds in a world. It needs no device, and a copy is a snapshot.

use crate::{AudioConfig, Buses, Listener, MusicOptions, Role, SoundInfo, SoundOptions, Voice, buses::TurnedBus};
use glam::Vec3;
use moonseed_assets::Assets;
use moonseed_base::{Entity, Reflect, Result};
use std::{
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

const REMEMBERED: usize = 256;
/// Of sounds that go on unheard. More are dropped at once.
const MAX_SOUNDS: usize = 1 << 16;
/// Two loops that are about as loud must not take a voice from one another in every tick.
const INCUMBENT_BONUS: f32 = 1.25;

#[derive(Clone, Default)]
pub struct Soundscape {
    pub buses: Buses,
    pub(crate) voices: BTreeMap<u32, Voice>,
    /// The real time that the last tick stood for.
    pub(crate) step: f32,
    pool: usize,
    count: u32,
    /// Shared, so that a snapshot need not copy it.
    played: Rc<VecDeque<Rc<SoundInfo>>>,
}

/// What a saved game holds of the sound. Components start again by themselves, and one-shots are over.
#[derive(Reflect, Clone, Debug)]
pub struct SavedSound {
    /// How many sounds there have been, so that no number is used twice.
    count: u32,
    /// What the game has set of them.
    buses: BTreeMap<String, TurnedBus>,
    /// The path of the music.
    music: Option<String>,
    /// Its number.
    music_id: u32,
    /// How to go on with it.
    music_options: Option<MusicOptions>,
}

impl Soundscape {
    pub fn new() -> Self {
        let mut soundscape = Self::default();
        soundscape.configure(&AudioConfig::default());
        soundscape
    }

    pub fn configure(&mut self, config: &AudioConfig) {
        self.pool = config.voices as usize;
        self.buses.configure(config);
    }

    pub fn is_idle(&self) -> bool {
        self.voices.is_empty() && self.buses.turned.is_empty()
    }

    /// Returns its number.
    pub fn start(&mut self, mut voice: Voice, place: Option<Vec3>) -> u32 {
        (self.count, voice.place) = (self.count.wrapping_add(1), place.or(voice.place));
        let played = Rc::make_mut(&mut self.played);
        played.drain(..played.len().saturating_sub(REMEMBERED - 1));
        played.push_back(Rc::new(voice.describe(self.count)));
        if self.voices.len() < MAX_SOUNDS {
            self.voices.insert(self.count, voice);
        }
        self.count
    }

    pub fn voice(&self, id: u32) -> Option<&Voice> {
        self.voices.get(&id).filter(|voice| !voice.has_stopped())
    }

    pub fn voice_mut(&mut self, id: u32) -> Option<&mut Voice> {
        self.voices.get_mut(&id)
    }

    /// Oldest first.
    pub fn voices(&self) -> impl Iterator<Item = (u32, &Voice)> {
        self.voices.iter().map(|(id, voice)| (*id, voice)).filter(|(_, voice)| !voice.has_stopped())
    }

    /// The latest that were started, oldest first.
    pub fn played(&self) -> impl Iterator<Item = &SoundInfo> {
        self.played.iter().map(|info| &**info)
    }

    pub fn forget_played(&mut self) {
        self.played = Rc::default();
    }

    pub fn music(&self) -> Option<(u32, &Voice)> {
        self.voices().find(|(_, voice)| voice.role == Role::Music && !voice.is_stopping())
    }

    /// Music that is playing already goes on where it is.
    pub fn play_music(&mut self, assets: &Assets, path: &str, options: MusicOptions) -> Result<u32> {
        let MusicOptions { bus, volume, fade, looping, start } = options;
        let options = SoundOptions { bus, volume, fade_in: fade, start, ..SoundOptions::default() };
        let new = Voice::new(path, assets.load(path)?, options, Role::Music, looping);
        if let Some((id, voice)) = self.music().map(|(id, _)| id).and_then(|id| Some((id, self.voices.get_mut(&id)?))) {
            if voice.sound == new.sound {
                // A script may ask in every tick, and the fade must still end.
                (voice.volume.target != volume).then(|| voice.set_volume(volume, fade));
                (voice.options, voice.is_looping) = (new.options, looping);
                return Ok(id);
            }
            voice.stop(fade);
        }
        Ok(self.start(new, None))
    }

    /// Where each sound is now, for [`Self::advance`]. One whose entity is gone stays where it was.
    pub fn places(&self, place_of: impl Fn(Entity) -> Option<Vec3>) -> Vec<Option<Vec3>> {
        self.voices.values().map(|voice| voice.options.entity.and_then(&place_of).or(voice.place)).collect()
    }

    /// Ends a tick that stands for so much real time. Returns the sources' sounds that are over, by their entities.
    pub fn advance(
        &mut self,
        assets: &Assets,
        (seconds, is_paused): (f32, bool),
        listener: Listener,
        places: Vec<Option<Vec3>>,
    ) -> Vec<(Entity, u32)> {
        self.step = seconds;
        self.buses.advance(seconds);
        let mut over = Vec::new();
        for ((&id, voice), place) in self.voices.iter_mut().zip(places) {
            let length = assets.get(&voice.sound).seconds();
            voice.is_paused =
                is_paused && !self.buses.routes[self.buses.route_of(&voice.options.bus)].plays_while_paused;
            voice.seconds_before = voice.seconds;
            if !std::mem::take(&mut voice.is_new) && !voice.is_paused {
                voice.seconds += f64::from(seconds * voice.options.pitch);
            }
            if !voice.is_paused || voice.is_stopping() {
                [&mut voice.volume, &mut voice.presence].into_iter().for_each(|ramp| ramp.advance(seconds));
            }
            // A loop whose file is missing waits for it.
            if voice.is_looping {
                voice.seconds = if length > 0.0 { voice.seconds % length } else { 0.0 };
            }
            if voice.has_stopped() || !voice.is_looping && voice.seconds >= length {
                over.push(id);
            }
            voice.place = place;
            voice.hear_from(listener);
        }
        let mut ended: Vec<(u32, Voice)> = over.iter().filter_map(|id| self.voices.remove_entry(id)).collect();
        ended.extend(self.share_out_voices().iter().filter_map(|id| self.voices.remove_entry(id)));
        ended
            .iter()
            .filter_map(|(id, it)| if let Role::Source(of) = it.role { Some((of, *id)) } else { None })
            .collect()
    }

    /// Gives the pool's places to the most important. Returns those that lose theirs for good.
    fn share_out_voices(&mut self) -> Vec<u32> {
        let mut wanting = Vec::new();
        for (&id, voice) in &mut self.voices {
            let weight = voice.weight() * if voice.is_heard && voice.is_looping { INCUMBENT_BONUS } else { 1.0 };
            let priority = if voice.role == Role::Music { f32::INFINITY } else { voice.options.priority };
            // What is paused keeps its place in the sound, and leaves its voice to the menu.
            if !voice.is_paused {
                voice.is_heard = weight > 0.0;
                wanting.extend(voice.is_heard.then_some((priority, weight, id, voice)));
            }
        }
        if wanting.len() <= self.pool {
            return Vec::new();
        }
        wanting.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)).then(b.2.cmp(&a.2)));
        let losers = wanting.drain(self.pool..).filter_map(|(.., id, voice)| {
            voice.is_heard = false;
            (!voice.is_looping).then_some(id)
        });
        losers.collect()
    }

    /// `None` for a game that has made no sound.
    pub fn save(&self) -> Option<SavedSound> {
        let music = self.music();
        let options = |(_, voice): (u32, &Voice)| MusicOptions {
            bus: voice.options.bus.clone(),
            volume: voice.volume.target,
            fade: 0.0,
            looping: voice.is_looping,
            start: voice.seconds as f32,
        };
        (self.count > 0 || !self.buses.turned.is_empty()).then(|| SavedSound {
            count: self.count,
            buses: self.buses.turned.clone(),
            music: music.map(|(_, voice)| voice.path.to_string()),
            music_id: music.map_or(0, |(id, _)| id),
            music_options: music.map(options),
        })
    }

    /// For a new world, before its components start theirs.
    pub fn load(&mut self, assets: &Assets, saved: SavedSound) -> Result<()> {
        if let Some(path) = &saved.music {
            self.count = saved.music_id.wrapping_sub(1);
            self.play_music(assets, path, saved.music_options.unwrap_or_default())?;
        }
        (self.count, self.buses.turned) = (saved.count.max(self.count), saved.buses);
        Ok(())
    }
}
