//! Spawns blueprints, and remembers which entities came from which.

use super::{
    Blueprint, Library,
    blueprint::{Contents, Part, map_references},
};
use crate::World;
use moonseed_base::{Entity, Result, Value};
use std::rc::Rc;

/// One spawning of a prefab, for as long as its root lives.
pub(crate) struct Instance {
    /// `prefab`, with the overrides that the script gave.
    pub(super) description: Value,
    pub(super) blueprint: Rc<Blueprint>,
    /// For each node. Some may have been destroyed.
    pub(super) entities: Vec<Entity>,
}

#[derive(Clone, Copy)]
pub(crate) struct Membership {
    pub(super) root: Entity,
    pub(super) node: u32,
}

/// A behaviour for Lua to put on an entity.
pub struct Placed {
    pub entity: Entity,
    pub name: Rc<str>,
    pub fields: Value,
}

impl Instance {
    /// A field, or all of them, with this instance's entities for its references.
    pub(super) fn bind(&self, part: &Part, value: &Value) -> Value {
        match part.has_references {
            true => map_references(value, |id| {
                self.blueprint.find(id).map_or(Value::Nil, |at| Value::Entity(self.entities[at]))
            }),
            false => value.clone(),
        }
    }

    pub(super) fn behaviours_of(&self, node: usize) -> impl Iterator<Item = Placed> {
        let parts = self.blueprint.nodes[node].contents.parts.iter().filter(|part| part.kind.is_none());
        let entity = self.entities[node];
        parts.map(move |part| Placed { entity, name: part.name.clone(), fields: self.bind(part, &part.fields) })
    }
}

impl World {
    /// Spawns a prefab with the host's components, or nothing, and returns its root. `description` has `prefab`, and
    /// any overrides.
    pub fn instantiate(&mut self, library: &mut Library, description: Value, parent: Option<Entity>) -> Result<Entity> {
        let blueprint = library.instance_blueprint(&description, false)?;
        self.spawn_blueprint(blueprint, description, parent)
    }

    pub(super) fn spawn_blueprint(
        &mut self,
        blueprint: Rc<Blueprint>,
        description: Value,
        parent: Option<Entity>,
    ) -> Result<Entity> {
        // Growing by doubling would touch twice the memory, and fresh memory is much of a large level's cost.
        self.hierarchy.reserve(self.entities.reserve(blueprint.nodes.len()));
        let mut entities = Vec::with_capacity(blueprint.nodes.len());
        for node in &blueprint.nodes {
            match self.spawn_contents(&node.contents, entities.get(node.parent).copied().or(parent)) {
                Ok(entity) => entities.push(entity),
                Err(error) => return entities.first().map_or(Ok(()), |&root| self.destroy(root)).and(Err(error)),
            }
        }
        let root = entities[0];
        let instance = Instance { description, blueprint, entities };
        (0..instance.entities.len()).for_each(|node| self.add_referring(&instance, node));
        self.enrol(instance);
        Ok(root)
    }

    /// Adds the host's components that name other entities, which [`World::spawn_contents`] leaves until all are there.
    pub(super) fn add_referring(&mut self, instance: &Instance, node: usize) {
        for part in instance.blueprint.nodes[node].contents.parts.iter().filter(|part| part.has_references) {
            // It was checked as the prefab was resolved.
            let _ = part
                .kind
                .map(|kind| self.add_component(instance.entities[node], kind, &instance.bind(part, &part.fields)));
        }
    }

    pub(super) fn enrol(&mut self, instance: Instance) {
        let root = instance.entities[0];
        for (&entity, node) in instance.entities.iter().zip(0..) {
            if self.is_alive(entity) {
                self.entities.set_membership(entity, Membership { root, node });
            }
        }
        self.instances.insert(root, Rc::new(instance));
    }

    pub(super) fn spawn_contents(&mut self, contents: &Contents, parent: Option<Entity>) -> Result<Entity> {
        let entity = self.create(contents.transform)?;
        self.set_name(entity, contents.name.clone());
        contents.tags.iter().for_each(|tag| self.set_tag(entity, tag, true));
        self.set_enabled(entity, contents.is_enabled);
        let mut of_host =
            contents.parts.iter().filter(|it| !it.has_references).filter_map(|it| Some((it.kind?, &it.fields)));
        let filled = self.set_parent(entity, parent, false);
        let filled = filled.and_then(|()| of_host.try_for_each(|(kind, it)| self.add_component(entity, kind, it)));
        filled.map(|()| entity).or_else(|error| self.destroy(entity).and(Err(error)))
    }

    /// The instance that an entity was spawned in, and its node there.
    pub(super) fn membership(&self, entity: Entity) -> Option<(&Rc<Instance>, usize)> {
        let Membership { root, node } = self.entities.info(entity).membership?;
        let instance = self.instances.get(root)?;
        (instance.entities.get(node as usize) == Some(&entity)).then_some((instance, node as usize))
    }

    /// The root and the path of the prefab that an entity was spawned with, and its id in that.
    pub fn source_of(&self, entity: Entity) -> Option<(Entity, &str, &str)> {
        let (instance, node) = self.membership(entity)?;
        Some((instance.entities[0], instance.description.get("prefab").as_str()?, &instance.blueprint.nodes[node].id))
    }

    /// The living entity that has an id inside the instance that `entity` is, or else the nearest one that it is in.
    pub fn find_by_id(&self, entity: Entity, id: &str) -> Option<Entity> {
        let (instance, node) = self.membership(entity)?;
        let scopes =
            std::iter::successors(Some(&*instance.blueprint.nodes[node].id), |it| Some(it.rsplit_once('/')?.0));
        let mut ids = scopes.map(|scope| format!("{scope}/{id}")).chain([id.to_owned()]);
        Some(instance.entities[ids.find_map(|id| instance.blueprint.find(&id))?]).filter(|&found| self.is_alive(found))
    }

    /// The behaviours that a prefab gives the living entities of the instance with this root.
    pub fn placed_behaviours(&self, root: Entity) -> Vec<Placed> {
        let Some(instance) = self.instances.get(root) else { return Vec::new() };
        let living = (0..instance.entities.len()).filter(|&node| self.is_alive(instance.entities[node]));
        living.flat_map(|node| instance.behaviours_of(node)).collect()
    }

    pub fn instance_roots(&self) -> Vec<Entity> {
        self.instances.iter().map(|(root, _)| root).collect()
    }

    /// The description of each instance, in no order.
    pub fn instance_descriptions(&self) -> impl Iterator<Item = &Value> {
        self.instances.iter().map(|(_, instance)| &instance.description)
    }
}
