//! Carries moves from the hierarchy to physics and the scene, and the results of a step back.

use crate::{World, components::Shape};
use glam::Vec3;
use moonseed_assets::{Arrangement, Purpose};
use moonseed_base::{Entity, Result};
use moonseed_diagnostics::memory::{self, Category};
use moonseed_physics::{BodyKind, CharacterController, Collider, Geometry, Placement, RayHit, RigidBody};
use moonseed_scene::Look;
use std::collections::BTreeSet;

#[derive(Clone, Default)]
pub(crate) struct Pending {
    /// Colliders to make anew. They wait, because a description may name the collider before its body or its model.
    colliders: BTreeSet<Entity>,
    /// Dynamic bodies that were awake in the last step.
    awake: Vec<Entity>,
    /// Kept for its memory.
    moved: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Script,
    Teleport,
    Step,
}

impl World {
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
            match self.component::<RigidBody>(entity).map(|body| body.kind) {
                Some(BodyKind::Dynamic) if cause == Cause::Step => dragged.push(entity),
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
        Some(Geometry { hash: pieces.shape_hash(), pieces, hint: model.collider, kind, scale })
    }

    pub fn step_physics(&mut self) {
        self.update_transforms();
        self.physics.step();
        // Those that fell asleep in this step have moved in it too, and have lost their velocity.
        let awake: Vec<Entity> = self.physics.awake_bodies().collect();
        let mut bodies = std::mem::replace(&mut self.sync.awake, awake.clone());
        bodies.extend(awake);
        bodies.retain(|&entity| self.is_alive(entity));
        let mut done = BTreeSet::new();
        while !bodies.is_empty() {
            // Parents first, as a child's local transform follows from theirs.
            bodies.sort_by_cached_key(|body| (self.hierarchy.lineage(body.index()).count(), *body));
            bodies.dedup();
            bodies.iter().for_each(|&body| self.follow_body(body));
            done.extend(bodies.iter().copied());
            bodies = self.propagate(Cause::Step);
            // A sleeping body stays where it lies when its parent rolls away.
            bodies.retain(|body| !done.contains(body));
        }
    }

    fn follow_body(&mut self, entity: Entity) {
        self.copy_velocity(entity);
        let is_dynamic = self.component::<RigidBody>(entity).is_some_and(|body| body.kind == BodyKind::Dynamic);
        let Some(state) = self.physics.body_state(entity).filter(|_| is_dynamic) else { return };
        // Under a parent of no size there is no place to put it.
        if self.set_world_position(entity, state.position).is_ok() {
            self.set_world_rotation(entity, state.rotation);
        }
    }

    fn copy_velocity(&mut self, entity: Entity) {
        if let (Some(state), Some(body)) = (self.physics.body_state(entity), self.component_mut::<RigidBody>(entity)) {
            (body.velocity, body.angular_velocity) = (state.velocity, state.angular_velocity);
        }
    }

    pub fn apply_impulse(&mut self, entity: Entity, impulse: Vec3, point: Option<Vec3>) {
        self.update_transforms();
        self.physics.apply_impulse(entity, impulse, point);
        self.copy_velocity(entity);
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

    /// Casts a ray along a unit direction, past the entities in `ignore` and their descendants.
    pub fn raycast(&mut self, origin: Vec3, direction: Vec3, max_distance: f32, ignore: &[Entity]) -> Option<RayHit> {
        self.update_transforms();
        let accepts =
            |hit: Entity| self.hierarchy.lineage(hit.index()).all(|at| !ignore.contains(&self.entities.at(at)));
        self.physics.raycast(origin, direction, max_distance, accepts)
    }
}
