//! Rigid bodies.

use crate::{Physics, Placement, Tag, swift::SWIFT};
use glam::{Quat, Vec3};
use moonseed_base::{Entity, Reflect};
use rapier3d::prelude::{Pose, RigidBodyActivation, RigidBodyBuilder, RigidBodyHandle, RigidBodyType};

/// What moves a `RigidBody`.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum BodyKind {
    /// Gravity, contacts and impulses move it.
    Dynamic,
    /// Scripts move it by its entity's position, and it pushes dynamic bodies aside.
    Kinematic,
    /// It stands still.
    Static,
}

/// Makes the entity a physical body. Its form is every `Collider` on it and on its descendants.
#[derive(Reflect, Clone, Debug)]
pub struct RigidBody {
    /// What moves it.
    pub kind: BodyKind,
    /// Spread evenly over the volume of its colliders.
    #[field(default = 1.0, min = 0.001, unit = "kg")]
    pub mass: f32,
    /// In world space. Setting it moves only a dynamic body.
    #[field(unit = "m/s")]
    pub velocity: Vec3,
    /// The axis that it spins about in world space, times the speed.
    #[field(unit = "rad/s")]
    pub angular_velocity: Vec3,
    /// Multiplies the world's gravity for this body.
    #[field(default = 1.0)]
    pub gravity_scale: f32,
    /// How fast it loses velocity, as if in thick air.
    #[field(min = 0.0, unit = "1/s")]
    pub linear_damping: f32,
    /// How fast it loses spin.
    #[field(default = 0.05, min = 0.0, unit = "1/s")]
    pub angular_damping: f32,
    /// Keeps contacts and impulses from turning it.
    pub lock_rotation: bool,
    /// However fast, no body passes through what is static. This keeps it from passing through moving bodies too.
    pub continuous: bool,
    /// Whether it stops being simulated while it lies still, until something disturbs it.
    #[field(default = true)]
    pub can_sleep: bool,
}

/// What a script does to a dynamic body. A point is in world space; without one, it is the centre of mass.
#[derive(Clone, Copy, Debug)]
pub enum Shove {
    Impulse(Vec3, Option<Vec3>),
    AngularImpulse(Vec3),
    /// For the next step.
    Force(Vec3, Option<Vec3>),
    Torque(Vec3),
    Wake,
    Sleep,
}

/// What a step or an impulse changes.
#[derive(Clone, Copy, Debug)]
pub struct BodyState {
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    pub angular_velocity: Vec3,
}

impl BodyState {
    pub(crate) fn of(body: &rapier3d::prelude::RigidBody) -> Option<Self> {
        let (position, rotation) = (body.translation(), *body.rotation());
        let (velocity, angular_velocity) = (body.linvel(), body.angvel());
        let is_finite = (position + velocity + angular_velocity).is_finite() && rotation.is_finite();
        is_finite.then_some(Self { position, rotation, velocity, angular_velocity })
    }
}

#[derive(Clone)]
pub(crate) struct Body {
    pub handle: RigidBodyHandle,
    pub mass: f32,
    /// Whether a collider has moved within it since its centre of mass was last found here. A step finds that by itself.
    pub is_rearranged: bool,
}

impl Physics {
    pub fn insert_body(&mut self, entity: Entity, settings: &RigidBody, placement: &Placement) {
        let mut builder = RigidBodyBuilder::dynamic().user_data(entity.bits().into());
        if placement.is_usable() {
            builder = builder.pose(placement.pose());
        }
        self.bodies.insert(entity, Body { handle: self.rapier.insert_body(builder), mass: 0.0, is_rearranged: false });
        self.configure_body(entity, settings);
    }

    pub fn configure_body(&mut self, entity: Entity, settings: &RigidBody) {
        (settings.kind != BodyKind::Static).then(|| self.note_scenery_of(entity));
        let Some(entry) = self.bodies.get_mut(entity) else { return };
        let body = &mut self.rapier.bodies[entry.handle];
        let kind = match settings.kind {
            BodyKind::Dynamic => RigidBodyType::Dynamic,
            BodyKind::Kinematic => RigidBodyType::KinematicPositionBased,
            BodyKind::Static => RigidBodyType::Fixed,
        };
        // A sweep that it has been given would never be made.
        if body.is_kinematic() && kind != body.body_type() {
            body.set_position(*body.next_position(), true);
        }
        body.set_body_type(kind, true);
        body.lock_rotations(settings.lock_rotation, true);
        body.set_linvel(settings.velocity, true);
        self.are_all_slow = false;
        body.set_angvel(settings.angular_velocity, true);
        // The solver's own waking would not last.
        (body.gravity_scale() != settings.gravity_scale).then(|| body.wake_up(true));
        body.set_gravity_scale(settings.gravity_scale, true);
        body.set_linear_damping(settings.linear_damping);
        body.set_angular_damping(settings.angular_damping);
        body.enable_ccd(settings.continuous);
        if settings.can_sleep != (body.activation().angular_threshold >= 0.0) {
            *body.activation_mut() =
                if settings.can_sleep { RigidBodyActivation::active() } else { RigidBodyActivation::cannot_sleep() };
        }
        if std::mem::replace(&mut entry.mass, settings.mass) != settings.mass {
            let handle = entry.handle;
            self.spread_mass(entity);
            // A spring or a breakable joint must feel it.
            if self.rapier.impulse_joints_with(handle).next().is_some() {
                self.rapier.wake_up(handle, true);
            }
        }
    }

