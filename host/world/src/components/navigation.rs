//! Navigation looks at its components in each tick, so few of them need hooks. It declares them.

use super::{Component, Stored};
use crate::World;
use moonseed_base::{Entity, Result};
use moonseed_nav::NavStatus;
pub use moonseed_nav::{NavAgent, NavLink, NavMesh, NavObstacle};

impl Component for NavMesh {
    fn validate(&self) -> Result<()> {
        self.check()
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        world.complain(Some((entity, Self::KIND)), world.undeclared_in(entity, Self::KIND));
    }
}

impl Component for NavObstacle {}

impl Component for NavLink {}

impl Component for NavAgent {
    fn deactivate(world: &mut World, entity: Entity) {
        world.navigation.forget_agent(entity);
    }

    /// At once, so that a script does not take the last destination's arrival for this one's.
    fn changed(&self, world: &mut World, entity: Entity, before: &Self) {
        let Some(agent) = world.component_mut::<Self>(entity).filter(|it| it.crossing.is_none()) else { return };
        if self.destination.is_none() {
            (agent.status, agent.velocity, agent.remaining) = Default::default();
        } else if (self.destination, self.within) != (before.destination, before.within) {
            agent.status = NavStatus::Walking;
        }
    }
}
