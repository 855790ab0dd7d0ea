//! The force that a joint has borne.
//!
//! The solver keeps the impulses of its last substep alone. Those tell a steady load, but a blow is spent before then. So
//! a body's change of momentum counts too, as far as gravity, scripts and contacts do not account for it.

use crate::Physics;
use glam::Vec3;
use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};

/// What each of a body's joints has given it, if all gave alike.
fn unexplained_impulse(rapier: &PhysicsWorld, handle: RigidBodyHandle, velocity_before: Vec3) -> f32 {
    let (body, seconds) = (&rapier.bodies[handle], rapier.integration_parameters.dt);
    if !body.is_dynamic() || body.is_sleeping() {
        return 0.0;
    }
    let undamped = body.linvel() * (1.0 + seconds * body.linear_damping());
    let gained = undamped - velocity_before - rapier.gravity * body.gravity_scale() * seconds;
    let (mut impulse, mut friction) = (gained * body.mass() - body.user_force() * seconds, 0.0);
    for &collider in body.colliders() {
        for pair in rapier.contact_pairs_with(collider) {
            impulse += pair.total_impulse() * if pair.collider1 == collider { 1.0 } else { -1.0 };
            // Which way that has acted is not kept, so the most that it can have been is let off.
            let grip = pair.solver_manifolds().iter().map(|it| it.data.friction).fold(0.0, f32::max);
            friction += grip * pair.total_impulse_magnitude();
        }
    }
    (impulse.length() - friction).max(0.0) / rapier.impulse_joints_with(handle).count() as f32
}

impl Physics {
    /// After a step, and before the forces of scripts are cleared.
    pub(crate) fn weigh_joints(&mut self) {
        let (rapier, settings) = (&self.rapier, &self.rapier.integration_parameters);
        for (_, link) in self.joints.iter_mut() {
            let Some(joint) = rapier.impulse_joints.get(link.handle) else { continue };
            let along =
                |axis: usize| joint.impulses[axis] + joint.data.limits[axis].impulse + joint.data.motors[axis].impulse;
            let steady = Vec3::from_array([0, 1, 2].map(along)).length() * settings.num_solver_iterations as f32;
            let ends = [joint.body1(), joint.body2()].into_iter().zip(link.velocities);
            link.force = ends.map(|(body, before)| unexplained_impulse(rapier, body, before)).fold(steady, f32::max)
                / settings.dt;
        }
    }
}
