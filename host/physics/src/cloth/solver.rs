//! Verlet particles, at a rate of their own. A tick gives where they belong and what they must avoid, and each step in it
//! takes those from between the last tick's and this one's.

use glam::Vec3;

pub(super) const RATE: f32 = 240.0;
/// Tethers keep cloth at its length, but not each link at its own. Beyond this, a link drags its outer end along.
const MAX_STRETCH: f32 = 1.02;
/// The share of its drag that cloth has edge on.
const SKIN_DRAG: f32 = 0.35;

/// Its radius goes evenly from one end to the other. With both ends in one place it is a sphere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capsule {
    pub ends: [Vec3; 2],
    pub radii: [f32; 2],
}

impl Capsule {
    pub fn moved(self, by: Vec3) -> Self {
        Self { ends: self.ends.map(|end| end + by), ..self }
    }

    /// The least and the most corner.
    pub fn bounds(&self) -> [Vec3; 2] {
        let radius = self.radii[0].max(self.radii[1]);
        [self.ends[0].min(self.ends[1]) - radius, self.ends[0].max(self.ends[1]) + radius]
    }
}

/// A capsule, ready to be asked about many points.
struct Obstacle {
    start: Vec3,
    /// A unit vector, or zero.
    axis: Vec3,
    length: f32,
    radius: f32,
    /// How much wider it gets in a metre, and how far along the axis a point's nearest sphere lies for each metre from it.
    taper: f32,
    shift: f32,
    widest: f32,
}

impl Obstacle {
    fn between(from: &Capsule, to: &Capsule, share: f32) -> Self {
        let [start, end] = [0, 1].map(|end| from.ends[end].lerp(to.ends[end], share));
        let ((axis, length), widest) = ((end - start).normalize_and_length(), to.radii[0].max(to.radii[1]));
        let taper = (to.radii[1] - to.radii[0]) / length;
        match taper.abs() < 0.99 {
            true => Self {
                start,
                axis,
                length,
                radius: to.radii[0],
                taper,
                shift: taper / (1.0 - taper * taper).sqrt(),
                widest,
            },
            // One end swallows the other.
            false => {
                let start = if to.radii[1] > to.radii[0] { end } else { start };
                Self { start, axis: Vec3::ZERO, length: 0.0, radius: widest, taper: 0.0, shift: 0.0, widest }
            }
        }
    }

    /// The shortest way out for a ball, if it is inside.
    #[inline]
    fn way_out(&self, point: Vec3, thickness: f32) -> Option<Vec3> {
        let offset = point - self.start;
        let along = offset.dot(self.axis);
        let aside = offset.length_squared() - along * along;
        let beyond = along - along.max(0.0).min(self.length);
        if aside + beyond * beyond >= (self.widest + thickness) * (self.widest + thickness) {
            return None;
        }
        let along = (along + self.shift * aside.max(0.0).sqrt()).max(0.0).min(self.length);
        let (outwards, distance) = (offset - self.axis * along).normalize_and_length();
        let depth = self.radius + self.taper * along + thickness - distance;
        (depth > 0.0).then_some(outwards * depth)
    }
}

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

#[inline]
fn relax(links: &[Link], positions: &mut [Vec3], scale: f32, stiffness: f32) {
    for &Link { ends, length, shares } in links {
        let [a, b] = ends.map(usize::from);
        let (offset, wanted) = (positions[b] - positions[a], length * length * scale * scale);
        // Near the right length this is the exact share, without a root.
        let correction =
            offset * (stiffness * (offset.length_squared() - wanted) / (offset.length_squared() + wanted + 1e-12));
        positions[a] += correction * shares[0];
        positions[b] -= correction * shares[1];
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
        let (steps, mut obstacles) = (RATE / tick_rate as f32, Vec::with_capacity(self.capsules[1].len()));
        self.owed += steps;
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            let (share, [before, now]) = (1.0 - self.owed / steps, &self.capsules);
            obstacles.clear();
            obstacles.extend(
                now.iter().enumerate().map(|(at, it)| Obstacle::between(before.get(at).unwrap_or(it), it, share)),
            );
            self.integrate(weave, forces, share, steps);
            relax(&weave.bends, &mut self.positions, forces.scale, forces.bending);
            relax(&weave.links, &mut self.positions, forces.scale, 1.0);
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
    fn confine(&mut self, weave: &Weave, forces: &Forces, obstacles: &[Obstacle]) {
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
                for obstacle in obstacles {
                    position += obstacle.way_out(position, thickness).map_or(Vec3::ZERO, |way| way * forces.firmness);
                }
                if start.distance_squared(position) < 1e-8 {
                    break;
                }
            }
            self.positions[index] = position;
        }
    }
}
