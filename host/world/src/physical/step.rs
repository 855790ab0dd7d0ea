//! A step of physics, and the way of its results back to entities.

use super::Cause;
use crate::{World, hierarchy::Hierarchy};
use moonseed_base::Entity;
use moonseed_physics::{BodyKind, BodyState, RigidBody, Shove};

/// A body with how deep it hangs: parents go first, as a child's local transform follows from theirs.
pub(super) type Moved = (usize, Entity, BodyState);

fn moved(hierarchy: &Hierarchy, entity: Entity, state: BodyState) -> Moved {
    (hierarchy.lineage(entity.index()).count(), entity, state)
}

impl World {
    pub fn step_physics(&mut self) {
        self.update_transforms();
        self.update_joints();
        self.drive_ragdolls();
        self.physics.step();
        self.follow_bodies();
        self.read_ragdolls_back();
        self.break_joints();
        self.announce_touches();
    }

    fn look_up(&self, entities: &[Entity]) -> impl Iterator<Item = Moved> {
        entities.iter().filter_map(|&entity| Some(moved(&self.hierarchy, entity, self.physics.body_state(entity)?)))
    }

    fn follow_bodies(&mut self) {
        let (mut bodies, mut awake) = (std::mem::take(&mut self.sync.stepped), std::mem::take(&mut self.sync.awake));
        self.physics.visit_awake(|entity, state| bodies.push(moved(&self.hierarchy, entity, state)));
        if !bodies.iter().map(|body| body.1).eq(awake.iter().copied()) {
            // Those that fell asleep in this step have moved in it too, and have lost their velocity.
            let before = std::mem::replace(&mut awake, bodies.iter().map(|body| body.1).collect());
            bodies.extend(self.look_up(&before));
        }
        let mut done = Vec::new();
        while !bodies.is_empty() {
            bodies.sort_unstable_by_key(|&(depth, entity, _)| (depth, entity));
            bodies.dedup_by_key(|body| body.1);
            bodies.iter().for_each(|(_, entity, state)| self.follow_body(*entity, state));
            done.extend(bodies.drain(..).filter(|(depth, ..)| *depth > 1).map(|body| body.1));
            done.sort_unstable();
            // A sleeping body stays where it lies when its parent rolls away.
            let mut dragged = self.propagate(Cause::Step);
            dragged.retain(|body| done.binary_search(body).is_err());
            bodies.extend(self.look_up(&dragged));
        }
        (self.sync.stepped, self.sync.awake) = (bodies, awake);
    }

    fn follow_body(&mut self, entity: Entity, state: &BodyState) {
        let Some(body) = self.component_mut::<RigidBody>(entity) else { return };
        (body.velocity, body.angular_velocity) = (state.velocity, state.angular_velocity);
        // Under a parent of no size there is no place to put it.
        if body.kind == BodyKind::Dynamic && self.set_world_position(entity, state.position).is_ok() {
            self.set_world_rotation(entity, state.rotation);
        }
    }

    pub(super) fn copy_velocity(&mut self, entity: Entity) {
        if let (Some(state), Some(body)) = (self.physics.body_state(entity), self.component_mut::<RigidBody>(entity)) {
            (body.velocity, body.angular_velocity) = (state.velocity, state.angular_velocity);
        }
    }

    pub fn shove(&mut self, entity: Entity, shove: Shove) {
        self.update_transforms();
        self.physics.shove(entity, shove);
        self.copy_velocity(entity);
    }
}