    /// Removes the body and the colliders that are attached to it.
    pub fn remove_body(&mut self, entity: Entity) {
        self.note_scenery_of(entity);
        let Some(Body { handle, .. }) = self.bodies.remove(entity) else { return };
        for &collider in self.rapier.bodies[handle].colliders() {
            let owner = Tag::of(self.rapier.colliders[collider].user_data).entity;
            self.colliders.remove(owner);
            self.triggers.remove(owner);
        }
        self.rapier.remove_body(handle);
    }

    /// A kinematic body sweeps to its place during the next step, unless it is teleported. Others jump there.
    pub fn place_body(&mut self, entity: Entity, placement: &Placement, teleport: bool) {
        self.note_scenery_of(entity);
        let Some(entry) = self.bodies.get(entity).filter(|_| placement.is_usable()) else { return };
        let (body, pose) = (&mut self.rapier.bodies[entry.handle], placement.pose());
        if body.is_kinematic() && !teleport {
            body.set_next_kinematic_position(pose);
            self.sweeping.push(entity);
        } else {
            body.set_position(pose, true);
        }
        let handle = entry.handle;
        self.place_colliders_of(handle, pose);
        self.note_scenery_of(entity);
    }

    fn note_scenery_of(&mut self, entity: Entity) {
        let body = self.bodies.get(entity).map(|body| &self.rapier.bodies[body.handle]).filter(|body| body.is_fixed());
        body.map(|body| body.colliders().to_vec())
            .into_iter()
            .flatten()
            .for_each(|collider| self.note_scenery(collider));
    }

    /// The step must find a sweeping body's colliders where the sweep starts.
    pub(crate) fn call_back_colliders(&mut self) {
        while let Some(entity) = self.sweeping.pop() {
            if let Some(&Body { handle, .. }) = self.bodies.get(entity) {
                self.place_colliders_of(handle, *self.rapier.bodies[handle].position());
            }
        }
    }

    pub(crate) fn place_colliders_of(&mut self, body: RigidBodyHandle, pose: Pose) {
        for &handle in self.rapier.bodies[body].colliders() {
            let collider = &mut self.rapier.colliders[handle];
            collider.set_position(collider.position_wrt_parent().map_or(pose, |relative| pose * *relative));
            self.unindexed.push(handle);
        }
    }

    pub fn shove(&mut self, entity: Entity, shove: Shove) {
        let Some(entry) = self.bodies.get_mut(entity) else { return };
        let (handle, body) = (entry.handle, &mut self.rapier.bodies[entry.handle]);
        if std::mem::take(&mut entry.is_rearranged) {
            body.recompute_mass_properties_from_colliders(&self.rapier.colliders);
        }
        self.are_all_slow = false;
        match shove {
            Shove::Impulse(impulse, Some(point)) => body.apply_impulse_at_point(impulse, point, true),
            Shove::Impulse(impulse, None) => body.apply_impulse(impulse, true),
            Shove::AngularImpulse(impulse) => body.apply_torque_impulse(impulse, true),
            Shove::Force(force, Some(point)) => body.add_force_at_point(force, point, true),
            Shove::Force(force, None) => body.add_force(force, true),
            Shove::Torque(torque) => body.add_torque(torque, true),
            Shove::Wake => body.wake_up(true),
            Shove::Sleep if body.is_dynamic() => {
                body.sleep();
                self.has_lulled = true;
            }
            Shove::Sleep => {}
        }
        self.forced.extend(matches!(shove, Shove::Force(..) | Shove::Torque(_)).then_some(handle));
    }

    pub(crate) fn clear_forces(&mut self) {
        for handle in self.forced.drain(..) {
            if let Some(body) = self.rapier.bodies.get_mut(handle) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
    }

    /// The solver stops a body whose motion has overflowed where it last was, and switches it off for good.
    pub(crate) fn release_quarantined(&mut self) {
        for &handle in self.rapier.physics_pipeline.quarantine().bodies() {
            self.rapier.bodies[handle].set_enabled(true);
        }
    }

    /// A body that was told to sleep among others that stay awake goes on moving, but meets nothing. So it is woken.
    pub(crate) fn wake_sleepwalkers(&mut self) {
        if std::mem::take(&mut self.has_lulled) {
            let walkers: Vec<_> =
                self.rapier.active_bodies().filter(|(_, it)| it.is_sleeping()).map(|it| it.0).collect();
            walkers.into_iter().for_each(|handle| self.rapier.bodies[handle].wake_up(false));
        }
    }

    pub fn is_sleeping(&self, entity: Entity) -> bool {
        self.bodies.get(entity).is_some_and(|body| self.rapier.bodies[body.handle].is_sleeping())
    }

    /// `None` too for a body that the solver has lost to infinity.
    pub fn body_state(&self, entity: Entity) -> Option<BodyState> {
        BodyState::of(&self.rapier.bodies[self.bodies.get(entity)?.handle])
    }

    /// Visits the bodies that are awake, in an order that is the same in every run.
    pub fn visit_awake(&mut self, mut visit: impl FnMut(Entity, BodyState)) {
        self.are_all_slow = true;
        for (_, body) in self.rapier.active_bodies() {
            self.are_all_slow &= body.linvel().length_squared() <= SWIFT * SWIFT;
            let tag = Some(Tag::of(body.user_data)).filter(|tag| body.user_data != 0 && tag.limb.is_none());
            tag.zip(BodyState::of(body)).into_iter().for_each(|(tag, state)| visit(tag.entity, state));
        }
    }
}
