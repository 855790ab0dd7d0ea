//! Verlet particles, at a rate of their own. A tick gives where they belong and what they must avoid, and each step in it
//! takes those from between the last tick's and this one's.

use super::capsules::{Capsule, Obstacles};
use glam::Vec3;
use wide::f32x4;

pub(super) const RATE: f32 = 240.0;
/// Tethers keep cloth at its length, but not each link at its own. Beyond this, a link drags its outer end along.
const MAX_STRETCH: f32 = 1.02;
/// The share of its drag that cloth has edge on.
const SKIN_DRAG: f32 = 0.35;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub ends: [u16; 2],
    pub length: f32,
    /// Of a correction, for each end.
    shares: [f32; 2],
}

/// What is constant of one particle.
#[derive(Clone, Copy, Default)]
pub(super) struct Knot {
    /// Where it is in the model's rest pose.
    pub rest: Vec3,
    /// Multiplies how far it may get from its target. At 0 it is pinned.
    pub freedom: f32,
    /// The nearest pinned one, and how far that is through the links.
    pub tether: Option<(u16, f32)>,
    /// In a plant, the one that it grows from.
    pub stem: Option<u16>,
    pub thickness: f32,
}

#[derive(Default)]
pub(super) struct Weave {
    pub knots: Vec<Knot>,
    pub links: Vec<Link>,
    /// Across each edge that two triangles share.
    pub bends: Vec<Link>,
    /// The knots that are not pinned, from the pins outwards, each with its links that lead towards the pins.
    pub outwards: Vec<(u16, Vec<(u16, f32)>)>,
}

impl Weave {
    /// `None` between two that are pinned.
    pub fn link(&self, ends: [u16; 2]) -> Option<Link> {
        let [a, b] = ends.map(|end| self.knots[usize::from(end)]);
        let [first, second] = [a, b].map(|knot| f32::from(knot.freedom > 0.0));
        let shares = [first, second].map(|share| share / (first + second));
        (first + second > 0.0).then(|| Link { ends, length: a.rest.distance(b.rest), shares })
    }
}

/// All that acts on particles in one tick. Rates are in 1/s.
#[derive(Default)]
pub(super) struct Forces<'a> {
    /// Multiplies all lengths of the weave.
    pub scale: f32,
    pub gravity: Vec3,
    /// Towards the velocity of a particle's target.
    pub damping: f32,
    /// For each particle, or for none: the air's velocity there, and the normal. Drag is mostly along that.
    pub air: &'a [(Vec3, Vec3)],
    pub drag: f32,
    /// How hard a particle is pulled to where it belongs on its stem, in 1/s².
    pub spring: f32,
    pub max_distance: f32,
    pub bending: f32,
    /// The share of its way out of a capsule that a particle goes in one step.
    pub firmness: f32,
    pub floor: Option<f32>,
}

/// A pair is of the last tick and of this one. All is relative to some point near by, as a step's fall is too small to add
/// to a place far from the origin.
#[derive(Clone, Default)]
pub(super) struct Swarm {
    pub positions: Vec<Vec3>,
    /// A step ago.
    pub previous: Vec<Vec3>,
    pub targets: [Vec<Vec3>; 2],
    pub capsules: [Vec<Capsule>; 2],
    /// How far the tick's end is ahead of the last step, in steps.
    owed: f32,
}

/// Each position has a fourth part of zero, so that it is one value to the processor.
fn relax(links: &[Link], positions: &mut [f32x4], scale: f32, stiffness: f32) {
    for &Link { ends, length, shares } in links {
        let [a, b] = ends.map(usize::from);
        let (from, to) = (positions[a], positions[b]);
        let offset = to - from;
        let (squared, wanted) = ((offset * offset).reduce_add(), length * length * scale * scale);
        // Near the right length this is the exact share, without a root.
        let correction = offset * (stiffness * (squared - wanted) / (squared + wanted + 1e-12));
        (positions[a], positions[b]) = (from + correction * shares[0], to - correction * shares[1]);
    }
}

#[inline]
fn within(point: Vec3, centre: Vec3, radius: f32) -> Vec3 {
    let (offset, squared) = (point - centre, point.distance_squared(centre));
    if squared > radius * radius { centre + offset * (radius / squared.sqrt()) } else { point }
}

