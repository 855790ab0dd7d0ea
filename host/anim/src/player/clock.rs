//! The time of a clip, or of all the clips that a blend keeps in step.

use crate::clip::{Clip, Measure};
use moonseed_base::Reflect;
use std::sync::Arc;

/// What one step may pass, which bounds its work however short a clip and however high its speed.
const MAX_SECTIONS: usize = 1024;
/// Lengths are rounded to single precision, and must still end in the tick that they seem to.
const SNAP: f64 = 1e-6;

/// A position among sections.
#[derive(Reflect, Clone, Copy)]
pub(super) struct Clock {
    /// Tells it from the player's other clocks. One that carries on from another state's has the same.
    pub id: u32,
    /// Where it is.
    pub position: f64,
    /// Where it was when its state began.
    pub origin: f64,
    /// Where it first was. No event before that is made up for.
    pub earliest: f64,
    /// As in a `Measure`.
    #[field(default = 1.0, min = 1.0)]
    pub period: f64,
    /// Likewise.
    pub loops: bool,
    /// Whether any of its clips has markers.
    pub is_marked: bool,
    /// Whether clips may join it on the way, and so miss an event.
    pub is_shared: bool,
    /// For one that does not loop.
    pub has_ended: bool,
}

/// A clip that a clock moves.
pub(super) struct Member {
    pub clip: Arc<Clip>,
    pub weight: f32,
    /// Below 0 it goes against its clock.
    pub speed: f32,
}

/// What a clock has done in a step.
#[derive(Clone)]
pub(super) struct Beat {
    pub before: Clock,
    pub after: Clock,
    /// In the step's list.
    pub members: std::ops::Range<usize>,
    /// For the clips that go against it.
    pub is_reversed: bool,
}

impl Beat {
    /// From a position of the clock to that of its clips, or back.
    pub fn follow(&self, position: f64) -> f64 {
        if self.is_reversed { f64::from(!self.after.loops) - position } else { position }
    }
}

impl Clock {
    pub fn measure(&self) -> Measure {
        Measure { period: self.period, loops: self.loops }
    }

    /// From 0 to 1.
    pub fn phase(&self) -> f64 {
        if self.loops { (self.position / self.period).rem_euclid(1.0) } else { self.position }
    }

    /// How many times its length it has played since its state began.
    pub fn progress(&self) -> f64 {
        if self.loops { (self.position - self.origin).abs() / self.period } else { self.position }
    }

    pub fn is_over(&self) -> bool {
        if self.loops { self.progress() >= 1.0 - SNAP } else { self.has_ended }
    }

    /// A single pose has no say in it.
    fn length_of(&self, section: f64, members: &[Member]) -> f64 {
        let (mut sum, mut weights) = (0.0, 0.0);
        for Member { clip, weight, speed } in members.iter().filter(|it| it.clip.duration() > 0.0) {
            let own = if *speed < 0.0 { -section - 1.0 } else { section };
            sum += f64::from(*weight) * clip.track.length_of(own, self.measure()) / f64::from(speed.abs());
            weights += f64::from(*weight);
        }
        if weights > 0.0 { sum / weights } else { 0.0 }
    }

    pub fn advance(&mut self, seconds: f64, members: &[Member]) {
        let (is_forward, mut left) = (seconds > 0.0, seconds.abs());
        for _ in 0..MAX_SECTIONS {
            let section = if is_forward { self.position.floor() } else { self.position.ceil() - 1.0 };
            if left <= 0.0 || !self.loops && section != 0.0 {
                break;
            }
            let (length, edge) = (self.length_of(section, members), section + f64::from(is_forward));
            let needed = (edge - self.position).abs() * length;
            if self.loops && length == 0.0 {
                break;
            } else if needed > left + SNAP {
                self.position += (left / length).copysign(seconds);
                break;
            }
            (self.position, left) = (edge, left - needed);
        }
        if !self.loops && seconds != 0.0 {
            self.has_ended = self.position == f64::from(is_forward);
        }
    }
}
