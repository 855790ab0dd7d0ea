//! Has a ragdoll follow its animation, as far as its profile says.
//!
//! A muscle is a motor that is given a velocity in each tick: the animation's own, and some more towards where it should
//! have been. That is a spring and a damper, worked out on whole rotations, where rapier's own springs go axis by axis.

use super::{Doll, Member, Pose, relaxed_muscle};
use crate::Physics;
use glam::{Quat, Vec2, Vec3};
use moonseed_assets::{LimbLink, LimbMode};
use moonseed_base::Entity;
use rapier3d::prelude::{GenericJoint, JointAxesMask, JointAxis, MotorModel, PhysicsWorld};

/// In 1/s: how fast an error closes, and how fast a muscle takes on the velocity for that.
const CLOSING_RATE: f32 = 16.0;
const RESPONSE: f32 = 80.0;
/// The most that a muscle of strength 1, or a hold of 1, accelerates its load by, in m/s².
const MAX_PULL: f32 = 30.0;
/// What the friction in a limp joint slows it by, in rad/s². Without it a hand would swing for ever.
const LIMP_FRICTION: f32 = 4.0;
const LINEAR: [JointAxis; 3] = [JointAxis::LinX, JointAxis::LinY, JointAxis::LinZ];
const ANGULAR: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];

