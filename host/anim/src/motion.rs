//! Root motion.

use glam::{Quat, Vec3};
use moonseed_base::Reflect;
use std::{
    f32::consts::{PI, TAU},
    ops::{Add, Mul},
};

/// A move and a turn, in the model's space as it stood before them.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// The move.
    pub position: Vec3,
    /// The turn about Y, counting whole turns.
    pub yaw: f32,
}

pub(crate) fn turned(vector: Vec3, yaw: f32) -> Vec3 {
    if yaw == 0.0 {
        return vector;
    }
    let (sine, cosine) = libm::sincosf(yaw);
    Vec3::new(cosine * vector.x + sine * vector.z, vector.y, cosine * vector.z - sine * vector.x)
}

/// The turn about Y from one direction to another.
pub(crate) fn yaw_between(from: Vec3, to: Vec3) -> f32 {
    libm::atan2f(from.z * to.x - from.x * to.z, from.x * to.x + from.z * to.z)
}

pub(crate) fn shortest(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

pub(crate) fn about(axis: Vec3, angle: f32) -> Quat {
    let (sine, cosine) = libm::sincosf(angle / 2.0);
    Quat::from_vec4((axis * sine).extend(cosine))
}

/// The share of the way that a value goes in a step, if it takes about `lag` seconds to follow.
pub(crate) fn easing(seconds: f32, lag: f32) -> f32 {
    if lag > 0.0 { seconds / (seconds + lag) } else { 1.0 }
}

/// Moves a weight at a pace that would take `fade` seconds from 0 to 1.
pub(crate) fn approach(from: f32, to: f32, seconds: f32, fade: f32) -> f32 {
    if (to - from).abs() * fade <= seconds { to } else { from + (seconds / fade).copysign(to - from) }
}

impl Motion {
    pub(crate) fn then(self, next: Self) -> Self {
        Self { position: self.position + turned(next.position, self.yaw), yaw: self.yaw + next.yaw }
    }

    /// What leads on from this to `other`.
    pub(crate) fn to(self, other: Self) -> Self {
        Self { position: turned(other.position - self.position, -self.yaw), yaw: other.yaw - self.yaw }
    }

    pub fn rotation(self) -> Quat {
        about(Vec3::Y, self.yaw)
    }
}

impl Add for Motion {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { position: self.position + other.position, yaw: self.yaw + other.yaw }
    }
}

impl Mul<f32> for Motion {
    type Output = Self;

    fn mul(self, weight: f32) -> Self {
        Self { position: self.position * weight, yaw: self.yaw * weight }
    }
}
