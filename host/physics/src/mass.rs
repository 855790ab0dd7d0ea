//! How a body's mass lies among its colliders.

use crate::{Physics, body::Body};
use glam::Vec3;
use moonseed_base::Entity;
use rapier3d::{
    parry::bounding_volume::BoundingVolume,
    prelude::{Aabb, ColliderSet, MassProperties, Pose, RigidBody},
};

/// In metres: the half extents between which a block's inertia is a number that the solver can use.
const BLOCK_SIZES: [f32; 2] = [1e-3, 1e3];

impl Physics {
    /// Gives the body's colliders the one density that adds up to its mass.
    pub(crate) fn spread_mass(&mut self, entity: Entity) {
        let Some(&Body { handle, mass, .. }) = self.bodies.get(entity) else { return };
        let (body, colliders) = (&mut self.rapier.bodies[handle], &mut self.rapier.colliders);
        let solids = body.colliders().iter().map(|&collider| &colliders[collider]).filter(|it| !it.is_sensor());
        let volume: f32 = solids.map(|collider| collider.volume()).sum();
        let is_solid = (1e-12..1e18).contains(&volume);
        for &collider in body.colliders() {
            let weighs = is_solid && !colliders[collider].is_sensor();
            colliders[collider].set_density(if weighs { mass / volume } else { 0.0 });
        }
        body.set_additional_mass(if is_solid { 0.0 } else { mass }, true);
        // At once, for an impulse given before the next step.
        body.recompute_mass_properties_from_colliders(colliders);
        let found = body.mass_properties().local_mprops;
        if !((found.local_com + found.inv_principal_inertia).is_finite()
            && found.principal_inertia_local_frame.is_finite())
        {
            weigh_as_block(body, colliders, mass);
        }
    }
}

/// For slivers and vast hulls, whose inertia comes out as no number: that of the box round them.
fn weigh_as_block(body: &mut RigidBody, colliders: &mut ColliderSet, mass: f32) {
    let mut bounds = Aabb::new_invalid();
    for &handle in body.colliders() {
        let collider = &mut colliders[handle];
        collider.set_density(0.0);
        bounds.merge(&collider.shape().compute_aabb(collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY)));
    }
    let [least, most] = BLOCK_SIZES.map(Vec3::splat);
    let mut block = MassProperties::from_cuboid(1.0, bounds.half_extents().clamp(least, most));
    block.local_com = bounds.center();
    block.set_mass(mass, true);
    body.set_additional_mass_properties(block, true);
    body.recompute_mass_properties_from_colliders(colliders);
}
