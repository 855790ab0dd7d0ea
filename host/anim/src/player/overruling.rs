//! Lays what physics has made of some joints over the animated pose.

use super::Player;
use crate::{Joint, Skeleton, pose::Pose, skeleton::Matrix};
use glam::{Affine3, Mat3, Quat, Vec3};
use moonseed_assets::Posture;

/// What a hidden joint is shrunk by. At zero, the vertices that it shares with others would have no normal.
const VANISHING: f32 = 1e-4;

/// What is to become of one joint.
#[derive(Clone, Copy, Default)]
pub struct Ruling {
    /// Its position and rotation, in the model's space or else from those of an earlier joint.
    pub place: Option<(Option<usize>, Vec3, Quat)>,
    /// Without a place: how far it is to be at its rest.
    pub slack: f32,
    /// Draws it, and so what it moves, shrunk to the point where this joint is.
    pub hidden_at: Option<usize>,
}

/// The turn in a matrix that may also scale.
fn turn_in(matrix: &Affine3) -> Quat {
    let z = matrix.matrix3.z_axis.normalize_or(Vec3::Z);
    let x = matrix.matrix3.y_axis.cross(z).normalize_or(z.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize()
}

fn rule(skeleton: &Skeleton, pose: &Pose, rulings: &[Ruling], matrices: &mut [Matrix]) {
    for (joint, ruling) in rulings.iter().enumerate() {
        let (own, rest) = (pose.get(joint), skeleton.rest.get(joint));
        let (position, rotation) =
            (own.position.lerp(rest.position, ruling.slack), own.rotation.lerp(rest.rotation, ruling.slack));
        let above = skeleton.parent(joint).map_or(Affine3::IDENTITY, |parent| matrices[parent].affine());
        let mut matrix = above * Joint { position, rotation, ..own }.matrix();
        if let Some((base, position, rotation)) = ruling.place {
            let base = base.map_or(Affine3::IDENTITY, |base| matrices[base].affine());
            matrix.matrix3 = Mat3::from_quat(turn_in(&base) * rotation * turn_in(&matrix).inverse()) * matrix.matrix3;
            matrix.translation = base.translation + turn_in(&base) * position;
        }
        matrices[joint] = Matrix::of(&matrix);
    }
}

impl Player {
    /// A joint in the model's space as the last pose had it, before anything overruled that.
    pub fn animated_joint(&self, joint: usize) -> Affine3 {
        self.binding.skeleton.locate(&self.local, joint)
    }

    /// Takes a ruling for each joint, and fills in anew what is to be drawn. The next pose starts afresh.
    pub fn overrule(&mut self, rulings: &[Ruling], posture: &mut Posture) {
        let skeleton = &self.binding.skeleton;
        rule(skeleton, &self.local, rulings, &mut self.matrices);
        let (pose, mut drawn) = match self.is_embellished() {
            true => {
                rule(skeleton, &self.drawn_local, rulings, &mut self.drawn_matrices);
                (&self.drawn_local, self.drawn_matrices.clone())
            }
            false => (&self.local, self.matrices.clone()),
        };
        for (joint, point) in rulings.iter().enumerate().filter_map(|(joint, it)| Some((joint, it.hidden_at?))) {
            let (matrix3, translation) =
                (drawn[joint].affine().matrix3 * VANISHING, self.drawn_joint(point).translation);
            drawn[joint] = Matrix::of(&Affine3 { matrix3, translation });
        }
        skeleton.fill(pose, &drawn, posture);
        self.is_overruled = true;
    }

    /// In its parent's space.
    pub fn local_joint(&self, joint: usize) -> Joint {
        let own = self.local.get(joint);
        let above =
            self.binding.skeleton.parent(joint).filter(|_| self.is_overruled).map(|it| self.joint(it).inverse());
        let ruled = above.map(|above| above * self.joint(joint)).filter(Affine3::is_finite);
        ruled.map_or(own, |it| Joint { position: it.translation, rotation: turn_in(&it), ..own })
    }
}
