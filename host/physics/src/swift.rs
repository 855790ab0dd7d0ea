//! Keeps small, fast bodies on their own side of what stops them.
//!
//! The solver sweeps such a body up to a wall, and takes its speed in the next step. But contacts are soft, and give way by
//! a centimetre for each 40 m/s: enough to leave a bullet inside a thin wall, which then lets it out at the back.

use crate::Physics;
use glam::Vec3;
use rapier3d::prelude::{Collider, Ray, RigidBodyHandle};

/// In metres a second.
pub(crate) const SWIFT: f32 = 20.0;

impl Physics {
    /// Each with its centre, before a step.
    pub(crate) fn swift_bodies(&mut self) -> Vec<(RigidBodyHandle, Vec3)> {
        // Bodies are large, and one more pass over thousands of them shows in a tick's time.
        if std::mem::take(&mut self.are_all_slow) && self.dolls.iter().next().is_none() {
            return Vec::new();
        }
        let swift = self.rapier.active_bodies().filter(|(_, body)| body.linvel().length_squared() > SWIFT * SWIFT);
        swift.filter(|(_, body)| body.is_dynamic()).map(|(handle, body)| (handle, body.center_of_mass())).collect()
    }

    /// Takes back the move of each whose centre has gone into what it was up against.
    pub(crate) fn hold_back(&mut self, swift: Vec<(RigidBodyHandle, Vec3)>) {
        for (handle, start) in swift {
            let (body, rapier) = (&self.rapier.bodies[handle], &self.rapier);
            let way = Ray::new(start, body.center_of_mass() - start);
            let others = body.colliders().iter().flat_map(|&own| {
                let pairs = rapier.contact_pairs_with(own).filter(|pair| pair.total_impulse_magnitude() > 0.0);
                pairs.map(move |it| &rapier.colliders[if it.collider1 == own { it.collider2 } else { it.collider1 }])
            });
            let is_entered =
                |it: &Collider| it.shape().cast_ray(it.position(), &way, 1.0, true).is_some_and(|at| at > 0.0);
            if others.filter(|it| is_entered(it)).count() > 0 {
                let mut pose = *body.position();
                pose.translation -= way.dir;
                self.rapier.bodies[handle].set_position(pose, true);
                self.place_colliders_of(handle, pose);
            }
        }
    }
}
