//! One entity's cloth.

use super::{
    Capsule, Cloth, Fabric,
    fabric::{fill_normals, frame},
    settings::wave,
    solver::{Forces, RATE, Swarm},
};
use crate::outlines::pen;
use glam::{Affine3, Mat3, Vec3};
use moonseed_assets::Posture;
use moonseed_diagnostics::sketch::Sketch;
use std::sync::Arc;

/// Pins that move faster, in m/s, have been put somewhere else.
const FASTEST_MOVE: f32 = 60.0;
/// How many ripples there are along the cloth, and the share of the air's speed that they travel at.
const RIPPLES: (f32, f32) = (1.3, 0.5);
/// In m/s. Without it, a flag that is quite flat would stand out from its pole for ever.
const DRAUGHT: f32 = 0.1;
/// A skeleton that shrinks cloth by more has hidden it.
const VANISHED: f32 = 1e-2;

/// What cloth is in for in one tick. All is in the world.
pub struct Fitting<'a> {
    pub settings: &'a Cloth,
    /// Of the original model.
    pub posture: &'a Posture,
    pub world_from_model: Affine3,
    pub capsules: Vec<Capsule>,
    pub floor: f32,
    pub gravity: Vec3,
    pub wind: Vec3,
    pub has_jumped: bool,
    /// `None` has it keep its shape.
    pub tick_rate: Option<u32>,
}

#[derive(Clone)]
pub struct Garment {
    pub fabric: Arc<Fabric>,
    /// Relative to the model's origin, along the world's axes.
    swarm: Swarm,
    world_from_model: Affine3,
    /// Of that origin.
    velocity: Vec3,
    /// In the model's space.
    points: Vec<Vec3>,
    normals: Vec<Vec3>,
    ripple: f32,
    /// Of the derived model. It is there to be swapped with the scene's.
    pub posture: Posture,
}

impl Garment {
    pub fn new(fabric: Arc<Fabric>) -> Self {
        let (swarm, world_from_model, velocity, points, normals, ripple, posture) = Default::default();
        Self { fabric, swarm, world_from_model, velocity, points, normals, ripple, posture }
    }

    /// Has it start again from the skeleton's pose.
    pub fn reset(&mut self) {
        self.swarm.positions.clear();
    }

    pub fn estimate_bytes(&self) -> usize {
        250 * self.points.len()
    }

    /// Where its particles are in the world.
    pub fn particles(&self) -> impl Iterator<Item = Vec3> {
        self.points.iter().map(|point| self.world_from_model.transform_point3(*point))
    }

    /// Goes through one tick, and fills its posture.
    pub fn update(&mut self, fitting: &Fitting) {
        let (place, before) = (fitting.world_from_model, self.world_from_model);
        let way = place.translation - before.translation;
        let rate = fitting.tick_rate.filter(|_| !fitting.has_jumped).map(|rate| rate as f32);
        let rate = rate.filter(|rate| way.length() * rate < FASTEST_MOVE);
        match rate {
            Some(_) => self.swarm.transform(|point| point - way),
            // It goes along as it is, turned as its entity is.
            None => {
                let change = place.matrix3 * before.matrix3.inverse();
                self.swarm.transform(|point| change * point);
            }
        }
        self.swarm.begin_tick();
        let skin = |(vertex, influence): &(Vec3, moonseed_assets::Influence)| {
            let matrices = influence.joints.iter().zip(influence.weights).take_while(|(_, weight)| *weight > 0.0);
            let moved = matrices.filter_map(|(at, weight)| {
                Some(fitting.posture.matrices.get(usize::from(*at))?.transform_point3(*vertex) * weight)
            });
            place.matrix3 * moved.sum::<Vec3>()
        };
        self.swarm.targets[1].extend(self.fabric.skinning.iter().map(skin));
        self.swarm.capsules[1].extend(fitting.capsules.iter().map(|capsule| capsule.moved(-place.translation)));

        let scale = libm::cbrtf(place.matrix3.determinant().abs());
        let is_hidden = self.is_hidden(fitting.posture);
        // At no size it has no shape to go on from.
        let has_no_size = [place, before].iter().any(|it| it.matrix3.determinant().abs() < 1e-12);
        if is_hidden
            || has_no_size
            || self.swarm.positions.is_empty()
            || !self.swarm.positions.iter().sum::<Vec3>().is_finite()
        {
            self.swarm.reset();
        } else if let Some(rate) = rate {
            let velocity = way * rate;
            let unfelt = (velocity - self.velocity) * (1.0 - fitting.settings.inertia) / RATE;
            self.swarm.previous.iter_mut().for_each(|point| *point -= unfelt);
            self.velocity = velocity;
            self.simulate(fitting, scale, rate);
        }
        self.world_from_model = place;
        self.fill_posture(fitting.posture, is_hidden);
    }

