//! One sound that is playing, and how loud it is in each ear.

use crate::{SoundOptions, ramp::Ramp};
use glam::{Quat, Vec3};
use moonseed_assets::{Handle, Sound};
use moonseed_base::{Entity, Reflect};
use std::rc::Rc;

/// Even a sound that is straight to one side reaches the other ear.
const WIDEST_PAN: f32 = 0.9;

#[derive(Clone, Copy, Debug)]
pub struct Listener {
    pub position: Vec3,
    pub rotation: Quat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    OneShot,
    Music,
    /// Of this entity's component.
    Source(Entity),
}

#[derive(Clone)]
pub struct Voice {
    pub path: Rc<str>,
    pub role: Role,
    pub is_looping: bool,
    pub(crate) sound: Handle<Sound>,
    pub(crate) options: Rc<SoundOptions>,
    pub(crate) volume: Ramp,
    /// From 0 to 1 as it swells, and back as it stops.
    pub(crate) presence: Ramp,
    pub(crate) place: Option<Vec3>,
    /// How far into the sound it is.
    pub(crate) seconds: f64,
    /// What that was a tick ago. A mixer that remembers something else knows that the world has been replaced.
    pub(crate) seconds_before: f64,
    /// Until the end of the tick that started it.
    pub(crate) is_new: bool,
    pub(crate) is_paused: bool,
    /// Whether it has one of the pool's places.
    pub(crate) is_heard: bool,
    pub(crate) attenuation: f32,
    pub(crate) pan: f32,
}

/// A sound that has been started.
#[derive(Reflect, Clone, Debug)]
pub struct SoundInfo {
    /// Its number.
    pub id: u32,
    /// Its path.
    pub source: String,
    /// The bus that it goes through.
    pub bus: String,
    /// Its own volume.
    pub volume: f32,
    /// What its speed is multiplied by.
    pub pitch: f32,
    /// Whether it plays over and over.
    pub looping: bool,
    /// What it follows, or whose `AudioSource` it is.
    pub entity: Option<Entity>,
    /// Where it sounds, if it has a place.
    pub position: Option<Vec3>,
    /// How far into the sound it is.
    #[field(unit = "s")]
    pub seconds: f64,
    /// Its volume with its fade and its distance, as the last tick left that; 0 while it is paused or has no voice.
    pub loudness: f32,
    /// From -1 on the listener's left to 1 on the right.
    pub pan: f32,
}

impl Voice {
    pub fn new(path: &str, sound: Handle<Sound>, options: SoundOptions, role: Role, is_looping: bool) -> Self {
        let seconds = options.start.into();
        Self {
            path: path.into(),
            role,
            is_looping,
            sound,
            volume: Ramp::at(options.volume),
            presence: Ramp::at(0.0).towards(1.0, options.fade_in),
            place: options.position,
            seconds,
            seconds_before: seconds,
            is_new: true,
            is_paused: false,
            is_heard: false,
            attenuation: 1.0,
            pan: options.pan,
            options: Rc::new(options),
        }
    }

    pub fn set_options(&mut self, options: SoundOptions) {
        self.place = options.position.or(options.entity.and(self.place));
        (self.volume, self.options) = (Ramp::at(options.volume), Rc::new(options));
    }

    pub fn set_volume(&mut self, volume: f32, seconds: f32) {
        self.volume = self.volume.towards(volume, seconds);
    }

    pub fn set_pitch(&mut self, pitch: f32) {
        Rc::make_mut(&mut self.options).pitch = pitch;
    }

    /// A fade that is under way only gets shorter.
    pub fn stop(&mut self, seconds: f32) {
        let seconds = if self.is_stopping() { seconds.min(self.presence.seconds) } else { seconds };
        self.presence = self.presence.towards(0.0, seconds);
    }

    pub fn is_stopping(&self) -> bool {
        self.presence.target == 0.0
    }

    pub fn has_stopped(&self) -> bool {
        self.is_stopping() && self.presence.value == 0.0
    }

    pub(crate) fn hear_from(&mut self, listener: Listener) {
        let Some(place) = self.place else { return (self.attenuation, self.pan) = (1.0, self.options.pan) };
        let (offset, far) = (listener.rotation.inverse() * (place - listener.position), self.options.far);
        let (distance, near) = (offset.length(), self.options.near.min(far));
        // By the inverse of the distance, as in the open air, and eased to nothing at the far end.
        let way = if distance >= far { 1.0 } else { ((distance - near) / (far - near)).max(0.0) };
        self.attenuation = near / distance.max(near) * (1.0 - way * way);
        // One that passes through the listener's head must not jump from ear to ear.
        self.pan = WIDEST_PAN * offset.x / distance.max(near.min(1.0));
    }

    /// What the pool goes by.
    pub(crate) fn weight(&self) -> f32 {
        self.volume.value.max(self.volume.target) * self.attenuation
    }

    pub(crate) fn loudness(&self) -> f32 {
        // The squares of one that swells and one that fades add up to 1, so a cross-fade does not dip.
        let fade = Quat::from_rotation_x(self.presence.value * std::f32::consts::PI).x;
        if self.is_heard && !self.is_paused { self.volume.value * self.attenuation * fade } else { 0.0 }
    }

    pub fn describe(&self, id: u32) -> SoundInfo {
        SoundInfo {
            id,
            source: self.path.to_string(),
            bus: self.options.bus.clone(),
            volume: self.volume.value,
            pitch: self.options.pitch,
            looping: self.is_looping,
            entity: if let Role::Source(entity) = self.role { Some(entity) } else { self.options.entity },
            position: self.place,
            seconds: self.seconds,
            loudness: self.loudness(),
            pan: self.pan,
        }
    }
}
