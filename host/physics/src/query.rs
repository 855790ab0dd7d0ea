//! Questions about what is where.

use crate::{Physics, entity_of};
use glam::Vec3;
use moonseed_base::Entity;
use rapier3d::prelude::{Collider, ColliderHandle, QueryFilter, Ray};

#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    pub entity: Entity,
    pub position: Vec3,
    pub normal: Vec3,
    pub distance: f32,
}

impl Physics {
    /// Lets queries find what was made or moved in this tick.
    pub fn index_changes(&mut self) {
        let rapier = &mut self.rapier;
        for handle in self.unindexed.drain(..) {
            if let Some(collider) = rapier.colliders.get(handle) {
                rapier.broad_phase.set_aabb(&rapier.integration_parameters, handle, collider.compute_aabb());
            }
        }
    }

    /// The nearest collider along a unit `direction` whose entity `accepts` passes.
    pub fn raycast(
        &mut self,
        origin: Vec3,
        direction: Vec3,
        max_distance: f32,
        accepts: impl Fn(Entity) -> bool,
    ) -> Option<RayHit> {
        self.index_changes();
        let predicate = |_: ColliderHandle, collider: &Collider| accepts(entity_of(collider.user_data));
        let (ray, filter) = (Ray::new(origin, direction), QueryFilter::new().predicate(&predicate));
        let (handle, hit) = self.rapier.cast_ray_and_get_normal(&ray, max_distance, true, filter)?;
        Some(RayHit {
            entity: entity_of(self.rapier.colliders[handle].user_data),
            position: ray.point_at(hit.time_of_impact),
            // A ray that starts inside a collider meets no surface.
            normal: hit.normal.normalize_or(-direction),
            distance: hit.time_of_impact,
        })
    }
}
