//! Joints between bodies.

mod load;
mod settings;

pub use settings::{Joint, JointKind, JointRest};

use crate::{Physics, Placement};
use glam::{Quat, Vec3};
use moonseed_base::Entity;
use rapier3d::prelude::*;
use std::f32::consts::{PI, TAU};

/// The share of the way to its target that a motor would cover in a second, if it did not slow down.
const SERVO_RATE: f32 = 12.0;
/// So high that only its greatest force keeps a motor from its speed.
const MOTOR_GRIP: f32 = 1e6;
/// Joints are not warm-started, so a chain or a motor on a long lever needs more of them than a stack does.
const EXTRA_ITERATIONS: usize = 7;
/// A motor that is slower lets its bodies sleep.
const IDLE_SPEED: f32 = 0.01;

/// One of the two entities of a joint.
#[derive(Clone, Copy)]
pub struct JointEnd {
    pub body: Option<Entity>,
    /// Relative to that body.
    pub within: Placement,
    pub world: Placement,
}

impl JointEnd {
    pub const WORLD: Self = Self { body: None, within: Placement::IDENTITY, world: Placement::IDENTITY };
}

#[derive(Clone)]
pub(crate) struct Link {
    pub handle: ImpulseJointHandle,
    /// What the solver was last given, without the impulses that it writes back.
    given: GenericJoint,
    /// Follows an end that has no body.
    stand_in: Option<RigidBodyHandle>,
    /// Of its two bodies, before the step.
    velocities: [Vec3; 2],
    pub force: f32,
}

/// The turn about X in a rotation, from -π to π.
pub(crate) fn twist_of(rotation: Quat) -> f32 {
    2.0 * libm::atan2f(rotation.x * rotation.w.signum(), rotation.w.abs())
}

/// Keeps the second frame's X within an angle of the first one's.
pub(crate) fn limit_swing(joint: &mut GenericJoint, angle: f32) {
    joint.coupled_axes = JointAxesMask::ANG_Y | JointAxesMask::ANG_Z;
    // Below zero, since the solver takes the lower bound for a stop as well.
    joint.set_limits(JointAxis::AngY, [-1.0, angle]);
}

/// The solver reuses the contacts of bodies that have hardly moved, and asks whether a joint forbids them only once more
/// than a collider's place has changed.
fn doubt_contacts(body: &RigidBody, colliders: &mut ColliderSet) {
    for &handle in body.colliders() {
        let groups = colliders[handle].collision_groups();
        colliders[handle].set_collision_groups(InteractionGroups::none());
        colliders[handle].set_collision_groups(groups);
    }
}

impl Joint {
    /// Its place, with X along its axis, in the space that a placement is in.
    fn frame(&self, placement: &Placement) -> Pose {
        let turn = Quat::from_rotation_arc(Vec3::X, self.axis.normalize_or(Vec3::Y));
        placement.pose() * Pose::from_parts(self.anchor * placement.scale, turn)
    }

    /// Where it holds on to the other end, if it is made now.
    pub fn find_rest(&self, own: &JointEnd, other: &JointEnd) -> JointRest {
        let here = other.world.pose().inverse() * self.frame(&own.world);
        let by_default = if self.keeps_distance() && self.other.is_some() { Vec3::ZERO } else { here.translation };
        let position = self.other_anchor.map_or(by_default, |anchor| anchor * other.world.scale);
        JointRest { position, rotation: here.rotation, length: position.distance(here.translation) }
    }

    /// From the second frame as the first one sees it.
    fn measure(&self, offset: &Pose) -> f32 {
        match self.kind {
            JointKind::Fixed => 0.0,
            JointKind::Hinge | JointKind::Ball => twist_of(offset.rotation),
            JointKind::Slider => offset.translation.x,
            JointKind::Rope | JointKind::Spring => offset.translation.length(),
        }
    }

    /// What its motor should run at, if it has one.
    fn motor_velocity(&self, position: f32, seconds: f32) -> Option<f32> {
        let Some(target) = self.motor_target else { return self.motor_speed };
        let way = match self.limits {
            Some(limits) if self.kind == JointKind::Slider => target.min(limits.y).max(limits.x) - position,
            None if self.kind == JointKind::Slider => target - position,
            None => (target - position + PI).rem_euclid(TAU) - PI,
            // The long way round, where the short one is barred.
            Some(limits) => {
                let middle = limits.element_sum() / 2.0;
                target.min(limits.y).max(limits.x) - middle - ((position - middle + PI).rem_euclid(TAU) - PI)
            }
        };
        let most = self.motor_speed.map_or(f32::MAX, f32::abs);
        Some((way * SERVO_RATE.min(0.5 / seconds)).clamp(-most, most))
    }

