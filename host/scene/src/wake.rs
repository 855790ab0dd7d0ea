//! Where an entity has lately been. Particles and trails are worked out from this alone, for any moment, so a tick spends
//! nothing on them, and a snapshot holds no particle.

use crate::Scene;
use glam::Affine3;
use moonseed_assets::{Handle, MAX_LIFETIME, ParticleEffect};
use moonseed_base::Entity;
use std::collections::VecDeque;

/// The bursts that scripts may have under way on one entity.
const MAX_BURSTS: usize = 256;

#[derive(Clone, Copy)]
pub struct Mark {
    pub time: f64,
    pub pose: Affine3,
    /// The share of its particles that the entity gave off on its way here, or 0 for no trail.
    pub amount: f32,
    /// Whether it came here by a teleport.
    pub has_jumped: bool,
}

#[derive(Clone)]
pub struct Wake {
    pub started: f64,
    pub(crate) seed: u64,
    marks: VecDeque<Mark>,
    /// When scripts have asked for bursts, and of how many.
    pub(crate) bursts: VecDeque<(f64, Option<u32>)>,
}

impl Wake {
    pub fn new(started: f64, seed: u64) -> Self {
        Self { started, seed, marks: VecDeque::new(), bursts: VecDeque::new() }
    }

    /// Adds a mark, and forgets what lies more than `kept` seconds before it.
    pub(crate) fn record(&mut self, mark: Mark, kept: f32) {
        let is_same = |other: &Mark| (other.pose, other.amount) == (mark.pose, mark.amount);
        // Two marks say all about a time of standing still.
        let has_stood = self.marks.iter().rev().take(2).filter(|other| is_same(other)).count() == 2;
        let replaced = self.marks.pop_back_if(|last| has_stood || last.time == mark.time);
        let has_jumped = mark.has_jumped || replaced.is_some_and(|it| it.has_jumped && it.time == mark.time);
        self.marks.push_back(Mark { has_jumped, ..mark });
        let horizon = mark.time - f64::from(kept);
        while self.marks.get(1).is_some_and(|second| second.time < horizon) {
            self.marks.pop_front();
        }
        while self.bursts.pop_front_if(|(time, _)| *time < horizon).is_some() {}
    }

    pub fn add_burst(&mut self, time: f64, count: Option<u32>) {
        self.bursts.drain(..(self.bursts.len() + 1).saturating_sub(MAX_BURSTS));
        self.bursts.push_back((time, count));
    }

    /// From `head`, which is the frame being drawn, back in time.
    pub fn marks(&self, head: Mark) -> impl Iterator<Item = Mark> {
        [head].into_iter().chain(self.marks.iter().rev().copied().filter(move |mark| mark.time < head.time))
    }

    pub fn at(&self, time: f64, head: Mark) -> Mark {
        let next = self.marks.partition_point(|mark| mark.time < time);
        let after = self.marks.get(next).copied().unwrap_or(head);
        match next.checked_sub(1).map(|index| self.marks[index]) {
            Some(before) if !after.has_jumped && after.time > before.time && before.pose != after.pose => {
                let blend = ((time - before.time) / (after.time - before.time)) as f32;
                let matrix3 = before.pose.matrix3 * (1.0 - blend) + after.pose.matrix3 * blend;
                let translation = before.pose.translation.lerp(after.pose.translation, blend);
                Mark { time, pose: Affine3 { matrix3, translation }, ..after }
            }
            _ => Mark { time, ..after },
        }
    }
}

impl Scene {
    pub(crate) fn record_wakes(&mut self) {
        let mark = |entity, amount| {
            let (pose, has_jumped) = (self.motions.at(entity, 1.0)?, self.motions.has_jumped(entity));
            Some(Mark { time: self.clock.0, pose, amount, has_jumped })
        };
        for (entity, ((trail, _), wake)) in self.trails.iter_mut() {
            mark(entity, trail.emitting.into()).into_iter().for_each(|mark| wake.record(mark, trail.lifetime));
        }
        for (entity, (particles, effect, wake)) in self.particles.iter_mut() {
            let longest =
                |effect: &ParticleEffect| effect.0.iter().map(|it| it.description.lifetime.1).fold(0.0, f32::max);
            let kept = effect.as_ref().and_then(Handle::if_loaded).map_or(MAX_LIFETIME, |effect| longest(&effect));
            mark(entity, particles.share()).into_iter().for_each(|mark| wake.record(mark, kept));
        }
    }

    /// The end of an entity's wake in this frame.
    pub fn drawn_mark(&self, entity: Entity, amount: f32) -> Option<Mark> {
        let pose = self.drawn_transform(entity).filter(|pose| pose.is_finite())?;
        Some(Mark { time: self.drawn_time(), pose, amount, has_jumped: self.motions.has_jumped(entity) })
    }
}
