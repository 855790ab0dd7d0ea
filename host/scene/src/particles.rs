//! Works out the particles of an emitter at a moment. Each one's path is a formula of its number and its age.

use crate::wake::{Mark, Wake};
use glam::{Quat, Vec3, vec3};
use moonseed_assets::{EmitterDescription, EmitterShape};
use std::f32::consts::TAU;

pub struct Particle {
    pub position: Vec3,
    pub velocity: Vec3,
    pub size: f32,
    pub angle: f32,
    /// In seconds, and as a share of its life.
    pub age: f32,
    pub life: f32,
    /// Its own, for whatever else is left to chance: a direction, and a share.
    pub axis: Vec3,
    pub luck: f32,
}

/// SplitMix64.
struct Chance(u64);

impl Chance {
    fn new(seeds: [u64; 3]) -> Self {
        seeds.into_iter().fold(Self(0), |chance, seed| Self(Self(chance.0 ^ seed).bits()))
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn share(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    fn shares(&mut self) -> Vec3 {
        vec3(self.share(), self.share(), self.share())
    }

    /// Spread evenly over the cap round Y that reaches down to this height.
    fn direction(&mut self, lowest: f32) -> Vec3 {
        let (height, (sine, cosine)) = (1.0 - self.share() * (1.0 - lowest), (self.share() * TAU).sin_cos());
        let radius = (1.0 - height * height).max(0.0).sqrt();
        vec3(cosine * radius, height, sine * radius)
    }

    /// In the cube from -1 to 1.
    fn point_in(&mut self, shape: EmitterShape) -> Vec3 {
        let direction = self.direction(-1.0);
        let flat = || direction.with_y(0.0).normalize_or(Vec3::X);
        match shape {
            EmitterShape::Point => Vec3::ZERO,
            EmitterShape::Sphere => direction * self.share().cbrt(),
            EmitterShape::Shell => direction,
            EmitterShape::Box => self.shares() * 2.0 - 1.0,
            EmitterShape::Disc => flat() * self.share().sqrt(),
            EmitterShape::Ring => flat(),
        }
    }
}

/// How far a particle has come and how fast it is, under a steady pull and a drag that grows with its speed.
fn fly(emitter: &EmitterDescription, velocity: Vec3, age: f32) -> (Vec3, Vec3) {
    let EmitterDescription { acceleration, drag, wind, .. } = *emitter;
    if drag < 0.01 {
        return (velocity * age + acceleration * (age * age / 2.0), velocity + acceleration * age);
    }
    let (last, lost) = (wind + acceleration / drag, -(-drag * age).exp_m1());
    (last * age + (velocity - last) * (lost / drag), velocity.lerp(last, lost))
}

struct Source<'a> {
    emitter: &'a EmitterDescription,
    wake: &'a Wake,
    head: Mark,
    seed: u64,
}

impl Source<'_> {
    /// `name` tells it from the emitter's others. One that a script has asked for is born whatever the amount.
    fn particle(&self, born: f64, name: [u64; 2], is_asked_for: bool) -> Option<Particle> {
        let (emitter, mut chance) = (self.emitter, Chance::new([self.seed, name[0], name[1]]));
        let (age, lifetime) = ((self.head.time - born) as f32, emitter.lifetime.at(chance.share()));
        let birth = (0.0..lifetime).contains(&age).then(|| self.wake.at(born, self.head))?;
        if chance.share() >= birth.amount && !is_asked_for {
            return None;
        }
        let pose = if emitter.follows { self.head.pose } else { birth.pose };
        let place = chance.point_in(emitter.shape) * emitter.extent / 2.0;
        let axis = chance.direction(-1.0);
        let aim = emitter.direction.try_normalize().or(place.try_normalize()).unwrap_or(axis);
        let direction = Quat::from_rotation_arc(Vec3::Y, aim) * chance.direction(emitter.spread.cos());
        let (way, mut velocity) = fly(emitter, pose.matrix3 * direction * emitter.speed.at(chance.share()), age);
        let mut offset = pose.matrix3 * place + way;
        if emitter.swirl != 0.0 {
            let up = pose.matrix3.y_axis.normalize_or(Vec3::Y);
            let turn = Quat::from_axis_angle(up, emitter.swirl * age);
            offset = turn * offset;
            velocity = turn * velocity + up.cross(offset) * emitter.swirl;
        }
        let (phases, rates) = (chance.shares() * TAU, (chance.shares() + 0.5) * TAU * emitter.turbulence_rate);
        if emitter.turbulence > 0.0 {
            offset += ((phases + rates * age).map(f32::sin) - phases.map(f32::sin)) * (emitter.turbulence / 2.0);
        }
        let (life, entity_scale) = (age / lifetime, pose.matrix3.y_axis.length());
        Some(Particle {
            position: pose.transform_point3(emitter.offset) + offset,
            velocity,
            size: (emitter.size.at(life) * emitter.scale.at(chance.share()) * entity_scale).max(0.0),
            angle: emitter.angle.at(chance.share()) + emitter.spin.at(chance.share()) * age,
            age,
            life,
            axis,
            luck: chance.share(),
        })
    }
}

/// Hands `each` the living particles of an effect's emitter of this index.
pub fn for_each_particle(
    emitter: &EmitterDescription,
    index: usize,
    wake: &Wake,
    head: Mark,
    each: impl FnMut(Particle),
) {
    let source = &Source { emitter, wake, head, seed: wake.seed << 8 | index as u64 };
    let (run, longest) = (head.time - wake.started, f64::from(emitter.lifetime.1));
    // The numbers of the events that may still have a particle, of those that come at an interval from a first time on.
    let recent = move |first: f64, interval: f64, least: i64| match interval > 0.0 {
        true => {
            (((run - longest - first) / interval).ceil() as i64).max(least)
                ..((run - first) / interval).floor() as i64 + 1
        }
        false => 0..i64::from((run - longest..=run).contains(&first)),
    };
    let interval = 1.0 / f64::from(emitter.rate);
    let steady =
        if emitter.rate > 0.0 { recent(0.0, interval, if emitter.prewarm { i64::MIN } else { 0 }) } else { 0..0 };
    let steady = steady.filter_map(|at| source.particle(wake.started + at as f64 * interval, [0, at as u64], false));
    let burst = move |time: f64, name: u64, count: u32, is_asked_for| {
        (0..count).filter_map(move |at| source.particle(time, [name, at.into()], is_asked_for))
    };
    let planned = (1..).zip(&emitter.bursts).flat_map(|(number, it): (u64, _)| {
        let (first, interval) = (f64::from(it.time), f64::from(it.interval));
        let time = move |round: i64| wake.started + first + round as f64 * interval;
        recent(first, interval, 0)
            .flat_map(move |round| burst(time(round), number << 40 | round as u64, it.count, false))
    });
    let usual = emitter.bursts.iter().map(|burst| burst.count).sum();
    let asked = wake.bursts.iter().rev().take_while(|(time, _)| head.time - time < longest);
    let asked = asked.flat_map(|&(time, count)| burst(time, !time.to_bits(), count.unwrap_or(usual), true));
    steady.chain(planned).chain(asked).take(emitter.capacity()).for_each(each);
}