    fn build(&self, rest: &JointRest, motor: Option<f32>) -> GenericJoint {
        let (locked, free) = match self.kind {
            JointKind::Fixed => (JointAxesMask::LOCKED_FIXED_AXES, None),
            JointKind::Hinge => (JointAxesMask::LOCKED_REVOLUTE_AXES, Some(JointAxis::AngX)),
            JointKind::Slider => (JointAxesMask::LOCKED_PRISMATIC_AXES, Some(JointAxis::LinX)),
            JointKind::Ball => (JointAxesMask::LOCKED_SPHERICAL_AXES, Some(JointAxis::AngX)),
            JointKind::Rope | JointKind::Spring => (JointAxesMask::empty(), None),
        };
        let (mut joint, length) = (GenericJoint::new(locked), self.length.unwrap_or(rest.length));
        if let Some(axis) = free {
            self.limits.inspect(|limits| _ = joint.set_limits(axis, limits.to_array()));
            motor.inspect(|&speed| {
                joint.set_motor_velocity(axis, speed, MOTOR_GRIP).set_motor_max_force(axis, self.motor_force);
            });
        }
        match self.kind {
            JointKind::Ball if let Some(swing) = self.swing => limit_swing(&mut joint, swing),
            JointKind::Rope => _ = joint.set_limits(JointAxis::LinX, [0.0, length]),
            JointKind::Spring => {
                joint.set_motor_position(JointAxis::LinX, length, self.stiffness, self.damping);
                joint.set_motor_model(JointAxis::LinX, MotorModel::ForceBased);
            }
            _ => {}
        }
        if self.keeps_distance() {
            joint.coupled_axes = JointAxesMask::LIN_AXES;
        }
        joint.contacts_enabled = self.collides.unwrap_or(self.keeps_distance());
        joint
    }
}

impl Physics {
    /// Makes a joint, or brings it up to date, before a step.
    pub fn update_joint(
        &mut self,
        entity: Entity,
        settings: &Joint,
        rest: &JointRest,
        own: &JointEnd,
        other: &JointEnd,
    ) {
        let handle_of = |end: &JointEnd| Some(self.bodies.get(end.body?)?.handle);
        let is_usable = [own, other].iter().all(|end| end.world.is_usable() && end.within.is_usable());
        let (Some(second), first) = (handle_of(own).filter(|_| is_usable), handle_of(other)) else {
            return self.remove_joint(entity);
        };
        let is_current = |link: &Link| {
            let joint = self.rapier.impulse_joints.get(link.handle);
            joint.is_some_and(|it| Some(it.body1()) == first.or(link.stand_in) && it.body2() == second)
        };
        if !self.joints.get(entity).is_some_and(is_current) {
            self.remove_joint(entity);
            let follower = RigidBodyBuilder::kinematic_position_based().pose(other.world.pose());
            let holder = first.unwrap_or_else(|| self.rapier.insert_body(follower));
            let (given, stand_in) = (GenericJoint::default(), first.is_none().then_some(holder));
            self.rapier.bodies[second].set_additional_pgs_iterations(EXTRA_ITERATIONS);
            let handle = self.rapier.insert_impulse_joint(holder, second, given);
            self.joints.insert(entity, Link { handle, given, stand_in, velocities: [Vec3::ZERO; 2], force: 0.0 });
        }
        let Some(link) = self.joints.get_mut(entity) else { return };
        let Some(first) = first.or(link.stand_in) else { return };
        let bodies = &mut self.rapier.bodies;
        if link.stand_in.is_some() && *bodies[first].position() != other.world.pose() {
            bodies[first].set_next_kinematic_position(other.world.pose());
            bodies[second].wake_up(true);
        }
        let within = if link.stand_in.is_some() { Pose::IDENTITY } else { other.within.pose() };
        let frames = [within * Pose::from_parts(rest.position, rest.rotation), settings.frame(&own.within)];
        let offset = (*bodies[first].position() * frames[0]).inverse() * *bodies[second].position() * frames[1];
        let motor = settings.motor_velocity(settings.measure(&offset), self.rapier.integration_parameters.dt);
        let mut joint =
            settings.build(rest, motor.map(|speed| if speed.abs() < IDLE_SPEED / 10.0 { 0.0 } else { speed }));
        [joint.local_frame1, joint.local_frame2] = frames;
        link.velocities = [first, second].map(|body| bodies[body].linvel());
        if link.stand_in.is_none() && link.given.contacts_enabled && !joint.contacts_enabled {
            doubt_contacts(&bodies[second], &mut self.rapier.colliders);
        }
        if joint != link.given || motor.is_some_and(|speed| speed.abs() > IDLE_SPEED) {
            link.given = joint;
            self.rapier.impulse_joints.get_mut(link.handle, true).into_iter().for_each(|it| it.data = joint);
        }
    }

    pub fn remove_joint(&mut self, entity: Entity) {
        let Some(link) = self.joints.remove(entity) else { return };
        self.rapier.remove_impulse_joint(link.handle);
        link.stand_in.map(|body| self.rapier.remove_body(body));
    }

    /// Where a joint's two frames are in the world.
    pub(crate) fn frames_of(&self, handle: ImpulseJointHandle) -> Option<[Pose; 2]> {
        let (joint, bodies) = (self.rapier.impulse_joints.get(handle)?, &self.rapier.bodies);
        let (first, second) = (bodies[joint.body1()].position(), bodies[joint.body2()].position());
        Some([*first * joint.data.local_frame1, *second * joint.data.local_frame2])
    }

    /// Its angle or its distance, and the force that it bore in the last step.
    pub fn joint_state(&self, entity: Entity, settings: &Joint) -> Option<(f32, f32)> {
        let link = self.joints.get(entity)?;
        let [first, second] = self.frames_of(link.handle)?;
        Some((settings.measure(&(first.inverse() * second)), link.force))
    }
}