/// As an axis times an angle, the short way round.
pub(super) fn turn_between(from: Quat, to: Quat) -> Vec3 {
    let turn = to * from.inverse();
    (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis()
}

fn run(muscle: &mut GenericJoint, axes: [JointAxis; 3], velocity: Vec3, damping: f32, force: f32) {
    let velocity = muscle.local_frame1.rotation.inverse() * velocity;
    for (axis, speed) in axes.into_iter().zip(velocity.to_array()).filter(|_| force > 0.0) {
        muscle.set_motor_velocity(axis, speed, damping).set_motor_model(axis, MotorModel::ForceBased);
        muscle.set_motor_max_force(axis, force);
    }
}

/// A muscle that also bounds the twist of a ball, whose limbs are turned by `turn`.
///
/// rapier resists twist about the first frame's axis. Far out in a cone, that has little to do with it: twist grows with
/// turning about the line half way between the two axes. So both frames are aimed along that line anew in each tick.
fn twist_stop(link: &GenericJoint, twist: Vec2, turn: Quat) -> GenericJoint {
    let (mut muscle, first, second) = (relaxed_muscle(), link.local_frame1, link.local_frame2);
    let whole = first.rotation.inverse() * turn * second.rotation;
    let swing = Quat::from_rotation_arc(Vec3::X, (whole * Vec3::X).normalize_or(Vec3::X));
    let half = (swing + Quat::IDENTITY).normalize();
    muscle.local_frame1 = Pose::from_parts(first.translation, (first.rotation * half).normalize());
    muscle.local_frame2.rotation = (second.rotation * whole.inverse() * half.inverse() * whole).normalize();
    // With the joint's place held too, the solver knows how hard the limb is to turn.
    *muscle.lock_axes(JointAxesMask::LOCKED_SPHERICAL_AXES).set_limits(JointAxis::AngX, twist.to_array())
}

impl Member {
    /// The solver would work through joints between kinematic limbs too, to no effect.
    fn engage(&self, is_on: bool, rapier: &mut PhysicsWorld) {
        for handle in self.link.into_iter().chain([self.muscle]) {
            if rapier.impulse_joints.get(handle).is_some_and(|it| it.data.is_enabled() != is_on) {
                rapier.impulse_joints.get_mut(handle, false).into_iter().for_each(|it| it.data.set_enabled(is_on));
            }
        }
    }

    /// Where it should be now, given where the animation has it. Both are relative.
    pub(super) fn blended(&self, animated: Pose) -> Pose {
        let (share, from) = self.regained;
        if share >= 1.0 {
            return animated;
        }
        let eased = share * share * (3.0 - 2.0 * share);
        Pose::from_parts(
            from.translation.lerp(animated.translation, eased),
            from.rotation.slerp(animated.rotation, eased),
        )
    }

    /// All poses are relative.
    fn flex(&self, mut muscle: GenericJoint, now: Pose, aim: Pose, hold: Option<f32>, seconds: f32) -> GenericJoint {
        let ((mass, inertia), before) = (self.load, self.aim.unwrap_or(aim));
        let closing = CLOSING_RATE.min(0.5 / seconds);
        let spin = turn_between(before.rotation, aim.rotation) / seconds
            + turn_between(now.rotation, before.rotation) * closing;
        let torque = MAX_PULL * (mass * inertia).sqrt();
        match (self.mode, hold) {
            (LimbMode::Active, None) => run(&mut muscle, ANGULAR, spin, inertia * RESPONSE, torque * self.strength),
            (LimbMode::Active, Some(hold)) => {
                let pace =
                    (aim.translation - before.translation) / seconds + (before.translation - now.translation) * closing;
                run(&mut muscle, ANGULAR, spin, inertia * RESPONSE, torque * hold);
                run(&mut muscle, LINEAR, pace, mass * RESPONSE, mass * MAX_PULL * hold);
            }
            (LimbMode::Limp, None) => {
                run(&mut muscle, ANGULAR, Vec3::ZERO, inertia * RESPONSE, inertia * LIMP_FRICTION);
            }
            _ => {}
        }
        muscle
    }
}

impl Doll {
    /// Where a limb's joint is on the limb above. Clips may move joints, but what is limp goes back to its rest.
    fn anchor(&self, limb: usize, aim: Pose, slack: f32) -> Vec3 {
        let limbs = &self.anatomy.limbs;
        let at_rest =
            self.parent(limb).map_or(Vec3::ZERO, |parent| (limbs[limb].rest - limbs[parent].rest) * self.scale);
        if slack >= 1.0 { at_rest } else { aim.translation.lerp(at_rest, slack) }
    }

    fn set_joints(&self, limb: usize, aim: Pose, rapier: &mut PhysicsWorld) {
        let (Some(member), settings) = (&self.members[limb], &self.anatomy.limbs[limb].settings) else { return };
        let (now, mut muscle) = (self.relative(limb, |it| self.pose(it, &rapier.bodies)), relaxed_muscle());
        if let Some(link) = member.link.and_then(|link| rapier.impulse_joints.get_mut(link, false)) {
            link.data.set_local_anchor1(self.anchor(limb, aim, member.slack));
            if settings.link == LimbLink::Ball {
                muscle = twist_stop(&link.data, settings.twist, now.rotation);
            }
        }
        let hold = (limb == self.top).then_some(self.hold);
        let muscle = member.flex(muscle, now, aim, hold, rapier.integration_parameters.dt);
        rapier.impulse_joints.get_mut(member.muscle, false).into_iter().for_each(|it| it.data = muscle);
    }
}

impl Physics {
    /// Before a step. `animated` has each limb's pose in the world, and `blend` the seconds that a change of profile takes.
    pub fn drive_ragdoll(&mut self, entity: Entity, animated: &[Pose], blend: f32) {
        let (Some(doll), rapier) = (self.dolls.get_mut(entity), &mut self.rapier) else { return };
        let seconds = rapier.integration_parameters.dt;
        let progress = if blend > seconds { seconds / blend } else { 1.0 };
        doll.find_entanglements(rapier, false);
        let is_driven = doll.members().any(|(_, member)| member.mode == LimbMode::Active);
        self.has_lulled |= doll.settle(&mut rapier.bodies, seconds);
        let mut goals = animated.to_vec();
        for limb in 0..doll.members.len() {
            let Some(member) = &mut doll.members[limb] else { continue };
            member.regained.0 = (member.regained.0 + progress).min(1.0);
            member.slack =
                (member.slack + if member.mode == LimbMode::Limp { progress } else { -progress }).clamp(0.0, 1.0);
            let Some(member) = &doll.members[limb] else { continue };
            let aim = member.blended(doll.relative(limb, |it| animated[it]));
            goals[limb] = doll.parent(limb).map_or(aim, |parent| goals[parent] * aim);

            let body = &mut rapier.bodies[member.body];
            let is_moved = member.mode == LimbMode::Kinematic && *body.position() != goals[limb];
            if is_moved {
                body.set_next_kinematic_position(goals[limb]);
            } else if is_driven {
                body.wake_up(true);
            }
            let is_idle = |it: &Member| it.mode == LimbMode::Kinematic;
            let above = doll.parent(limb).and_then(|parent| doll.members[parent].as_ref());
            // A tail must not sleep on while the hips walk off.
            if above.is_some_and(|it| {
                is_idle(it) && rapier.bodies[it.body].next_position() != rapier.bodies[it.body].position()
            }) {
                rapier.bodies[member.body].wake_up(true);
            }
            let is_jointed = !is_idle(member) || above.is_some_and(|it| !is_idle(it));
            member.engage(is_jointed, rapier);
            // What lies still is left alone, so that it can sleep.
            if is_jointed && !rapier.bodies[member.body].is_sleeping() {
                doll.set_joints(limb, aim, rapier);
            }
            doll.members[limb].iter_mut().for_each(|member| member.aim = Some(aim));
        }
    }
}
