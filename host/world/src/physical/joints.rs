//! Finds the two ends of each joint, and breaks the joints that bear too much.

use crate::{
    World,
    components::{Joint, Stored},
    news::Detail,
};
use glam::{Quat, Vec3};
use moonseed_base::{Entity, Error, Result, fail};
use moonseed_physics::JointEnd;

const NEEDS_BODY: &str = "there is no RigidBody on its entity or above it";

impl World {
    fn end_at(&self, entity: Entity) -> JointEnd {
        let (within, body) = self.collider_placement(entity);
        JointEnd { body, within, world: self.placement(entity) }
    }

    pub(crate) fn check_other_end(&self, entity: Entity) -> Result<()> {
        let other = self.component::<Joint>(entity).filter(|joint| !joint.broken).and_then(|joint| joint.other);
        other.map_or(Ok(()), |other| self.check(other).map(drop)).map_err(|error| error.within("other"))
    }

    fn ends_of(&self, entity: Entity, other: Option<Entity>) -> Result<[JointEnd; 2]> {
        let ends = [self.end_at(entity), other.map_or(JointEnd::WORLD, |other| self.end_at(other))];
        match ends[0].body {
            None => fail!("{NEEDS_BODY}"),
            body if body == ends[1].body => Err(Error::new("it is part of the same body").within("other")),
            _ => Ok(ends),
        }
    }

    fn joint_owners(&self) -> Vec<Entity> {
        Joint::store(&self.stores).iter().filter(|(_, joint)| !joint.broken).map(|(entity, _)| entity).collect()
    }

    pub(super) fn update_joints(&mut self) {
        for entity in self.joint_owners() {
            let Some(mut joint) = self.component::<Joint>(entity).cloned() else { continue };
            if joint.other.is_some_and(|other| !self.is_alive(other)) {
                self.break_joint(entity);
                continue;
            } else if !self.is_active(entity) || joint.other.is_some_and(|other| !self.is_active(other)) {
                self.physics.remove_joint(entity);
                continue;
            }
            match self.ends_of(entity, joint.other) {
                Ok([own, other]) => {
                    if joint.rest.is_none() {
                        joint.rest = Some(joint.find_rest(&own, &other));
                        self.component_mut::<Joint>(entity).into_iter().for_each(|it| it.rest = joint.rest);
                    }
                    joint.rest.inspect(|rest| self.physics.update_joint(entity, &joint, rest, &own, &other));
                    self.sync.loose_joints.remove(entity);
                }
                Err(error) => {
                    self.physics.remove_joint(entity);
                    // A body that is taken away later, as from what is picked up, is no mistake.
                    if joint.rest.is_none() && self.sync.loose_joints.insert(entity, ()).is_none() {
                        self.complain(Some((entity, Joint::KIND)), [error]);
                    }
                }
            }
        }
    }

    pub(super) fn break_joints(&mut self) {
        for entity in self.joint_owners() {
            let limit = self.component::<Joint>(entity).and_then(|joint| joint.break_force);
            if limit.is_some_and(|limit| self.joint_state(entity).1 > limit) {
                self.break_joint(entity);
            }
        }
    }

    fn break_joint(&mut self, entity: Entity) {
        self.component_mut::<Joint>(entity).into_iter().for_each(|joint| (joint.broken, joint.rest) = (true, None));
        self.physics.remove_joint(entity);
        self.announce(entity, "joint_broke", Detail::Nothing);
    }

    /// Its angle or its distance, and the force on it. Both are 0 while it holds nothing.
    pub fn joint_state(&self, entity: Entity) -> (f32, f32) {
        self.component::<Joint>(entity).and_then(|joint| self.physics.joint_state(entity, joint)).unwrap_or_default()
    }

    /// Has the joints within `top` hold on to other places of the world, as a designer has moved it from one pose to another.
    pub(crate) fn carry_joints(&mut self, top: Entity, [from, to]: [(Vec3, Quat); 2]) {
        let turn = to.1 * from.1.inverse();
        for entity in self.joint_owners() {
            let is_carried = self.is_within(entity, top);
            let joint =
                self.component_mut::<Joint>(entity).filter(|it| it.other.is_none() && it.other_anchor.is_none());
            if let Some(rest) = joint.filter(|_| is_carried).and_then(|joint| joint.rest.as_mut()) {
                (rest.position, rest.rotation) =
                    (to.0 + turn * (rest.position - from.0), (turn * rest.rotation).normalize());
            }
        }
    }
}
