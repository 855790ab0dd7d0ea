//! A joint is looked at anew before each step, so its hooks only have it let go.

use super::Component;
use crate::World;
use moonseed_base::{Entity, Result};
pub use moonseed_physics::Joint;

impl Component for Joint {
    fn validate(&self) -> Result<()> {
        self.check()
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.physics.remove_joint(entity);
        world.sync.loose_joints.remove(entity);
    }

    fn changed(&self, world: &mut World, entity: Entity, before: &Self) {
        // A dead entity is about to be refused, and the joint must then hold as it did.
        let is_refused =
            [self, before].iter().any(|it| !it.broken && it.other.is_some_and(|other| !world.is_alive(other)));
        if !self.rests_like(before) && !is_refused {
            world.component_mut::<Self>(entity).into_iter().for_each(|joint| joint.rest = None);
            Self::deactivate(world, entity);
        }
    }
}
