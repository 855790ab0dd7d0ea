//! Bodies, joints, queries, characters and ragdolls on rapier, and cloth. Everything is named by its entity and lies in
//! world space.

mod body;
mod character;
mod cloth;
mod collider;
mod decomposition;
mod joint;
mod layers;
mod mass;
mod outlines;
mod query;
mod ragdoll;
mod scenery;
mod shapes;
mod swift;
mod touches;

pub use body::{BodyKind, BodyState, RigidBody, Shove};
pub use character::{CharacterController, Movement};
pub use cloth::{Capsule, Cloth, ClothCollider, ClothPins, Fabric, Fitting, Foliage, Garment, Plant, Stirred, Wind};
pub use collider::{Collider, ColliderShape, Geometry};
pub use joint::{Joint, JointEnd, JointKind, JointRest};
pub use layers::{DEFAULT_LAYER, PhysicsConfig};
pub use query::{Ground, Hit, Probe, Sieve};
pub use ragdoll::{Anatomy, LimbSet, LimbState, Pose, RagdollOrder, RagdollState, ShownLimb};
pub use shapes::{PreparedShapes, ShapeOrder};
pub use touches::{Impact, Pair, Touch};

use glam::{Quat, Vec3};
use moonseed_base::{Entity, EntityMap, MAX_MAGNITUDE};
use moonseed_diagnostics::{
    memory::{self, Category},
    profile,
};
use rapier3d::prelude::{ColliderHandle, PhysicsWorld, RigidBodyHandle};
use std::sync::Arc;

/// Of a body, a collider and a joint: rapier's, and what goes with it here and in rapier's indices.
const BYTES_A_SLOT: [usize; 3] = [
    size_of::<rapier3d::prelude::RigidBody>() + 300,
    size_of::<rapier3d::prelude::Collider>() + 300,
    size_of::<rapier3d::prelude::ImpulseJoint>() + 300,
];
const BYTES_A_PAIR: usize = 1500;

/// Where something stands in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Placement {
    const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// Nested scales can multiply past what the solver takes.
    fn is_usable(&self) -> bool {
        let limit = Vec3::splat(MAX_MAGNITUDE);
        self.position.abs().cmple(limit).all() && self.scale.abs().cmple(limit).all() && self.rotation.is_finite()
    }

    fn pose(&self) -> Pose {
        Pose::from_parts(self.position, self.rotation)
    }
}

/// Whose a collider or a body of rapier's is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tag {
    pub entity: Entity,
    /// Which body of the entity's ragdoll.
    pub limb: Option<usize>,
}

impl Tag {
    fn of(user_data: u128) -> Self {
        Self { entity: Entity::from_bits(user_data as u64), limb: ((user_data >> 64) as usize).checked_sub(1) }
    }
}

/// A copy goes on exactly as the original would: it has the contacts, and what the solver remembers of them.
pub struct Physics {
    rapier: PhysicsWorld,
    config: Arc<PhysicsConfig>,
    bodies: EntityMap<body::Body>,
    colliders: EntityMap<collider::Attached>,
    /// Those among them that are triggers.
    triggers: EntityMap<()>,
    characters: EntityMap<character::Character>,
    joints: EntityMap<joint::Link>,
    dolls: EntityMap<ragdoll::Doll>,
    touches: touches::Touches,
    shapes: shapes::ShapeCache,
    /// Colliders that were made or moved since the last step, and that queries cannot find yet.
    unindexed: Vec<ColliderHandle>,
    /// Kinematic bodies whose colliders have gone ahead of them, for queries to find before the step.
    sweeping: Vec<Entity>,
    /// Bodies that have a force on them for the next step.
    forced: Vec<RigidBodyHandle>,
    /// Whether any has been told to sleep since the last one.
    has_lulled: bool,
    /// Whether no body was swift after the last step, and nothing has set a velocity since.
    are_all_slow: bool,
    /// The boxes in which static colliders have changed, if anyone wants to know.
    reshaped: Option<Vec<[Vec3; 2]>>,
    /// The most bodies, colliders and joints that there have been. Rapier keeps their slots.
    most: [usize; 3],
}

fn copy(from: &PhysicsWorld) -> PhysicsWorld {
    PhysicsWorld {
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
    }
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        Self {
            rapier: copy(&self.rapier),
            config: self.config.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            triggers: self.triggers.clone(),
            characters: self.characters.clone(),
            joints: self.joints.clone(),
            dolls: self.dolls.clone(),
            touches: self.touches.clone(),
            shapes: self.shapes.clone(),
            unindexed: self.unindexed.clone(),
            sweeping: self.sweeping.clone(),
            forced: self.forced.clone(),
            has_lulled: self.has_lulled,
            are_all_slow: self.are_all_slow,
            reshaped: self.reshaped.clone(),
            most: self.most,
        }
    }
}

impl Physics {
    /// Roughly what a copy takes. Copies share their shapes.
    pub fn estimate_bytes(&self) -> usize {
        let slots = self.slot_counts().into_iter().zip(BYTES_A_SLOT).map(|(count, bytes)| count * bytes);
        slots.sum::<usize>() + BYTES_A_PAIR * self.rapier.narrow_phase.contact_pairs().count()
    }

    fn slot_counts(&self) -> [usize; 3] {
        let now = [self.rapier.bodies.len(), self.rapier.colliders.len(), self.rapier.impulse_joints.len()];
        std::array::from_fn(|kind| now[kind].max(self.most[kind]))
    }

    pub fn new(seconds_per_step: f32) -> Self {
        let mut rapier = PhysicsWorld::new();
        rapier.integration_parameters.dt = seconds_per_step;
        Self {
            rapier,
            config: Arc::default(),
            bodies: EntityMap::default(),
            colliders: EntityMap::default(),
            triggers: EntityMap::default(),
            joints: EntityMap::default(),
            dolls: EntityMap::default(),
            touches: touches::Touches::default(),
            forced: Vec::new(),
            has_lulled: false,
            are_all_slow: false,
            reshaped: None,
            most: [0; 3],
            characters: EntityMap::default(),
            shapes: shapes::ShapeCache::default(),
            unindexed: Vec::new(),
            sweeping: Vec::new(),
        }
    }

    pub fn config(&self) -> &PhysicsConfig {
        &self.config
    }

    /// It holds for what is made from now on.
    pub fn set_config(&mut self, config: &PhysicsConfig) {
        self.config = Arc::new(config.clone());
    }

    /// Steps a copy of the same bodies in rapier alone, for a benchmark to compare with.
    pub fn bare_stepper(&self) -> impl FnMut() + use<> {
        let mut rapier = copy(&self.rapier);
        move || rapier.step()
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
        self.most = self.slot_counts();
        // A game without physics should not pay for waking the workers.
        if !self.rapier.bodies.is_empty() || !self.rapier.colliders.is_empty() || self.touching().next().is_some() {
            let (listener, swift) = (touches::Listener::default(), self.swift_bodies());
            self.rapier.step_with_events(&ragdoll::Filter(&self.dolls), &listener);
            self.touches.hear(listener);
            self.hold_back(swift);
            self.release_quarantined();
        }
        self.wake_sleepwalkers();
        self.weigh_joints();
        self.clear_forces();
    }
}
