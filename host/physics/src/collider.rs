//! Colliders: the forms that bodies, characters and rays meet.

use crate::{DEFAULT_LAYER, Physics, Placement, PreparedShapes, ShapeOrder};
use glam::Vec3;
use moonseed_assets::{Arrangement, ColliderHint, HeightField, ShapeKind};
use moonseed_base::{Entity, Reflect};
use rapier3d::prelude::{ActiveCollisionTypes, ActiveEvents, ColliderBuilder, ColliderHandle, Pose};
use std::sync::Arc;

/// The form of a `Collider`.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColliderShape {
    /// Follows the entity's `Shape`, or its `Model` as that one's description says; with neither, a box.
    Auto,
    /// A box.
    Box,
    /// A sphere as wide as the size's largest component.
    Sphere,
    /// A capsule that stands along Y.
    Capsule,
    /// A cylinder that stands along Y.
    Cylinder,
    /// The convex hull of the entity's `Shape` or `Model`.
    Convex,
    /// The triangles of the entity's `Shape` or `Model`. On a dynamic body or as a trigger, their convex hull.
    Mesh,
    /// Up to 32 hulls that together fit the entity's `Shape` or `Model`, so that even a dynamic body keeps its hollows.
    Compound,
    /// The heights of the entity's `Terrain`, which take far less time and memory than its triangles. Without one, a mesh.
    HeightField,
}

/// Makes the entity solid. It is part of the nearest `RigidBody` on the entity or above it, and static without one.
#[derive(Reflect, Clone, Debug)]
pub struct Collider {
    /// Its form.
    pub shape: ColliderShape,
    /// Its full extent before the entity's scale. Left out, it fits the entity's `Shape` or `Model`, or is 1 m.
    #[field(above = 0.0, unit = "m")]
    pub size: Option<Vec3>,
    /// Moves it in the entity's own space. With a `size`, this is where its centre lies.
    #[field(unit = "m")]
    pub offset: Vec3,
    /// 0 is ice, and 1 is rubber. Two colliders in contact use the mean of theirs.
    #[field(default = 0.5, min = 0.0, max = 100.0)]
    pub friction: f32,
    /// The share of its speed that a bounce keeps. Two colliders in contact use the mean of theirs.
    #[field(min = 0.0, max = 1.0)]
    pub restitution: f32,
    /// One of the `physics.materials` of `scripts/conf.lua`. It takes the place of `friction` and `restitution`.
    pub material: Option<String>,
    /// One of its `physics.layers`.
    #[field(default = DEFAULT_LAYER.to_owned())]
    pub layer: String,
    /// Makes it stop nothing and weigh nothing, and tell of the bodies and characters that enter and leave it.
    pub trigger: bool,
}

impl Collider {
    /// Whether its form or its size comes from what the entity looks like.
    pub fn follows_geometry(&self) -> bool {
        use ColliderShape::{Box, Capsule, Cylinder, Sphere};
        self.size.is_none() || !matches!(self.shape, Box | Sphere | Capsule | Cylinder)
    }
}

/// What an entity looks like, for its collider to follow.
pub struct Geometry {
    pub pieces: Arrangement,
    /// Of the pieces.
    pub hash: u64,
    pub hint: ColliderHint,
    /// Which built-in shape the model is, if it is one.
    pub kind: Option<ShapeKind>,
    pub scale: Vec3,
    /// A terrain's, with its size.
    pub heights: Option<(Arc<HeightField>, Vec3)>,
}

#[derive(Clone)]
pub(crate) struct Attached {
    pub handle: ColliderHandle,
    body: Option<Entity>,
    /// The entity's scale, which is baked into the shape.
    scale: Vec3,
    /// The shape's origin, from the entity's.
    centre: Vec3,
    /// The hash and the hint of the geometry that it was fitted to.
    fitted_to: Option<(u64, ColliderHint)>,
}

