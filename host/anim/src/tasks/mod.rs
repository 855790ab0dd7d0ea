//! What a graph leaves to be done to poses. Each task works on a stack of them.

mod feet;
mod limb;
mod look;

pub(crate) use feet::{FootOrder, Stance};
pub(crate) use limb::Limb;
pub(crate) use look::look_at;

use crate::{Clip, pose::Mask};
use glam::{Affine3, Quat, Vec3};
use moonseed_assets::graph::{Feet, LookAt};
use moonseed_base::Reflect;
use std::sync::Arc;

/// A node of a run.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub run: u32,
    pub node: usize,
}

/// Points are in world space, since the character is yet to be moved.
#[derive(Clone)]
pub(crate) enum Task {
    /// These four each push a pose: the model's own; one that covers nothing; a clip's; and a layer's cached one.
    Rest,
    Nothing,
    Sample(Arc<Clip>, f32),
    Recall(usize),
    /// Copies the top pose for a layer, in case its blend is interrupted.
    Keep(usize),
    /// These four each make one pose of the top two.
    Blend(f32),
    LayOver(f32),
    Subtract,
    Add(f32),
    /// The rest change the top pose.
    Mask(Arc<Mask>),
    LookAt {
        look: Arc<LookAt>,
        target: Vec3,
        weight: f32,
    },
    Reach {
        joints: [usize; 3],
        target: Vec3,
        pole: Option<Vec3>,
        weight: f32,
    },
    Feet {
        feet: Arc<Feet>,
        levels: [f32; Feet::MAX],
        weight: f32,
        memory: Address,
    },
}

/// The ground below a point.
#[derive(Clone, Copy)]
pub struct Footing {
    pub height: f32,
    pub normal: Vec3,
    pub support: Option<Support>,
}

/// Something that is stood on, and that may move.
#[derive(Reflect, Clone, Copy, PartialEq)]
pub struct Support {
    /// Tells it from others.
    pub id: f64,
    /// In world space.
    pub position: Vec3,
    /// Likewise.
    pub rotation: Quat,
}

impl Support {
    /// How far it has carried a point since it was as `before`.
    fn carriage(&self, before: &Self, point: Vec3) -> Vec3 {
        let has_moved = self.id == before.id && self != before;
        let moved = self.position + self.rotation * (before.rotation.inverse() * (point - before.position));
        if has_moved { moved - point } else { Vec3::ZERO }
    }
}

/// The world round a character, once that has moved.
pub struct Setting<'a> {
    pub world_from_model: Affine3,
    /// How much of the cosmetic tasks is shown, from 0 to 1.
    pub detail: f32,
    /// Looks down from a point, for some metres.
    pub ground: &'a dyn Fn(Vec3, f32) -> Option<Footing>,
}

impl Setting<'_> {
    pub(crate) fn to_model(&self, point: Vec3) -> Vec3 {
        self.world_from_model.inverse().transform_point3(point)
    }
}

/// The shortest turn from one direction to another, or none if either has no length.
fn arc(from: Vec3, to: Vec3) -> Quat {
    let (Some(from), Some(to)) = (from.try_normalize(), to.try_normalize()) else { return Quat::IDENTITY };
    let halfway = (from + to).try_normalize().filter(|_| from.dot(to) > -0.999_999);
    let halfway = halfway.unwrap_or_else(|| from.any_orthonormal_vector());
    Quat::from_vec4(from.cross(halfway).extend(from.dot(halfway))).normalize()
}

/// A share of a turn.
fn partly(turn: Quat, share: f32) -> Quat {
    let angle = 2.0 * libm::atan2f(turn.xyz().length(), turn.w);
    turn.xyz().try_normalize().map_or(Quat::IDENTITY, |axis| crate::motion::about(axis, angle * share))
}