    /// As when the limb that it hangs on is cut off.
    fn is_hidden(&self, posture: &Posture) -> bool {
        let pins = self.fabric.weave.knots.iter().zip(&self.fabric.skinning).filter(|(knot, _)| knot.freedom == 0.0);
        let mut matrices = pins.map(|(_, (_, influence))| usize::from(influence.joints[0]));
        let size = |posture: &Posture, at: usize| posture.matrices.get(at).map_or(0.0, |it| it.matrix3.x_axis.length());
        matrices.all(|at| size(posture, at) < VANISHED * size(&self.fabric.rest_posture, at))
    }

    fn simulate(&mut self, fitting: &Fitting, scale: f32, tick_rate: f32) {
        let (settings, fabric) = (fitting.settings, &*self.fabric);
        let wind = fitting.wind * settings.wind_scale;
        let airspeed = wind.distance(self.velocity);
        self.ripple = (self.ripple + RIPPLES.0 * RIPPLES.1 * airspeed / (fabric.length * scale * tick_rate)).fract();
        let air = fabric.weave.knots.iter().zip(&self.normals).map(|(knot, normal)| {
            let normal = (fitting.world_from_model.matrix3 * *normal).normalize_or_zero();
            let along = knot.tether.map_or(0.0, |(_, length)| length) + 0.3 * knot.rest.element_sum();
            let ripple = wave(RIPPLES.0 * along / fabric.length - self.ripple);
            (wind + normal * (ripple * (settings.flutter * airspeed * RIPPLES.1 + DRAUGHT)), normal)
        });
        let forces = Forces {
            scale,
            gravity: fitting.gravity * settings.gravity_scale,
            damping: settings.damping,
            air: &air.collect::<Vec<_>>(),
            // It grows with the speed, as in real air.
            drag: settings.drag * (0.5 + airspeed / 8.0),
            spring: 0.0,
            max_distance: settings.max_distance.unwrap_or(2.0 * fabric.length) * scale,
            bending: settings.stiffness,
            firmness: 1.0,
            floor: settings.has_floor.then_some(fitting.floor - fitting.world_from_model.translation.y + 0.01),
        };
        self.swarm.advance(&fabric.weave, &forces, tick_rate as u32);
    }

    fn fill_posture(&mut self, base: &Posture, is_hidden: bool) {
        let (fabric, to_model) = (&*self.fabric, self.world_from_model.matrix3.try_inverse().unwrap_or(Mat3::ZERO));
        self.points.clear();
        self.points.extend((0..fabric.frames.len()).map(|index| to_model * self.swarm.shown(index)));
        fill_normals(&self.points, &fabric.triangles, &mut self.normals);
        let matrices =
            fabric.frames.iter().zip(&fabric.weave.knots).enumerate().map(|(index, ((neighbour, undo), knot))| {
                let (point, size) = (self.points[index], if is_hidden { VANISHED * VANISHED } else { 1.0 });
                let matrix3 = frame(self.normals[index], self.points[usize::from(*neighbour)] - point) * *undo * size;
                Affine3 { matrix3, translation: point - matrix3 * knot.rest }
            });
        self.posture.weights.clone_from(&base.weights);
        self.posture.matrices.clone_from(&base.matrices);
        self.posture.matrices.extend(matrices.chain(std::iter::repeat_n(Affine3::IDENTITY, fabric.spare_matrices)));
    }

    /// Draws its links, its pins and its capsules for one frame.
    pub fn outline(&self, sketch: &Sketch) {
        outline(&self.fabric.weave, &self.swarm, self.world_from_model.translation, sketch);
    }
}

pub(super) fn outline(weave: &super::solver::Weave, swarm: &Swarm, origin: Vec3, sketch: &Sketch) {
    let place = |index: usize| swarm.positions.get(index).map_or(origin, |point| origin + *point);
    sketch.lines(
        weave.links.iter().map(|link| link.ends.map(|end| place(end.into()))),
        pen(Vec3::new(1.0, 0.5, 0.9), false),
    );
    let pins = weave.knots.iter().enumerate().filter(|(_, knot)| knot.freedom == 0.0).map(|(index, _)| place(index));
    sketch.lines(
        pins.flat_map(|pin| Vec3::AXES.map(|axis| [pin - axis * 0.015, pin + axis * 0.015])),
        pen(Vec3::X, true),
    );
    for Capsule { ends, radii } in swarm.capsules[1].iter().map(|capsule| capsule.moved(origin)) {
        let (pen, (x, y)) =
            (pen(Vec3::new(0.4, 1.0, 0.8), false), (ends[1] - ends[0]).normalize_or(Vec3::Y).any_orthonormal_pair());
        [0, 1].into_iter().for_each(|end| sketch.sphere(ends[end], radii[end], Default::default(), pen));
        sketch.lines([x, y, -x, -y].map(|side| [0, 1].map(|end| ends[end] + side * radii[end])), pen);
    }
}
