//! Which limbs collide, with each other and with what their character carries.

use super::{Doll, Member};
use crate::{Physics, Tag};
use moonseed_assets::LimbMode;
use moonseed_base::{Entity, EntityMap};
use rapier3d::{parry::query::intersection_test, prelude::*};

pub(crate) struct Filter<'a>(pub &'a EntityMap<Doll>);

impl Doll {
    /// Where both follow the animation, that knows best.
    fn keeps_apart(&self, limb: usize, other: usize) -> bool {
        let (Some(own), Some(its)) = (&self.members[limb], &self.members[other]) else { return false };
        (self.anatomy.limbs[limb].ignored | own.entangled) & 1 << other == 0
            && (own.mode == LimbMode::Limp || its.mode == LimbMode::Limp)
    }

    /// Looks at every pair afresh, or at just those that were entangled.
    pub(super) fn find_entanglements(&mut self, rapier: &PhysicsWorld, afresh: bool) {
        let overlap = |a: &Member, b: &Member| {
            let [a, b] = [a, b].map(|member| &rapier.colliders[member.collider]);
            intersection_test(a.position(), a.shape(), b.position(), b.shape()).is_ok_and(|it| it.intersecting)
        };
        for limb in 0..self.members.len() {
            let (earlier, [Some(member), ..]) = self.members.split_at_mut(limb) else { continue };
            let doubted = if afresh { !self.anatomy.limbs[limb].ignored } else { member.entangled };
            let others = earlier.iter().enumerate().filter(|(other, _)| doubted & 1 << other != 0);
            let inside = others.filter(|(_, other)| other.as_ref().is_some_and(|other| overlap(member, other)));
            member.entangled = inside.map(|(other, _)| 1 << other).sum();
        }
    }
}

impl PhysicsHooks for Filter<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let [a, b] = [pair.collider1, pair.collider2].map(|handle| Tag::of(pair.colliders[handle].user_data));
        let minds = |own: Tag, other: Tag| match (own.limb.zip(self.0.get(own.entity)), other.limb) {
            (Some((limb, doll)), Some(its)) if own.entity == other.entity => doll.keeps_apart(limb, its),
            (Some((_, doll)), _) => !doll.companions.contains(&other.entity),
            (None, _) => true,
        };
        let only_touches = |own: Tag| {
            let doll = self.0.get(own.entity).filter(|doll| !doll.pushes && a.entity != b.entity);
            let member = doll.zip(own.limb).and_then(|(doll, limb)| doll.members[limb].as_ref());
            member.is_some_and(|member| member.mode == LimbMode::Kinematic)
        };
        let flags = if only_touches(a) || only_touches(b) { SolverFlags::empty() } else { SolverFlags::default() };
        (minds(a, b) && minds(b, a)).then_some(flags)
    }
}

impl Physics {
    /// `companions` are the entities whose colliders it passes through.
    pub fn filter_ragdoll(&mut self, entity: Entity, companions: Vec<Entity>, pushes: bool) {
        if let Some(doll) = self.dolls.get_mut(entity) {
            (doll.companions, doll.pushes) = (companions, pushes);
        }
    }
}
