//! Puts bodies, colliders and characters into physics, which declares them.

use super::{Component, Stored};
use crate::World;
use moonseed_base::Entity;
pub use moonseed_physics::{CharacterController, Collider, RigidBody};

impl Component for RigidBody {
    fn activate(&self, world: &mut World, entity: Entity) {
        world.physics.insert_body(entity, self, &world.placement(entity));
        world.remake_colliders_within(entity);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.physics.remove_body(entity);
        world.remake_colliders_within(entity);
    }

    fn changed(&self, world: &mut World, entity: Entity, before: &Self) {
        world.physics.configure_body(entity, self);
        if self.kind != before.kind {
            world.remake_colliders_within(entity);
        }
    }
}

impl Component for Collider {
    fn activate(&self, world: &mut World, entity: Entity) {
        world.complain(Some((entity, Self::KIND)), world.undeclared_in(entity, Self::KIND));
        world.remake_collider(entity);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.physics.remove_collider(entity);
    }
}

impl Component for CharacterController {
    fn activate(&self, world: &mut World, entity: Entity) {
        world.complain(Some((entity, Self::KIND)), world.undeclared_in(entity, Self::KIND));
        world.physics.insert_character(entity, self, &world.placement(entity));
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.physics.remove_character(entity);
    }
}
