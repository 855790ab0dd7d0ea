//! Joins physics to entities. This file carries moves from the hierarchy to physics and the scene.

mod joints;
mod queries;
mod step;
mod touches;

pub use queries::{RayFilter, Way};
pub use touches::Contact;

use crate::{
    World,
    components::{Foliage, KINDS, Ragdoll, Shape, Stored},
};
use glam::Vec3;
use moonseed_assets::{Arrangement, Purpose};
use moonseed_base::{Entity, EntityMap, Result};
use moonseed_diagnostics::memory::{self, Category};
use moonseed_physics::{
    BodyKind, CharacterController, Collider, Geometry, Physics, PhysicsConfig, Placement, RigidBody,
};
use moonseed_scene::Look;
use std::collections::BTreeSet;

#[derive(Clone, Default)]
pub(crate) struct Pending {
    /// Colliders to make anew. They wait, because a description may name the collider before its body or its model.
    colliders: BTreeSet<Entity>,
    /// Dynamic bodies that were awake in the last step.
    awake: Vec<Entity>,
    /// Joints that lack a body, which has been said.
    pub loose_joints: EntityMap<()>,
    /// These two are kept for their memory.
    moved: Vec<usize>,
    stepped: Vec<step::Moved>,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Script,
    Teleport,
    Step,
}

impl World {
    pub fn physics(&self) -> &Physics {
        &self.physics
    }

    /// Applies the project's layers and materials to all that names one.
    pub fn configure_physics(&mut self, config: &PhysicsConfig) {
        if self.physics.config() == config {
            return;
        }
        self.physics.set_config(config);
        self.navigation.forget_meshes();
        for kind in [Collider::KIND, CharacterController::KIND, Ragdoll::KIND] {
            for entity in self.query(&[kind], None) {
                (KINDS[kind.index()].deactivate)(self, entity);
                (KINDS[kind.index()].activate)(self, entity);
            }
        }
    }

    /// Brings world transforms, physics and the scene up to date with what scripts have done.
    pub fn update_transforms(&mut self) {
        self.propagate(Cause::Script);
        self.show_edits();
        while let Some(entity) = self.sync.colliders.pop_first() {
            let _charge = memory::charge(Category::Physics);
            self.make_collider(entity);
        }
    }

    pub(crate) fn propagate_teleport(&mut self) {
        self.propagate(Cause::Teleport);
    }

    /// Returns the dynamic bodies that a step has dragged along with an ancestor.
    fn propagate(&mut self, cause: Cause) -> Vec<Entity> {
        let (mut moved, mut dragged) = (std::mem::take(&mut self.sync.moved), Vec::new());
        self.hierarchy.update(&mut moved);
        for index in moved.drain(..) {
            let entity = self.entities.at(index);
            self.scene.place(entity, self.hierarchy.matrix(index), cause == Cause::Teleport);
            if !self.is_active(entity) {
                continue;
            }
            self.has(entity, Foliage::KIND).then(|| self.garden.touch(entity));
            if cause == Cause::Teleport && self.has(entity, Ragdoll::KIND) {
                self.carry_ragdoll(entity);
            }
            match self.component::<RigidBody>(entity).map(|body| body.kind) {
                Some(BodyKind::Dynamic) if cause == Cause::Step => {
                    dragged.extend(self.parent(entity).map(|_| entity));
                    // Its own collider has gone with it already.
                    if !self.has(entity, CharacterController::KIND) {
                        continue;
                    }
                }
                Some(_) => self.physics.place_body(entity, &self.placement(entity), cause == Cause::Teleport),
                None => {}
            }
            if let Some(settings) = self.component::<CharacterController>(entity).cloned() {
                self.physics.place_character(entity, &settings, &self.placement(entity));
            }
            if self.component::<Collider>(entity).is_some()
                && !self.physics.place_collider(entity, &self.collider_placement(entity).0)
            {
                self.remake_collider(entity);
            }
        }
        self.sync.moved = moved;
        dragged
    }

    pub(crate) fn placement(&self, entity: Entity) -> Placement {
        self.world_transform(entity).placement()
    }

    /// The collider's place relative to its body, and that body.
    pub(crate) fn collider_placement(&self, entity: Entity) -> (Placement, Option<Entity>) {
        let mut lineage = self.hierarchy.lineage(entity.index()).map(|index| self.entities.at(index));
        let body = lineage.find(|&above| self.component::<RigidBody>(above).is_some());
        (self.hierarchy.relative(entity.index(), body.map(Entity::index)).placement(), body)
    }

    pub(crate) fn remake_collider(&mut self, entity: Entity) {
        if self.component::<Collider>(entity).is_some() {
            self.sync.colliders.insert(entity);
        }
    }

    pub(crate) fn remake_colliders_within(&mut self, top: Entity) {
        self.subtree(top).into_iter().for_each(|entity| self.remake_collider(entity));
    }

    pub(crate) fn make_collider(&mut self, entity: Entity) {
        let Some(settings) = self.component::<Collider>(entity).filter(|_| self.is_active(entity)).cloned() else {
            return;
        };
        let geometry = settings.follows_geometry().then(|| self.geometry(entity)).flatten();
        let (placement, body) = self.collider_placement(entity);
        self.physics.insert_collider(entity, &settings, geometry.as_ref(), &placement, body);
    }

    /// Blocks until the entity's model is loaded, since the simulation depends on it.
    pub(crate) fn geometry(&self, entity: Entity) -> Option<Geometry> {
        let (look, kind, scale) = match self.component::<Shape>(entity) {
            Some(shape) => (shape.look(&self.assets), Some(shape.kind), shape.size),
            None if let Some(built) = self.terrains.get(entity) => {
                (Look { model: built.model.clone(), restyle: None }, None, Vec3::ONE)
            }
            None => (self.looks.get(entity)?.clone(), None, Vec3::ONE),
        };
        let model = self.assets.get(&look.model);
        let pieces = Arrangement::new(&model, look.restyle.as_deref(), Purpose::Collision);
        let heights = self.terrain_heights(entity).filter(|_| kind.is_none());
        Some(Geometry { hash: pieces.shape_hash(), pieces, hint: model.collider, kind, scale, heights })
    }

    /// Moves a character as far as the level lets it, and returns how far that was.
    pub fn move_character(&mut self, entity: Entity, wish: Vec3) -> Result<Vec3> {
        self.update_transforms();
        let Some(settings) = self.component::<CharacterController>(entity).cloned() else { return Ok(Vec3::ZERO) };
        let blocks = |other: Entity| self.hierarchy.lineage(other.index()).all(|index| index != entity.index());
        let Some(movement) = self.physics.move_character(entity, &settings, wish, blocks) else {
            return Ok(Vec3::ZERO);
        };
        let displacement = movement.feet - self.matrix(entity).translation;
        self.set_world_position(entity, movement.feet)?;
        if let Some(controller) = self.component_mut::<CharacterController>(entity) {
            controller.grounded = movement.grounded;
        }
        for pushed in movement.pushed {
            self.copy_velocity(pushed);
        }
        Ok(displacement)
    }
}
