//! Where entities are: local and world transforms, and parents.

use crate::{Transform, World, components::NavAgent};
use glam::{Affine3, Quat, Vec3};
use moonseed_base::{Entity, Result, fail};

/// How many entities a chain from parent to child may hold.
pub(crate) const MAX_DEPTH: usize = 256;

impl World {
    #[inline]
    pub fn local(&self, entity: Entity) -> &Transform {
        self.hierarchy.local(entity.index())
    }

    #[inline]
    pub fn local_mut(&mut self, entity: Entity) -> &mut Transform {
        self.hierarchy.local_mut(entity.index())
    }

    /// From the entity's space to the world's.
    pub fn matrix(&self, entity: Entity) -> Affine3 {
        self.hierarchy.matrix(entity.index())
    }

    pub fn world_transform(&self, entity: Entity) -> Transform {
        self.hierarchy.relative(entity.index(), None)
    }

    /// A point of the world in the entity's space.
    pub fn to_local(&self, entity: Entity, point: Vec3) -> Result<Vec3> {
        let matrix = self.matrix(entity);
        let local = matrix.matrix3.try_inverse().map(|inverse| inverse * (point - matrix.translation));
        match local.filter(|local| local.is_finite()) {
            Some(local) => Ok(local),
            None => fail!("{} has a scale of zero, so no point lies in its space", self.label(entity)),
        }
    }

    pub fn set_world_position(&mut self, entity: Entity, position: Vec3) -> Result<()> {
        let local = self.parent(entity).map_or(Ok(position), |parent| self.to_local(parent, position))?;
        self.local_mut(entity).position = local;
        Ok(())
    }

    pub fn set_world_rotation(&mut self, entity: Entity, rotation: Quat) {
        let undo = |parent| (self.world_transform(parent).rotation.inverse() * rotation).normalize();
        self.local_mut(entity).rotation = self.parent(entity).map_or(rotation, undo);
    }

    /// Moves an entity so that it is neither drawn on its way nor sweeps anything aside.
    pub fn teleport(&mut self, entity: Entity, position: Vec3) -> Result<()> {
        self.update_transforms();
        self.set_world_position(entity, position)?;
        self.propagate_teleport();
        self.component_mut::<NavAgent>(entity).into_iter().for_each(|agent| agent.crossing = None);
        Ok(())
    }

    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.hierarchy.parent(entity.index()).map(|index| self.entities.at(index))
    }

    pub fn children(&self, entity: Entity) -> Vec<Entity> {
        self.hierarchy.children(entity.index()).map(|index| self.entities.at(index)).collect()
    }

    /// The entity and its descendants, each parent before its children.
    pub fn subtree(&self, entity: Entity) -> Vec<Entity> {
        self.hierarchy.subtree(entity.index()).map(|index| self.entities.at(index)).collect()
    }

    /// Whether `entity` is `top` or one of its descendants.
    pub fn is_within(&self, entity: Entity, top: Entity) -> bool {
        self.hierarchy.lineage(entity.index()).any(|index| index == top.index())
    }

    /// Either the entity's local transform stays as it is, or, with `keep_world`, its place in the world.
    pub fn set_parent(&mut self, entity: Entity, parent: Option<Entity>, keep_world: bool) -> Result<()> {
        if parent == self.parent(entity) {
            return Ok(());
        }
        if let Some(parent) = parent {
            self.check_parent(entity, parent)?;
        }
        if keep_world {
            let world = Transform { position: self.matrix(entity).translation, ..self.world_transform(entity) };
            *self.local_mut(entity) = parent.map_or(Ok(world), |parent| self.seen_from(parent, &world))?;
        }
        self.hierarchy.set_parent(entity.index(), parent.map(Entity::index));
        self.refresh_activity(entity);
        self.remake_colliders_within(entity);
        Ok(())
    }

    fn seen_from(&self, parent: Entity, world: &Transform) -> Result<Transform> {
        let (position, above) = (self.to_local(parent, world.position)?, self.world_transform(parent));
        let rotation = (above.rotation.inverse() * world.rotation).normalize();
        Ok(Transform { position, rotation, scale: world.scale / above.scale })
    }

    fn check_parent(&self, entity: Entity, parent: Entity) -> Result<()> {
        if entity == self.root {
            fail!("the root cannot have a parent");
        }
        if self.is_within(parent, entity) {
            fail!("{} cannot be a child of itself or of its own descendant", self.label(entity));
        }
        let depth = |index| self.hierarchy.lineage(index).count();
        let deepest = self.hierarchy.subtree(entity.index()).map(depth).max().unwrap_or(1);
        if depth(parent.index()) + deepest - depth(entity.index()) + 1 > MAX_DEPTH {
            fail!("entities nest at most {MAX_DEPTH} deep");
        }
        Ok(())
    }
}
