//! How scripts and prefabs ask for sounds.

use crate::buses::{EFFECTS, MUSIC};
use glam::Vec3;
use moonseed_base::{Entity, Reflect};

/// How a sound is played once. With neither `position` nor `entity` it is heard alike from anywhere.
#[derive(Reflect, Clone, Debug)]
pub struct SoundOptions {
    /// The bus that it goes through.
    #[field(default = EFFECTS.to_owned())]
    pub bus: String,
    /// Multiplies its samples.
    #[field(default = 1.0, min = 0.0, max = 16.0)]
    pub volume: f32,
    /// Multiplies its speed; 2 is an octave up.
    #[field(default = 1.0, min = 0.05, max = 8.0)]
    pub pitch: f32,
    /// From -1 on the left to 1 on the right, for one that has no place.
    #[field(min = -1.0, max = 1.0)]
    pub pan: f32,
    /// Where in the world it sounds.
    pub position: Option<Vec3>,
    /// What it follows. If that is destroyed, it plays to its end where it was.
    pub entity: Option<Entity>,
    /// Up to this distance it has its full volume. At twice that it has about half.
    #[field(default = 2.0, above = 0.0, unit = "m")]
    pub near: f32,
    /// From this distance on it is silent.
    #[field(default = 50.0, above = 0.0, unit = "m")]
    pub far: f32,
    /// When the voices run out, the lowest goes first.
    pub priority: f32,
    /// How long it takes to swell.
    #[field(min = 0.0, unit = "s")]
    pub fade_in: f32,
    /// How far into the sound it starts.
    #[field(min = 0.0, unit = "s")]
    pub start: f32,
}

/// How music is played.
#[derive(Reflect, Clone, Debug)]
pub struct MusicOptions {
    /// The bus that it goes through.
    #[field(default = MUSIC.to_owned())]
    pub bus: String,
    /// Multiplies its samples.
    #[field(default = 1.0, min = 0.0, max = 16.0)]
    pub volume: f32,
    /// How long it takes to swell, while the music before it fades.
    #[field(default = 1.0, min = 0.0, unit = "s")]
    pub fade: f32,
    /// False plays it once.
    #[field(default = true)]
    pub looping: bool,
    /// How far into it it starts.
    #[field(min = 0.0, unit = "s")]
    pub start: f32,
}

/// Plays a sound from its entity, while that is active. At its end the entity gets the event `sound_ended`.
#[derive(Reflect, Clone, Debug)]
pub struct AudioSource {
    /// The path of a sound.
    #[field(asset = "sound")]
    pub source: String,
    /// True starts it and false stops it. It turns false at the sound's end.
    #[field(default = true)]
    pub playing: bool,
    /// Plays it over and over, with no gap.
    pub looping: bool,
    /// The bus that it goes through.
    #[field(default = EFFECTS.to_owned())]
    pub bus: String,
    /// Multiplies its samples.
    #[field(default = 1.0, min = 0.0, max = 16.0)]
    pub volume: f32,
    /// Multiplies its speed; 2 is an octave up.
    #[field(default = 1.0, min = 0.05, max = 8.0)]
    pub pitch: f32,
    /// False has it heard alike from anywhere.
    #[field(default = true)]
    pub spatial: bool,
    /// Up to this distance it has its full volume. At twice that it has about half.
    #[field(default = 2.0, above = 0.0, unit = "m")]
    pub near: f32,
    /// From this distance on it is silent.
    #[field(default = 50.0, above = 0.0, unit = "m")]
    pub far: f32,
    /// When the voices run out, the lowest goes first.
    pub priority: f32,
    /// How long it takes to swell as it starts.
    #[field(min = 0.0, unit = "s")]
    pub fade_in: f32,
    /// How long it takes to fade when it is stopped, switched off or destroyed.
    #[field(min = 0.0, unit = "s")]
    pub fade_out: f32,
}

impl AudioSource {
    pub fn options(&self, entity: Entity) -> SoundOptions {
        let Self { volume, pitch, near, far, priority, fade_in, .. } = *self;
        let (bus, entity) = (self.bus.clone(), self.spatial.then_some(entity));
        SoundOptions { bus, volume, pitch, entity, near, far, priority, fade_in, ..SoundOptions::default() }
    }
}

/// The game is heard from its entity, and not from the camera. Of several, the newest entity's counts.
#[derive(Reflect, Clone, Debug)]
pub struct AudioListener {
    /// Takes left and right from the camera, so that they match the picture. False takes them from the entity.
    #[field(default = true)]
    pub turns_with_camera: bool,
}