impl Swarm {
    /// Puts each particle at rest on this tick's target.
    pub fn reset(&mut self) {
        let [before, now] = &mut self.targets;
        [before, &mut self.positions, &mut self.previous].into_iter().for_each(|list| list.clone_from(now));
    }

    /// Takes all that it remembers into another frame.
    pub fn transform(&mut self, change: impl Fn(Vec3) -> Vec3) {
        let points = self.positions.iter_mut().chain(&mut self.previous).chain(&mut self.targets[1]);
        points.chain(self.capsules[1].iter_mut().flat_map(|it| &mut it.ends)).for_each(|point| *point = change(*point));
    }

    /// Makes this tick's targets and capsules the last one's, and empties their places.
    pub fn begin_tick(&mut self) {
        self.targets.swap(0, 1);
        self.capsules.swap(0, 1);
        self.targets[1].clear();
        self.capsules[1].clear();
    }

    /// Where a particle is at the very end of the tick.
    pub fn shown(&self, index: usize) -> Vec3 {
        self.positions[index] + (self.positions[index] - self.previous[index]) * self.owed
    }

    pub fn advance(&mut self, weave: &Weave, forces: &Forces, tick_rate: u32) {
        let (steps, mut obstacles, mut padded) = (RATE / tick_rate as f32, Obstacles::default(), Vec::new());
        self.owed += steps;
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            let share = 1.0 - self.owed / steps;
            obstacles.place(&self.capsules, share);
            self.integrate(weave, forces, share, steps);
            padded.clear();
            padded.extend(self.positions.iter().map(|it| f32x4::from_array(it.extend(0.0).into())));
            relax(&weave.bends, &mut padded, forces.scale, forces.bending);
            relax(&weave.links, &mut padded, forces.scale, 1.0);
            self.positions.iter_mut().zip(&padded).for_each(|(it, padded)| *it = Vec3::from_slice(padded.as_array()));
            self.confine(weave, forces, &obstacles);
        }
    }

    fn integrate(&mut self, weave: &Weave, forces: &Forces, share: f32, steps: f32) {
        let (fall, spring) = (forces.gravity / (RATE * RATE), forces.spring / (RATE * RATE));
        let [damping, drag] = [forces.damping, forces.drag].map(|rate| (rate / RATE).min(0.5));
        let [before, now] = &self.targets;
        for (index, knot) in weave.knots.iter().enumerate() {
            let (position, travel) = (self.positions[index], now[index] - before[index]);
            let mut step = position - std::mem::replace(&mut self.previous[index], position);
            step += fall + (travel / steps - step) * damping;
            if let Some(&(wind, normal)) = forces.air.get(index) {
                let slip = (wind / RATE - step) * drag;
                step += slip * SKIN_DRAG + normal * normal.dot(slip);
            }
            if let Some(stem) = knot.stem.map(usize::from) {
                let pull = (self.previous[stem] + now[index] - now[stem] - position) * spring;
                step += pull;
                // Were it to go one way, each particle would whip the next up, and the plant would never stop.
                self.positions[stem] -= pull * f32::from(weave.knots[stem].freedom > 0.0);
            }
            self.positions[index] =
                within(position + step, before[index] + travel * share, knot.freedom * forces.max_distance);
        }
    }

    /// Capsules have the last word, as cloth in a leg shows more than cloth that is a little long.
    fn confine(&mut self, weave: &Weave, forces: &Forces, obstacles: &Obstacles) {
        for (index, inner) in weave.outwards.iter().map(|(index, inner)| (usize::from(*index), inner)) {
            let knot = &weave.knots[index];
            let (mut position, thickness) = (self.positions[index], knot.thickness * forces.scale);
            if let Some((pin, length)) = knot.tether {
                position = within(position, self.positions[usize::from(pin)], length * forces.scale);
            }
            for &(other, length) in inner {
                position = within(position, self.positions[usize::from(other)], length * forces.scale * MAX_STRETCH);
            }
            if let Some(floor) = forces.floor.filter(|floor| position.y < *floor) {
                // It drags, or it would slide as on ice.
                position = position.lerp(self.previous[index], 0.1).with_y(floor);
            }
            // The way out of one may lead into another.
            for _ in 0..if forces.firmness < 1.0 { 1 } else { 4 } {
                let start = position;
                position = obstacles.push_out(position, thickness, forces.firmness);
                if start.distance_squared(position) < 1e-8 {
                    break;
                }
            }
            self.positions[index] = position;
        }
    }
}
