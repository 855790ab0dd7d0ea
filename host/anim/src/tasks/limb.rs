//! Two-bone IK, by the law of cosines.

use super::arc;
use crate::{Skeleton, motion::about, pose::Pose};
use glam::{Quat, Vec3};

/// A limb never folds or stretches quite flat, where it would lose its plane.
const MARGIN: f32 = 1e-4;

/// In the model's space.
pub(crate) struct Limb {
    pub joints: [usize; 3],
    pub target: Vec3,
    pub pole: Option<Vec3>,
    /// Where the middle joint goes if the limb is straight.
    pub hint: Vec3,
    pub weight: f32,
}

impl Limb {
    /// Returns how that has turned the last joint.
    pub fn reach(&self, skeleton: &Skeleton, pose: &mut Pose) -> Quat {
        let [root, middle, tip] = self.joints.map(|joint| skeleton.locate(pose, joint).translation);
        let (upper, lower, wanted) = (middle - root, tip - middle, tip.lerp(self.target, self.weight) - root);
        let (near, far) = (upper.length(), lower.length());
        let (shortest, longest) = ((near - far).abs() + MARGIN * (near + far), (near + far) * (1.0 - MARGIN));
        let axis = wanted.try_normalize().or((tip - root).try_normalize());
        let Some(axis) = axis.filter(|_| shortest < longest && longest.is_finite()) else { return Quat::IDENTITY };

        // First the whole limb swings round, and then it bends in its own plane.
        let mut swing = arc(tip - root, axis);
        let sideways = |way: Vec3, least: f32| Some(way.reject_from_normalized(axis)).filter(|it| it.length() > least);
        let bend = sideways(swing * upper, 1e-3 * near).or(sideways(swing * self.hint, 1e-3));
        let mut bend = bend.map_or_else(|| axis.any_orthonormal_vector(), Vec3::normalize);
        if let Some(pole) = self.pole.and_then(|pole| sideways(pole - root, 1e-3 * near)?.try_normalize()) {
            let twist = about(axis, libm::atan2f(bend.cross(pole).dot(axis), bend.dot(pole)) * self.weight);
            (swing, bend) = (twist * swing, twist * bend);
        }
        let length = wanted.length().clamp(shortest, longest);
        let along = (near * near - far * far + length * length) / (2.0 * length);
        let new_upper = axis * along + bend * (near * near - along * along).max(0.0).sqrt();
        let first = arc(swing * upper, new_upper) * swing;
        let second = arc(first * lower, axis * length - new_upper);
        skeleton.turn(pose, self.joints[0], first);
        skeleton.turn(pose, self.joints[1], second);
        second * first
    }
}
