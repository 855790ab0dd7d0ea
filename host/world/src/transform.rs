//! A position, a rotation and a scale.

use glam::{Affine3, Mat3, Quat, Vec3};
use moonseed_physics::Placement;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    #[inline]
    pub fn matrix(&self) -> Affine3 {
        Affine3::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    /// This transform as seen from outside `parent`. The position is exact; a shear has no place in the rest.
    pub fn under(&self, parent: &Self) -> Self {
        Self {
            position: parent.position + parent.rotation * (parent.scale * self.position),
            rotation: (parent.rotation * self.rotation).normalize(),
            scale: parent.scale * self.scale,
        }
    }

    pub(crate) fn placement(self) -> Placement {
        Placement { position: self.position, rotation: self.rotation, scale: self.scale }
    }
}

/// The rotation that points -Z along `direction`, with +Y as near to `up` as it gets. `None` for no direction.
pub fn look_rotation(direction: Vec3, up: Vec3) -> Option<Quat> {
    let back = -direction.try_normalize()?;
    // Straight up or down, any roll is as good: keep +X to the right if that can be done.
    let right = up.cross(back).try_normalize().or(Vec3::X.reject_from_normalized(back).try_normalize());
    let right = right.unwrap_or(Vec3::Z);
    Some(Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)).normalize())
}
