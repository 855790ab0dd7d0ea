//! Hands cloth and plants to the part of the world that moves them. Physics declares them.

use super::Component;
use crate::World;
use moonseed_base::{Entity, Error, Result};
pub use moonseed_physics::{Cloth, Foliage, Wind};

const MAX_COLLIDERS: usize = 32;

impl Component for Cloth {
    fn validate(&self) -> Result<()> {
        match self.colliders.len() {
            count if count > MAX_COLLIDERS => {
                Err(Error::new(format!("there are at most {MAX_COLLIDERS}, got {count}")).within("colliders"))
            }
            _ => Ok(()),
        }
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        world.wardrobe.touch(entity);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.undress_cloth(entity);
    }

    /// It hangs on as it is, unless it is now made of something else.
    fn changed(&self, world: &mut World, entity: Entity, _before: &Self) {
        world.wardrobe.touch(entity);
    }
}

impl Component for Foliage {
    fn activate(&self, world: &mut World, entity: Entity) {
        world.garden.touch(entity);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.uproot(entity);
    }

    fn changed(&self, _world: &mut World, _entity: Entity, _before: &Self) {}
}

impl Component for Wind {}