impl Physics {
    /// Makes or remakes an entity's collider. `placement` is relative to `body` if there is one.
    pub fn insert_collider(
        &mut self,
        entity: Entity,
        settings: &Collider,
        geometry: Option<&Geometry>,
        placement: &Placement,
        body: Option<Entity>,
    ) {
        self.remove_collider(entity);
        // Every part of a model may be hidden, and every voxel gone.
        if !placement.is_usable() || geometry.is_some_and(|geometry| geometry.pieces.0.is_empty()) {
            return;
        }
        let parent = body.and_then(|body| self.bodies.get(body)).map(|body| body.handle);
        let (shape, centre) = self.shapes.fit(settings, geometry, placement.scale, self.is_dynamic(body));
        let builder = ColliderBuilder::new(shape)
            .position(placement.pose() * Pose::from_translation(centre))
            .friction(settings.friction)
            .restitution(settings.restitution)
            .user_data(entity.bits().into());
        let builder = match settings.material.as_ref().and_then(|name| self.config.materials.get(name)) {
            Some(material) => material.coat(builder),
            None => builder,
        };
        let builder = match settings.trigger {
            // What is inside is found by a query, which also sees characters.
            true => builder.sensor(true).active_collision_types(ActiveCollisionTypes::empty()),
            false => builder.active_events(ActiveEvents::COLLISION_EVENTS),
        };
        let handle = self.rapier.insert_collider(builder.collision_groups(self.config.groups(&settings.layer)), parent);
        settings.trigger.then(|| self.triggers.insert(entity, ()));
        let fitted_to = geometry.map(|geometry| (geometry.hash, geometry.hint));
        self.colliders.insert(entity, Attached { handle, body, scale: placement.scale, centre, fitted_to });
        self.unindexed.push(handle);
        self.note_scenery(handle);
        if let Some(body) = body {
            self.spread_mass(body);
        }
    }

    fn is_dynamic(&self, body: Option<Entity>) -> bool {
        body.and_then(|body| self.bodies.get(body)).is_some_and(|body| self.rapier.bodies[body.handle].is_dynamic())
    }

    /// Whether an entity's collider is already the one for this geometry.
    pub fn fits(&self, entity: Entity, geometry: &Geometry) -> bool {
        self.colliders.get(entity).is_some_and(|attached| attached.fitted_to == Some((geometry.hash, geometry.hint)))
    }

    /// What [`Physics::insert_collider`] would have to build, for another thread to do first.
    pub fn order_shape(&self, settings: Collider, geometry: Geometry, scale: Vec3, body: Option<Entity>) -> ShapeOrder {
        ShapeOrder { settings, geometry, scale, is_dynamic: self.is_dynamic(body) }
    }

    /// They serve for as long as the caller keeps them.
    pub fn take_in_shapes(&mut self, prepared: &PreparedShapes) {
        self.shapes.take_in(prepared);
    }

    pub fn remove_collider(&mut self, entity: Entity) {
        self.colliders.get(entity).map(|attached| attached.handle).inspect(|handle| self.note_scenery(*handle));
        let Some(attached) = self.colliders.remove(entity) else { return };
        self.triggers.remove(entity);
        self.shapes.leaving.extend(self.rapier.remove_collider(attached.handle).map(|it| it.shared_shape().clone()));
        if let Some(body) = attached.body {
            self.spread_mass(body);
        }
    }

    /// Moves a collider, relative to its body if it has one. False means that it must be remade instead.
    pub fn place_collider(&mut self, entity: Entity, placement: &Placement) -> bool {
        let fits = |attached: &&Attached| attached.scale == placement.scale && placement.is_usable();
        let Some(attached) = self.colliders.get(entity).filter(fits) else { return false };
        let (handle, pose) = (attached.handle, placement.pose() * Pose::from_translation(attached.centre));
        let body = attached.body;
        if self.rapier.colliders[handle].position_wrt_parent() == Some(&pose) {
            return true;
        }
        // Scripts often set a position to what it is.
        let is_moved = *self.rapier.colliders[handle].position() != pose;
        is_moved.then(|| self.note_scenery(handle));
        match self.rapier.colliders[handle].parent() {
            Some(parent) => {
                let collider = &mut self.rapier.colliders[handle];
                collider.set_position_wrt_parent(pose);
                collider.set_position(*self.rapier.bodies[parent].position() * pose);
                if let Some(body) = body.and_then(|body| self.bodies.get_mut(body)) {
                    body.is_rearranged = true;
                }
            }
            None => self.rapier.colliders[handle].set_position(pose),
        }
        self.unindexed.push(handle);
        is_moved.then(|| self.note_scenery(handle));
        true
    }
}
