//! How a ragdoll stands: for its skeleton, for scripts, and for saved games.

use super::{Pose, drive::turn_between};
use crate::{BodyState, Physics, joint::twist_of};
use glam::{Quat, Vec3};
use moonseed_assets::LimbMode;
use moonseed_base::{Entity, Reflect};
use std::collections::BTreeMap;

/// What a limb makes of its joint.
pub struct ShownLimb {
    pub limb: usize,
    pub parent: Option<usize>,
    /// Relative to that limb, or else in the world. `None` leaves it to the animation.
    pub pose: Option<Pose>,
    /// How far the joints that hang on it and have no body should be at rest.
    pub slack: f32,
}

/// One body of a ragdoll, as the last step left it.
#[derive(Reflect)]
pub struct LimbState {
    /// What moves it.
    pub mode: LimbMode,
    /// Of its joint, in world space.
    #[field(unit = "m")]
    pub position: Vec3,
    /// From how it is turned in the model's rest pose, in world space.
    pub rotation: Quat,
    /// Of its centre.
    #[field(unit = "m/s")]
    pub velocity: Vec3,
    /// In world space.
    #[field(unit = "rad/s")]
    pub angular_velocity: Vec3,
    /// How far its axis leans from the middle of its cone.
    #[field(unit = "rad")]
    pub swing: f32,
    /// How far it is turned about its axis.
    #[field(unit = "rad")]
    pub twist: f32,
    /// The angle between how it is turned on the body above, and how the animation has it.
    #[field(unit = "rad")]
    pub deviation: f32,
}

/// A limb in a saved game. What is in the world is relative to the entity.
#[derive(Reflect, Clone)]
pub struct SavedLimb {
    /// Of its joint.
    position: Vec3,
    /// From its rest.
    rotation: Quat,
    /// In world space.
    velocity: Vec3,
    /// Likewise.
    angular_velocity: Vec3,
    /// How far it has let go of the animation.
    #[field(min = 0.0, max = 1.0)]
    slack: f32,
    /// How far it has got back to that.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    regained: f32,
    /// Where it is getting back from, relative to the limb above.
    from_position: Vec3,
    /// Likewise.
    from_rotation: Quat,
}

impl SavedLimb {
    /// For a ragdoll that is so many times as large.
    pub fn resize(&mut self, ratio: f32) {
        (self.position, self.from_position) = (self.position * ratio, self.from_position * ratio);
    }
}

/// By the names of limbs, so that it also serves a ragdoll whose file has changed, and a part that is cut off.
pub type RagdollState = BTreeMap<String, SavedLimb>;

impl Physics {
    /// Whether any of it is simulated, or is on its way back from that.
    pub fn is_ragdoll_disturbed(&self, entity: Entity) -> bool {
        let mut members = self.dolls.get(entity).into_iter().flat_map(|doll| doll.members());
        members.any(|(_, it)| it.mode != LimbMode::Kinematic || it.regained.0 < 1.0 || it.slack > 0.0)
    }

    /// Each limb that is there, parents first. `animated` has their poses in the world.
    pub fn shown_limbs(&self, entity: Entity, animated: &[Pose]) -> Vec<ShownLimb> {
        let Some(doll) = self.dolls.get(entity) else { return Vec::new() };
        let is_simulated = |limb: usize| doll.members[limb].as_ref().is_some_and(|it| it.mode != LimbMode::Kinematic);
        let shown = doll.members().map(|(limb, member)| {
            let parent = doll.parent(limb);
            let pose = match is_simulated(limb) || parent.is_some_and(is_simulated) {
                true => Some(doll.relative(limb, |it| doll.pose(it, &self.rapier.bodies))),
                false => (member.regained.0 < 1.0).then(|| member.blended(doll.relative(limb, |it| animated[it]))),
            };
            // The solver stops a limb only once it is past its limit, which in a hard landing is a long way.
            let confined = |it: Pose| it.rotation.slerp(doll.anatomy.limbs[limb].confine(it.rotation), member.slack);
            let is_confined = member.mode == LimbMode::Limp && parent.is_some();
            let pose = pose.map(|it| if is_confined { Pose::from_parts(it.translation, confined(it)) } else { it });
            let pose = pose.filter(|it| it.translation.is_finite() && it.rotation.is_finite());
            ShownLimb { limb, parent, pose, slack: member.slack }
        });
        shown.collect()
    }

