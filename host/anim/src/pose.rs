//! Joints in their parents' spaces, four at a time, and the ways to mix two poses. Nothing here fuses a multiplication
//! with an addition or estimates a root, as those differ between processors.

use glam::{Affine3, Quat, Vec3};
use std::ops::Range;
use wide::f32x4;

pub(crate) const POSITION: Range<usize> = 0..3;
pub(crate) const ROTATION: Range<usize> = 3..7;
pub(crate) const SCALE: Range<usize> = 7..10;
/// How far a joint hides the layers below, from 0 to 1.
pub(crate) const COVER: usize = 10;
const LINEAR_ROWS: [usize; 6] = [0, 1, 2, 7, 8, 9];

/// Each row has one number of four joints.
pub(crate) type Quad = [f32x4; 11];
type Turns = [f32x4; 4];
/// A weight for each joint.
pub(crate) type Mask = Vec<f32x4>;

#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Joint {
    pub(crate) const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    pub(crate) fn matrix(&self) -> Affine3 {
        Affine3::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Pose(pub Vec<Quad>);

#[inline(always)]
fn turns_of(quad: &Quad) -> Turns {
    [quad[3], quad[4], quad[5], quad[6]]
}

#[inline(always)]
fn dot(a: Turns, b: Turns) -> f32x4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

#[inline(always)]
pub(crate) fn normalised(turns: Turns) -> Turns {
    let factor = f32x4::ONE / dot(turns, turns).sqrt();
    [turns[0] * factor, turns[1] * factor, turns[2] * factor, turns[3] * factor]
}

/// The short way round.
#[inline(always)]
fn between(from: Turns, to: Turns, share: f32x4) -> Turns {
    let (rest, signed) = (f32x4::ONE - share, share.flipsign(dot(from, to)));
    normalised(std::array::from_fn(|part| from[part] * rest + to[part] * signed))
}

#[inline(always)]
fn product([ax, ay, az, aw]: Turns, [bx, by, bz, bw]: Turns) -> Turns {
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}

#[inline(always)]
fn mix(quad: &mut Quad, other: &Quad, share: f32x4) {
    for row in LINEAR_ROWS {
        quad[row] += (other[row] - quad[row]) * share;
    }
    let turns = between(turns_of(quad), turns_of(other), share);
    quad[ROTATION].copy_from_slice(&turns);
}

impl Pose {
    pub fn of(joints: &[Joint]) -> Self {
        let mut pose = Self(vec![[f32x4::ONE; 11]; joints.len().div_ceil(4)]);
        (0..pose.0.len() * 4).for_each(|index| pose.set(index, joints.get(index).unwrap_or(&Joint::IDENTITY)));
        pose
    }

    /// Keeps its memory.
    pub fn copy(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    pub fn number(&self, joint: usize, row: usize) -> f32 {
        self.0[joint / 4][row].as_array()[joint % 4]
    }

    pub fn write(&mut self, joint: usize, first_row: usize, numbers: &[f32]) {
        let rows = self.0[joint / 4][first_row..].iter_mut();
        rows.zip(numbers).for_each(|(row, number)| row.as_mut_array()[joint % 4] = *number);
    }

    pub fn get(&self, joint: usize) -> Joint {
        let numbers: [f32; COVER] = std::array::from_fn(|row| self.number(joint, row));
        let (position, scale) = (Vec3::from_slice(&numbers[POSITION]), Vec3::from_slice(&numbers[SCALE]));
        Joint { position, rotation: Quat::from_slice(&numbers[ROTATION]), scale }
    }

    pub fn set(&mut self, index: usize, joint: &Joint) {
        self.write(index, POSITION.start, &joint.position.to_array());
        self.write(index, ROTATION.start, &joint.rotation.to_array());
        self.write(index, SCALE.start, &joint.scale.to_array());
    }

    pub fn uncover(&mut self) {
        self.0.iter_mut().for_each(|quad| quad[COVER] = f32x4::ZERO);
    }

    pub fn mask(&mut self, mask: &Mask) {
        self.0.iter_mut().zip(mask).for_each(|(quad, weights)| quad[COVER] *= *weights);
    }

    /// Goes a share of the way to another. A joint counts as far as it covers, so masks blend as their poses do.
    pub fn blend(&mut self, other: &Self, share: f32) {
        let (rest, share) = (f32x4::splat(1.0 - share), f32x4::splat(share));
        for (quad, other) in self.0.iter_mut().zip(&other.0) {
            let theirs = other[COVER] * share;
            quad[COVER] = quad[COVER] * rest + theirs;
            mix(quad, other, theirs / quad[COVER].fast_max(f32x4::splat(1e-12)));
        }
    }

    pub fn lay_over(&mut self, top: &Self, weight: f32) {
        self.0.iter_mut().zip(&top.0).for_each(|(quad, top)| mix(quad, top, top[COVER] * weight));
    }

    /// Leaves how it differs from another.
    pub fn subtract(&mut self, reference: &Self) {
        for (quad, reference) in self.0.iter_mut().zip(&reference.0) {
            LINEAR_ROWS.into_iter().for_each(|row| quad[row] -= reference[row]);
            let [x, y, z, w] = turns_of(reference);
            let turns = product([-x, -y, -z, w], turns_of(quad));
            quad[ROTATION].copy_from_slice(&turns);
        }
    }

    pub fn add(&mut self, difference: &Self, weight: f32) {
        for (quad, difference) in self.0.iter_mut().zip(&difference.0) {
            let share = difference[COVER] * weight;
            LINEAR_ROWS.into_iter().for_each(|row| quad[row] += difference[row] * share);
            let none = [f32x4::ZERO, f32x4::ZERO, f32x4::ZERO, f32x4::ONE];
            let turns = product(turns_of(quad), between(none, turns_of(difference), share));
            quad[ROTATION].copy_from_slice(&turns);
        }
    }
}
