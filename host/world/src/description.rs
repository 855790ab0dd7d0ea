//! Entities to and from plain data.

use crate::{Transform, World, components::Kind};
use glam::{Quat, Vec3};
use moonseed_base::{Entity, Reflect, Result, Value, fail};
use std::collections::BTreeMap;

/// Describes an entity as plain data. A vector may be a list of three numbers, and a rotation a list of four.
#[derive(Reflect, Clone, Debug)]
pub struct EntityDescription {
    /// What `world.find` and messages call it. It need not be unique.
    pub name: String,
    /// Relative to the parent.
    #[field(unit = "m")]
    pub position: Vec3,
    /// Relative to the parent: a `Quat`, or its x, y, z and w.
    #[field(default = Quat::IDENTITY)]
    pub rotation: Quat,
    /// Relative to the parent.
    #[field(default = Vec3::ONE)]
    pub scale: Vec3,
    /// The entity that it moves with.
    pub parent: Option<Entity>,
    /// False spawns it switched off.
    #[field(default = true)]
    pub enabled: bool,
    /// Labels for `world.tagged` to find it by.
    pub tags: Vec<String>,
    /// The fields of each component, under its name: `Model` for one of the host's, `game.mover` for a behaviour.
    pub components: BTreeMap<String, Value>,
    /// Descriptions of entities to spawn as its children.
    pub children: Vec<Value>,
    /// The path of a prefab whose root it is. Its other fields then override that root's.
    pub prefab: Option<String>,
    /// With `prefab`: patches for that prefab's other entities, by id.
    pub overrides: Option<BTreeMap<String, Value>>,
    /// In a prefab's file, siblings sort by this, and then by id. Left out, it is 0.
    pub order: Option<f64>,
}

impl World {
    /// Spawns one entity with the host's components, or nothing. Behaviours and children are the caller's to add.
    pub fn spawn(&mut self, description: EntityDescription) -> Result<Entity> {
        let EntityDescription { position, rotation, scale, .. } = description;
        if description.overrides.is_some() {
            fail!("overrides: there is no 'prefab' to override");
        }
        let parent = description.parent.map(|parent| self.check(parent)).transpose();
        let parent = parent.map_err(|error| error.within("parent"))?;
        let entity = self.create(Transform { position, rotation, scale })?;
        match self.fill(entity, parent, description) {
            Ok(()) => Ok(entity),
            Err(error) => self.destroy(entity).and(Err(error)),
        }
    }

    fn fill(&mut self, entity: Entity, parent: Option<Entity>, description: EntityDescription) -> Result<()> {
        self.set_name(entity, description.name);
        description.tags.iter().for_each(|tag| self.set_tag(entity, tag, true));
        self.set_enabled(entity, description.enabled);
        self.set_parent(entity, parent, false)?;
        for (name, fields) in &description.components {
            let added = Kind::named(name).and_then(|kind| self.add_component(entity, kind, fields));
            added.map_err(|error| error.within("components"))?;
        }
        self.kinds_of(entity)
            .try_for_each(|kind| self.check_names(entity, kind, None))
            .map_err(|error| error.within("components"))
    }

    /// What [`World::spawn`] takes to make the entity again, apart from its parent.
    pub fn describe(&self, entity: Entity) -> EntityDescription {
        let Transform { position, rotation, scale } = *self.local(entity);
        let components = self.kinds_of(entity).map(|kind| (kind.name().to_owned(), self.component_table(entity, kind)));
        EntityDescription {
            name: self.name(entity).to_owned(),
            position,
            rotation,
            scale,
            enabled: self.is_enabled(entity),
            tags: self.tags(entity).to_vec(),
            components: components.collect(),
            ..EntityDescription::default()
        }
    }
}
