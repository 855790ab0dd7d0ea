//! Questions about what is where.

use crate::{Physics, character::Character, entity_of};
use glam::{Quat, Vec3};
use moonseed_base::{Entity, EntityMap};
use rapier3d::prelude::{Collider, ColliderHandle, PhysicsWorld, QueryFilter, Ray};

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
        cast(&self.rapier, Ray::new(origin, direction), max_distance, accepts).map(|(_, hit)| hit)
    }

    pub fn ground(&mut self) -> Ground<'_> {
        self.index_changes();
        Ground { rapier: &self.rapier, characters: &self.characters }
    }
}

fn cast(rapier: &PhysicsWorld, ray: Ray, reach: f32, accepts: impl Fn(Entity) -> bool) -> Option<(&Collider, RayHit)> {
    let predicate = |_: ColliderHandle, collider: &Collider| accepts(entity_of(collider.user_data));
    let (handle, hit) = rapier.cast_ray_and_get_normal(&ray, reach, true, QueryFilter::new().predicate(&predicate))?;
    let (collider, distance) = (&rapier.colliders[handle], hit.time_of_impact);
    // A ray that starts inside a collider meets no surface.
    let (entity, normal) = (entity_of(collider.user_data), hit.normal.normalize_or(-ray.dir));
    Some((collider, RayHit { entity, position: ray.point_at(distance), normal, distance }))
}

/// What feet can stand on, which many threads may ask about at once.
pub struct Ground<'a> {
    rapier: &'a PhysicsWorld,
    characters: &'a EntityMap<Character>,
}

impl Ground<'_> {
    /// With the position and the rotation of what it has met. From inside a wall there is none.
    pub fn below(&self, point: Vec3, reach: f32, accepts: impl Fn(Entity) -> bool) -> Option<(RayHit, Vec3, Quat)> {
        let accepts = |entity| !self.characters.contains(entity) && accepts(entity);
        let (collider, hit) = cast(self.rapier, Ray::new(point, Vec3::NEG_Y), reach, accepts)?;
        (hit.distance > 0.0).then_some((hit, collider.position().translation, collider.position().rotation))
    }
}
