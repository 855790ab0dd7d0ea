//! A clip as it is played on one skeleton: its poses, sync track, events, root motion and locators.

mod keys;
mod sync;

pub(crate) use sync::{Measure, least_common_multiple};

use crate::{Motion, Skeleton, pose::Pose};
use moonseed_assets::{self as assets, Node};
use moonseed_base::{Reflect, Result, Value};
use std::sync::Arc;

/// An event of a clip.
#[derive(Reflect, Clone)]
pub(crate) struct Event {
    /// Its own name.
    pub name: String,
    /// The clip's.
    pub clip: String,
    /// When it starts.
    pub time: f64,
    /// 0 for an instant.
    pub duration: f64,
    /// Any data.
    pub payload: Value,
}

pub struct Clip {
    /// As it was asked for.
    pub name: String,
    pub(crate) track: sync::SyncTrack,
    pub(crate) events: Vec<Arc<Event>>,
    /// Each as seen from where the clip starts.
    pub(crate) locators: Vec<(String, Motion)>,
    /// Where it has got to at even steps, each with the length of the way there. Empty with no root motion.
    path: Vec<(Motion, f32)>,
    keys: keys::Keys,
}

impl Clip {
    pub(crate) fn new(name: &str, source: &assets::Clip, nodes: &[Node], skeleton: &Skeleton) -> Result<Self> {
        let events = source.events.iter().map(|event| Event {
            name: event.name.clone(),
            clip: name.to_owned(),
            time: event.time.into(),
            duration: event.duration.into(),
            payload: event.data(),
        });
        let steps = source.root_motion.iter().flat_map(|motion| motion.positions.iter().zip(&motion.yaws));
        let path = steps.scan((glam::Vec3::ZERO, 0.0), |(last, length), (&position, &yaw)| {
            *length += std::mem::replace(last, position).distance(position);
            Some((Motion { position, yaw }, *length))
        });
        let locators =
            source.locators.iter().map(|it| (it.name.clone(), Motion { position: it.position, yaw: it.yaw }));
        Ok(Self {
            name: name.to_owned(),
            track: sync::SyncTrack::new(source.duration, &source.sync_markers),
            events: events.map(Arc::new).collect(),
            locators: locators.collect(),
            path: path.collect(),
            keys: keys::Keys::new(&source.channels, nodes, skeleton)?,
        })
    }

    pub fn duration(&self) -> f64 {
        self.track.duration
    }

    pub(crate) fn sample(&self, time: f32, pose: &mut Pose) {
        self.keys.sample(time, pose);
    }

    /// Where it has got to at a time within it, and the length of the way there.
    pub(crate) fn place_at(&self, time: f64) -> (Motion, f32) {
        if self.path.len() < 2 || self.duration() == 0.0 {
            return Default::default();
        }
        let steps = (time / self.duration()).clamp(0.0, 1.0) * (self.path.len() - 1) as f64;
        let step = (steps as usize).min(self.path.len() - 2);
        let ((from, near), (to, far), share) = (self.path[step], self.path[step + 1], (steps - step as f64) as f32);
        (from * (1.0 - share) + to * share, near + (far - near) * share)
    }

    /// The root motion between two times that count on through its laps, and the length of that way.
    pub(crate) fn travel(&self, from: f64, to: f64) -> (Motion, f32) {
        if self.path.is_empty() || self.duration() == 0.0 {
            return Default::default();
        } else if to < from {
            let (forwards, length) = self.travel(to, from);
            return (forwards.to(Motion::default()), length);
        }
        let (mut lap_start, mut travelled) =
            ((from / self.duration()).floor() * self.duration(), (Motion::default(), 0.0));
        while lap_start < to {
            let ((start, near), (end, far)) = (self.place_at(from - lap_start), self.place_at(to - lap_start));
            travelled = (travelled.0.then(start.to(end)), travelled.1 + far - near);
            lap_start += self.duration();
        }
        travelled
    }
}
