//! Turns a chain of joints until the last one faces a point.

use super::{arc, partly};
use crate::{Binding, pose::Pose};
use glam::Vec3;
use moonseed_assets::graph::LookAt;
use std::f32::consts::PI;

/// Within this of straight behind, it lets go. Otherwise it would snap from one shoulder to the other.
const BLIND_ANGLE: f32 = 0.7;

pub(crate) fn look_at(binding: &Binding, pose: &mut Pose, look: &LookAt, target: Vec3, weight: f32) {
    let (skeleton, eye) = (&binding.skeleton, binding.joints[look.joints[look.joints.len() - 1]]);
    // At rest it looks where the model faces, whatever axes it was given.
    let axis = skeleton.at_rest(eye).matrix3.inverse() * binding.forward;
    let animated = skeleton.locate(pose, eye).matrix3 * axis;
    for (done, joint) in look.joints.iter().enumerate() {
        // Each turn moves the eye, so the goal is found anew.
        let now = skeleton.locate(pose, eye);
        let way = target - now.translation;
        let angle = libm::atan2f(animated.cross(way).length(), animated.dot(way));
        let allowed = angle.min(look.max_angle) * ((PI - angle) / BLIND_ANGLE).min(1.0) * weight;
        let goal = partly(arc(animated, way), allowed / angle.max(1e-9)) * animated;
        let turn = partly(arc(now.matrix3 * axis, goal), 1.0 / (look.joints.len() - done) as f32);
        skeleton.turn(pose, binding.joints[*joint], turn);
    }
}
