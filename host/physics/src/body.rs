//! Rigid bodies.

use crate::{Physics, Placement, entity_of};
use glam::{Quat, Vec3};
use moonseed_base::{Entity, Reflect};
use rapier3d::prelude::{Pose, RigidBodyBuilder, RigidBodyHandle, RigidBodyType};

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
}

/// What a step or an impulse changes.
#[derive(Clone, Copy, Debug)]
pub struct BodyState {
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    pub angular_velocity: Vec3,
}

#[derive(Clone)]
pub(crate) struct Body {
    pub handle: RigidBodyHandle,
    mass: f32,
}

impl Physics {
    pub fn insert_body(&mut self, entity: Entity, settings: &RigidBody, placement: &Placement) {
        let mut builder = RigidBodyBuilder::dynamic().user_data(entity.bits().into());
        if placement.is_usable() {
            builder = builder.pose(placement.pose());
        }
        self.bodies.insert(entity, Body { handle: self.rapier.insert_body(builder), mass: 0.0 });
        self.configure_body(entity, settings);
    }

    pub fn configure_body(&mut self, entity: Entity, settings: &RigidBody) {
        let Some(entry) = self.bodies.get_mut(entity) else { return };
        let body = &mut self.rapier.bodies[entry.handle];
        let kind = match settings.kind {
            BodyKind::Dynamic => RigidBodyType::Dynamic,
            BodyKind::Kinematic => RigidBodyType::KinematicPositionBased,
            BodyKind::Static => RigidBodyType::Fixed,
        };
        body.set_body_type(kind, true);
        body.lock_rotations(settings.lock_rotation, true);
        body.set_linvel(settings.velocity, true);
        body.set_angvel(settings.angular_velocity, true);
        body.set_gravity_scale(settings.gravity_scale, true);
        body.set_linear_damping(settings.linear_damping);
        body.set_angular_damping(settings.angular_damping);
        if std::mem::replace(&mut entry.mass, settings.mass) != settings.mass {
            self.spread_mass(entity);
        }
    }

    /// Removes the body and the colliders that are attached to it.
    pub fn remove_body(&mut self, entity: Entity) {
        let Some(Body { handle, .. }) = self.bodies.remove(entity) else { return };
        for &collider in self.rapier.bodies[handle].colliders() {
            self.colliders.remove(entity_of(self.rapier.colliders[collider].user_data));
        }
        self.rapier.remove_body(handle);
    }

    /// Gives the body's colliders the one density that adds up to its mass.
    pub(crate) fn spread_mass(&mut self, entity: Entity) {
        let Some(&Body { handle, mass }) = self.bodies.get(entity) else { return };
        let (body, colliders) = (&mut self.rapier.bodies[handle], &mut self.rapier.colliders);
        let volume: f32 = body.colliders().iter().map(|&collider| colliders[collider].volume()).sum();
        let is_solid = (1e-12..1e18).contains(&volume);
        for &collider in body.colliders() {
            colliders[collider].set_density(if is_solid { mass / volume } else { 0.0 });
        }
        body.set_additional_mass(if is_solid { 0.0 } else { mass }, true);
        // At once, for an impulse given before the next step.
        body.recompute_mass_properties_from_colliders(colliders);
    }

    /// A kinematic body sweeps to its place during the next step, unless it is teleported. Others jump there.
    pub fn place_body(&mut self, entity: Entity, placement: &Placement, teleport: bool) {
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
    }

    /// The step must find a sweeping body's colliders where the sweep starts.
    pub(crate) fn call_back_colliders(&mut self) {
        while let Some(entity) = self.sweeping.pop() {
            if let Some(&Body { handle, .. }) = self.bodies.get(entity) {
                self.place_colliders_of(handle, *self.rapier.bodies[handle].position());
            }
        }
    }

    fn place_colliders_of(&mut self, body: RigidBodyHandle, pose: Pose) {
        for &handle in self.rapier.bodies[body].colliders() {
            let collider = &mut self.rapier.colliders[handle];
            collider.set_position(collider.position_wrt_parent().map_or(pose, |relative| pose * *relative));
            self.unindexed.push(handle);
        }
    }

    /// Pushes a dynamic body at a point in world space, or else at its centre of mass.
    pub fn apply_impulse(&mut self, entity: Entity, impulse: Vec3, point: Option<Vec3>) {
        let Some(entry) = self.bodies.get(entity) else { return };
        let body = &mut self.rapier.bodies[entry.handle];
        match point {
            Some(point) => body.apply_impulse_at_point(impulse, point, true),
            None => body.apply_impulse(impulse, true),
        }
    }

    /// `None` too for a body that the solver has lost to infinity.
    pub fn body_state(&self, entity: Entity) -> Option<BodyState> {
        let body = &self.rapier.bodies[self.bodies.get(entity)?.handle];
        let (position, rotation) = (body.translation(), *body.rotation());
        let (velocity, angular_velocity) = (body.linvel(), body.angvel());
        let is_finite = (position + velocity + angular_velocity).is_finite() && rotation.is_finite();
        is_finite.then_some(BodyState { position, rotation, velocity, angular_velocity })
    }

    /// The bodies that are awake, in an order that is the same in every run.
    pub fn awake_bodies(&self) -> impl Iterator<Item = Entity> {
        self.rapier.active_bodies().map(|(_, body)| entity_of(body.user_data))
    }
}
