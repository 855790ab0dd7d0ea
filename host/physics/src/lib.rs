//! Bodies, colliders, queries and characters on rapier. Everything is named by its entity and lies in world space.

mod body;
mod character;
mod collider;
mod outlines;
mod query;
mod shapes;

pub use body::{BodyKind, BodyState, RigidBody};
pub use character::{CharacterController, Movement};
pub use collider::{Collider, ColliderShape, Geometry};
pub use query::{Ground, RayHit};
pub use shapes::{PreparedShapes, ShapeOrder};

use glam::{Quat, Vec3};
use moonseed_base::{Entity, EntityMap, MAX_MAGNITUDE};
use moonseed_diagnostics::{
    memory::{self, Category},
    profile,
};
use rapier3d::prelude::{ColliderHandle, PhysicsWorld, Pose};

/// Where something stands in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Placement {
    /// Nested scales can multiply past what the solver takes.
    fn is_usable(&self) -> bool {
        let limit = Vec3::splat(MAX_MAGNITUDE);
        self.position.abs().cmple(limit).all() && self.scale.abs().cmple(limit).all() && self.rotation.is_finite()
    }

    fn pose(&self) -> Pose {
        Pose::from_parts(self.position, self.rotation)
    }
}

pub struct Physics {
    rapier: PhysicsWorld,
    bodies: EntityMap<body::Body>,
    colliders: EntityMap<collider::Attached>,
    characters: EntityMap<character::Character>,
    shapes: shapes::ShapeCache,
    /// Colliders that were made or moved since the last step, and that queries cannot find yet.
    unindexed: Vec<ColliderHandle>,
    /// Kinematic bodies whose colliders have gone ahead of them, for queries to find before the step.
    sweeping: Vec<Entity>,
}

/// A copy goes on exactly as the original would: it has the contacts, and what the solver remembers of them.
impl Clone for Physics {
    fn clone(&self) -> Self {
        let from = &self.rapier;
        let rapier = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            // These two hold only scratch memory.
            physics_pipeline: Default::default(),
            collision_pipeline: Default::default(),
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            impulse_joints: from.impulse_joints.clone(),
            multibody_joints: from.multibody_joints.clone(),
            soft_bodies: from.soft_bodies.clone(),
            ccd_solver: from.ccd_solver.clone(),
        };
        Self {
            rapier,
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            characters: self.characters.clone(),
            shapes: self.shapes.clone(),
            unindexed: self.unindexed.clone(),
            sweeping: self.sweeping.clone(),
        }
    }
}

impl Physics {
    /// Roughly what a copy takes. Copies share their shapes.
    pub fn estimate_bytes(&self) -> usize {
        let Self { rapier, .. } = self;
        1000 * (rapier.bodies.len() + rapier.colliders.len()) + 1500 * rapier.narrow_phase.contact_pairs().count()
    }

    pub fn new(seconds_per_step: f32) -> Self {
        let mut rapier = PhysicsWorld::new();
        rapier.integration_parameters.dt = seconds_per_step;
        Self {
            rapier,
            bodies: EntityMap::default(),
            colliders: EntityMap::default(),
            characters: EntityMap::default(),
            shapes: shapes::ShapeCache::default(),
            unindexed: Vec::new(),
            sweeping: Vec::new(),
        }
    }

    pub fn gravity(&self) -> Vec3 {
        self.rapier.gravity
    }

    pub fn set_gravity(&mut self, gravity: Vec3) {
        if gravity != self.rapier.gravity {
            self.rapier.gravity = gravity;
            self.rapier.wake_up_all(true);
        }
    }

    pub fn step(&mut self) {
        let _measured = (profile::scope("physics"), memory::charge(Category::Physics));
        self.call_back_colliders();
        self.unindexed.clear();
        // A game without physics should not pay for waking the workers.
        if !self.rapier.bodies.is_empty() || !self.rapier.colliders.is_empty() {
            self.rapier.step();
        }
    }
}

fn entity_of(user_data: u128) -> Entity {
    Entity::from_bits(user_data as u64)
}
