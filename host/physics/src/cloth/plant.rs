//! Plants: what those of one model share, and one that something has disturbed.

use super::{
    Capsule, Foliage, garment,
    solver::{Forces, RATE, Swarm, Weave},
    stems::{self, Stems},
};
use glam::{Affine3, Mat3, Quat, Vec3};
use moonseed_assets::{Bounds, Model, Palette, Posture};
use moonseed_diagnostics::sketch::Sketch;
use std::sync::Arc;

/// A plant gives, and so is pushed aside over some steps.
const FIRMNESS: f32 = 0.04;
/// As shares of its height: it has come to rest once no particle is further from its place, or faster in a second.
const STILLNESS: (f32, f32) = (0.003, 0.03);

pub struct Plant {
    /// What is drawn while it is bent.
    pub model: Arc<Model>,
    pub bounds: Bounds,
    weave: Weave,
    movers: Vec<Option<u16>>,
    rest_posture: Posture,
}

impl Plant {
    pub fn new(own: &Arc<Model>) -> Self {
        let bounds = own.bounds();
        let Stems { knots, movers, model } =
            stems::of_skeleton(own, bounds).unwrap_or_else(|| stems::made_up(own, bounds));
        let mut weave = Weave { knots, ..Weave::default() };
        weave.links = (0..).zip(&weave.knots).filter_map(|(index, knot)| weave.link([knot.stem?, index])).collect();
        weave.outwards = (0..).zip(&weave.knots).filter(|it| it.1.freedom > 0.0).map(|it| (it.0, Vec::new())).collect();
        let mut rest_posture = Palette::of(own).at_rest(own);
        rest_posture.matrices.resize(movers.len(), Affine3::IDENTITY);
        Self { model: model.map_or_else(|| own.clone(), Arc::new), bounds, weave, movers, rest_posture }
    }
}

#[derive(Clone)]
pub struct Stirred {
    pub plant: Arc<Plant>,
    /// Relative to its origin, along the world's axes.
    swarm: Swarm,
    origin: Vec3,
    /// What is near it in this tick, in the world.
    pub pushers: Vec<Capsule>,
    /// How far it is from its rest, in metres.
    pub bend: f32,
    pub is_still: bool,
    /// It is there to be swapped with the scene's.
    pub posture: Posture,
}

impl Stirred {
    pub fn new(plant: Arc<Plant>) -> Self {
        let (swarm, origin, pushers, bend, posture) = Default::default();
        Self { plant, swarm, origin, pushers, bend, is_still: false, posture }
    }

    /// Goes through one tick, and fills its posture.
    pub fn update(&mut self, settings: &Foliage, world_from_model: Affine3, tick_rate: u32) {
        let (weave, linear) = (&self.plant.weave, world_from_model.matrix3);
        self.origin = world_from_model.translation;
        self.swarm.begin_tick();
        self.swarm.targets[1].extend(weave.knots.iter().map(|knot| linear * knot.rest));
        // Which of the last tick's is which is not known.
        self.swarm.capsules[0].clear();
        self.swarm.capsules[1].extend(self.pushers.iter().map(|pusher| pusher.moved(-self.origin)));
        if self.swarm.positions.is_empty() {
            self.swarm.reset();
        }
        let (scale, &Foliage { stiffness: spring, damping, give }) = (linear.y_axis.length(), settings);
        let forces =
            Forces { scale, damping, spring, max_distance: give * scale, firmness: FIRMNESS, ..Forces::default() };
        self.swarm.advance(weave, &forces, tick_rate);

        let furthest =
            |from: &[Vec3]| from.iter().zip(&self.swarm.positions).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
        let height = self.plant.bounds.size().y * scale;
        self.bend = furthest(&self.swarm.targets[1]);
        let is_moving =
            self.bend > STILLNESS.0 * height || furthest(&self.swarm.previous) * RATE > STILLNESS.1 * height;
        self.is_still = !is_moving && self.pushers.is_empty();
        self.pushers.clear();
        self.fill_posture(linear.try_inverse().unwrap_or(Mat3::ZERO));
    }

    /// Each bone points at the particles that grow from it, and keeps its length.
    fn fill_posture(&mut self, to_model: Mat3) {
        let (knots, rest) = (&self.plant.weave.knots, &self.plant.rest_posture);
        let mut directions = vec![[Vec3::ZERO; 2]; knots.len()];
        for (index, stem) in knots.iter().enumerate().filter_map(|(index, knot)| Some((index, usize::from(knot.stem?))))
        {
            directions[stem][0] += knots[index].rest - knots[stem].rest;
            directions[stem][1] += to_model * (self.swarm.shown(index) - self.swarm.shown(stem));
        }
        let mut changes: Vec<Affine3> = Vec::with_capacity(knots.len());
        for (knot, [from, to]) in knots.iter().zip(directions) {
            let below = knot.stem.map_or(Affine3::IDENTITY, |stem| changes[usize::from(stem)]);
            let turn = from.try_normalize().zip(to.try_normalize()).map(|(from, to)| Quat::from_rotation_arc(from, to));
            let matrix3 = turn.map_or(below.matrix3, Mat3::from_quat);
            changes.push(Affine3 { matrix3, translation: below.transform_point3(knot.rest) - matrix3 * knot.rest });
        }
        let moved = rest.matrices.iter().zip(&self.plant.movers).map(|(matrix, mover)| {
            mover.map(|knot| changes[usize::from(knot)] * *matrix).filter(Affine3::is_finite).unwrap_or(*matrix)
        });
        self.posture.matrices.clear();
        self.posture.matrices.extend(moved);
        self.posture.weights.clone_from(&rest.weights);
    }

    /// Draws its stems, and what pushes them, for one frame.
    pub fn outline(&self, sketch: &Sketch) {
        garment::outline(&self.plant.weave, &self.swarm, self.origin, sketch);
    }
}