    /// `None` for one that is not there.
    pub fn limb_state(&self, entity: Entity, limb: usize) -> Option<LimbState> {
        let doll = self.dolls.get(entity)?;
        let member = doll.members.get(limb)?.as_ref()?;
        let BodyState { position, rotation, velocity, angular_velocity } =
            BodyState::of(&self.rapier.bodies[member.body])?;
        let frames = member.link.and_then(|link| self.frames_of(link));
        let turn = frames.map_or(Quat::IDENTITY, |[first, second]| first.rotation.inverse() * second.rotation);
        let (swing, twist) = ((turn * Vec3::X).angle_between(Vec3::X), twist_of(turn));
        let now = doll.relative(limb, |it| doll.pose(it, &self.rapier.bodies));
        let deviation = member.aim.map_or(0.0, |aim| turn_between(now.rotation, aim.rotation).length());
        Some(LimbState { mode: member.mode, position, rotation, velocity, angular_velocity, swing, twist, deviation })
    }

    /// `origin` is where its entity is.
    pub fn save_ragdoll(&self, entity: Entity, origin: Pose) -> RagdollState {
        let Some(doll) = self.dolls.get(entity) else { return RagdollState::new() };
        let saved = doll.members().filter_map(|(limb, member)| {
            let BodyState { velocity, angular_velocity, .. } = BodyState::of(&self.rapier.bodies[member.body])?;
            let (pose, (regained, from)) = (origin.inverse() * doll.pose(limb, &self.rapier.bodies), member.regained);
            let from = match limb == doll.top {
                _ if regained >= 1.0 => Pose::IDENTITY,
                true => origin.inverse() * from,
                false => from,
            };
            let (position, rotation, slack) = (pose.translation, pose.rotation.normalize(), member.slack);
            let (from_position, from_rotation) = (from.translation, from.rotation.normalize());
            let saved = SavedLimb {
                position,
                rotation,
                velocity,
                angular_velocity,
                slack,
                regained,
                from_position,
                from_rotation,
            };
            Some((doll.anatomy.limbs[limb].name.clone(), saved))
        });
        saved.collect()
    }

    /// For one that has just been made. A limb that the state lacks keeps its place on the one above.
    pub fn restore_ragdoll(&mut self, entity: Entity, state: &RagdollState, origin: Pose) {
        let Some(doll) = self.dolls.get_mut(entity) else { return };
        let before: Vec<Pose> = (0..doll.members.len()).map(|limb| doll.pose(limb, &self.rapier.bodies)).collect();
        let mut placed = Vec::new();
        for limb in 0..doll.members.len() {
            let above = doll.parent(limb).map_or(Pose::IDENTITY, |parent| doll.pose(parent, &self.rapier.bodies));
            let (mut pose, is_top) = (above * doll.relative(limb, |it| before[it]), limb == doll.top);
            let Some(member) = &mut doll.members[limb] else { continue };
            let body = &mut self.rapier.bodies[member.body];
            if let Some(saved) = state.get(&doll.anatomy.limbs[limb].name) {
                let from = Pose::from_parts(saved.from_position, saved.from_rotation);
                pose = origin * Pose::from_parts(saved.position, saved.rotation);
                (member.slack, member.regained) =
                    (saved.slack, (saved.regained, if is_top { origin * from } else { from }));
                body.set_linvel(saved.velocity, true);
                body.set_angvel(saved.angular_velocity, true);
            }
            body.set_position(pose, true);
            placed.push((member.body, pose));
        }
        placed.into_iter().for_each(|(body, pose)| self.place_colliders_of(body, pose));
        self.dolls.get_mut(entity).into_iter().for_each(|doll| doll.find_entanglements(&self.rapier, true));
    }
}
