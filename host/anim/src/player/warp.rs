//! Motion warping. Each step looks at where the rest of the clip would end from where the character really is, and takes
//! on its share of the difference. So the goal may move, and whatever a wall or a blend has cost is made up for.

use super::{
    run::Memory,
    step::{Outcome, Step},
};
use crate::{
    Motion,
    motion::{shortest, turned, yaw_between},
};
use glam::Vec3;
use moonseed_assets::graph::{Gate, Warp};

/// A point that is nearer gives no direction, and a way that is shorter no pace. In the model's metres.
const NEAR: f32 = 0.01;

/// What is left of the event, from the start of a step.
#[derive(Default)]
struct Window {
    motion: Motion,
    /// As seen from its end.
    locator: Motion,
    /// The step's share of its time and of its way.
    time_share: f32,
    way_share: f32,
}

impl Step<'_> {
    fn window(&self, event: &str, locator: Option<&str>) -> Option<Window> {
        let sightings = self.scratch.sightings[self.first_sighting..].iter();
        let sightings =
            sightings.filter(|it| it.event().name == event && it.event().duration > 0.0 && it.step[1] > it.step[0]);
        let (sum, mut window) = (sightings.clone().map(|it| it.weight).sum::<f32>(), Window::default());
        for it in sightings {
            let (clip, weight, [before, after]) = (&it.clip, it.weight / sum, it.step);
            let lap_start = it.start - it.event().time;
            let end = (it.start + it.event().duration).min(lap_start + clip.duration());
            let (from, to) = (before.max(it.start).min(end), if it.is_inside { after.min(end) } else { end });
            let time_share = if end > to { ((to - from) / (end - from)) as f32 } else { 1.0 };
            let way = clip.travel(from, end).1;
            let place = clip.locators.iter().find(|(name, _)| Some(name.as_str()) == locator);
            window.motion = window.motion + clip.travel(before, end).0 * weight;
            window.locator = window.locator
                + place.map_or(Motion::default(), |it| clip.place_at(end - lap_start).0.to(it.1)) * weight;
            window.time_share += time_share * weight;
            window.way_share += if way > NEAR { clip.travel(from, to).1 / way } else { time_share } * weight;
        }
        (sum > 0.0).then_some(window)
    }

    pub fn warp(&self, warp: &Warp, gate: &Gate, memory: &mut Memory, outcome: Outcome) -> Outcome {
        let (strength, to_model) = (self.number(gate.weight).clamp(0.0, 1.0), self.world_from_model.inverse());
        let window = gate.event.as_ref().and_then(|event| self.window(event, warp.locator.as_deref()));
        let Some(window) = window.filter(|_| strength > 0.0 && to_model.is_finite()) else {
            memory.spent = if self.seconds > 0.0 { 0.0 } else { memory.spent };
            return outcome;
        };
        let point = |variable: Option<usize>| variable.map(|it| to_model.transform_point3(self.variables[it]));
        let (position, is_long) = (point(warp.position), |way: &Vec3| way.with_y(0.0).length() > NEAR);
        let direction = warp.direction.map(|it| to_model.transform_vector3(self.variables[it].normalize_or_zero()));
        let direction = direction.map(|it| (it.normalize_or_zero(), window.locator.yaw));
        // From where it will stand; or, if that is the point itself, from where it stands.
        let towards = point(warp.towards).and_then(|point| {
            let ways = [point - position.unwrap_or(window.motion.position), point];
            ways.into_iter().find(is_long).map(|way| (way, 0.0))
        });
        let facing = direction.or(towards).filter(|(way, _)| is_long(way));
        let yaw_error =
            facing.map_or(0.0, |(way, own)| shortest(yaw_between(self.binding.forward, way) - own - window.motion.yaw));
        let ends_at = window.motion.position + turned(window.locator.position, window.motion.yaw + yaw_error);
        let error = position.map_or(Vec3::ZERO, |position| position - ends_at);
        let error = if warp.is_vertical { error } else { error.with_y(0.0) };

        let metres = self.world_from_model.transform_vector3(error).length();
        let allowed = metres.min(warp.limit - memory.spent).max(0.0) * window.way_share * strength;
        memory.spent += allowed;
        // It turns no later than it moves, or what is left of its way would lead elsewhere than it has reckoned.
        let yaw = yaw_error * window.time_share.max(window.way_share) * strength;
        let added = Motion { position: if metres > 0.0 { error * (allowed / metres) } else { Vec3::ZERO }, yaw };
        Outcome { motion: outcome.motion + added, is_warped: true, ..outcome }
    }
}
