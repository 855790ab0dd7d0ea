//! Where drawn things were at the last two ticks, and in between.

use glam::{Affine3, Mat3, Quat, Vec3};
use moonseed_base::{Entity, EntityMap};

#[derive(Clone)]
struct Motion {
    previous: Affine3,
    current: Affine3,
    state: State,
}

#[derive(Clone, PartialEq)]
enum State {
    Still,
    Moving,
    /// It appeared or was teleported in this tick, so it came from nowhere.
    Jumped,
}

#[derive(Clone, Default)]
pub(crate) struct Motions {
    all: EntityMap<Motion>,
    /// Those that are not still.
    moving: Vec<Entity>,
}

impl Motions {
    pub fn track(&mut self, entity: Entity, transform: Affine3) {
        if !self.all.contains(entity) {
            self.all.insert(entity, Motion { previous: transform, current: transform, state: State::Jumped });
            self.moving.push(entity);
        }
    }

    pub fn untrack(&mut self, entity: Entity) {
        self.all.remove(entity);
    }

    #[inline]
    pub fn place(&mut self, entity: Entity, transform: Affine3, teleport: bool) {
        let Some(motion) = self.all.get_mut(entity) else { return };
        if motion.state == State::Still {
            if motion.current == transform {
                return;
            }
            motion.state = State::Moving;
            self.moving.push(entity);
        }
        if teleport {
            motion.state = State::Jumped;
        }
        motion.current = transform;
    }

    pub fn settle(&mut self, mut settled: impl FnMut(Entity)) {
        for entity in self.moving.drain(..) {
            let Some(motion) = self.all.get_mut(entity) else { continue };
            (motion.previous, motion.state) = (motion.current, State::Still);
            settled(entity);
        }
    }

    pub fn moving(&self) -> impl Iterator<Item = Entity> {
        self.moving.iter().copied()
    }

    pub fn has_jumped(&self, entity: Entity) -> bool {
        self.all.get(entity).is_some_and(|motion| motion.state == State::Jumped)
    }

    pub fn at(&self, entity: Entity, blend: f32) -> Option<Affine3> {
        let motion = self.all.get(entity)?;
        let is_between = motion.state == State::Moving && blend < 1.0;
        Some(if is_between { interpolate(&motion.previous, &motion.current, blend) } else { motion.current })
    }
}

/// The turn in a transform that may also scale, mirror, shear or flatten.
pub fn rotation_of(transform: &Affine3) -> Quat {
    let z = transform.matrix3.z_axis.normalize_or(Vec3::Z);
    let x = transform.matrix3.y_axis.cross(z).normalize_or(z.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize()
}

/// Turns along the arc, since blending matrices would shrink what spins fast, and blends the rest linearly.
fn interpolate(from: &Affine3, to: &Affine3, blend: f32) -> Affine3 {
    let translation = from.translation.lerp(to.translation, blend);
    if from.matrix3 == to.matrix3 {
        return Affine3 { matrix3: to.matrix3, translation };
    }
    let (from_turn, to_turn) = (rotation_of(from), rotation_of(to));
    let rest = |transform: &Affine3, turn: Quat| Mat3::from_quat(turn.inverse()) * transform.matrix3;
    let stretch = rest(from, from_turn) * (1.0 - blend) + rest(to, to_turn) * blend;
    Affine3 { matrix3: Mat3::from_quat(from_turn.slerp(to_turn, blend)) * stretch, translation }
}
