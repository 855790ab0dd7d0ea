//! A world's entities as a saved game has them: what was spawned, in order, each as a patch on its prefab.

use super::{
    Instance, ROOT,
    blueprint::{Contents, reference},
};
use crate::{Transform, World, components::Kind};
use glam::Vec3;
use moonseed_base::{Entity, Reflect, Table, Value, patch};

/// An entity's children, where they are not in the order of their spawning.
pub(super) const CHILDREN: &str = "children";
/// For an entity that the game has given a parent: where it is to stay if that is gone.
pub(super) const WORLD_PLACE: &str = "world_place";
/// For a body or a character that has only settled: where it was placed. If the level moves it, it goes along.
pub(super) const RESTED_AT: &str = "rested_at";
/// How far sideways that may have taken it, in metres.
const SETTLING: f32 = 0.05;
const OWN_FIELDS: [&str; 6] = ["name", "position", "rotation", "scale", "enabled", "tags"];

/// The fields of a component that are not at their defaults.
fn without_defaults(kind: Kind, field: impl Fn(usize) -> Value) -> Value {
    let fields = kind.info().fields.iter().enumerate().map(|(index, info)| (index, info.name, field(index)));
    let set = fields.filter(|(index, _, value)| *value != Value::Nil && !value.is_same(&(kind.info().default)(*index)));
    Value::Table(set.map(|(_, name, value)| (name.to_owned(), value)).collect())
}

fn state(contents: &Contents, components: Table, parent: Option<Entity>) -> Value {
    let own = OWN_FIELDS.map(|name| (name.to_owned(), contents.field(name)));
    let mut state = Value::Table(own.into());
    state.set_path(&["components"], Value::Table(components));
    state.set_path(&["parent"], parent.to_value());
    state
}

fn state_as_placed(contents: &Contents, instance: Option<&Instance>, parent: Option<Entity>) -> Value {
    let components = contents.parts.iter().filter_map(|part| {
        let (kind, instance) = part.kind.zip(instance)?;
        let field = |index: usize| instance.bind(part, part.fields.get(kind.info().fields[index].name));
        Some((part.name.to_string(), without_defaults(kind, field)))
    });
    let mut sorted =
        Contents { parts: Vec::new(), name: contents.name.clone(), tags: contents.tags.clone(), ..*contents };
    sorted.tags.sort();
    sorted.tags.dedup();
    state(&sorted, components.collect(), parent)
}

impl World {
    pub(super) fn state_now(&self, entity: Entity) -> Value {
        let (name, tags) = (self.name(entity).to_owned(), self.tags(entity).to_vec());
        let contents = Contents {
            name,
            tags,
            transform: *self.local(entity),
            is_enabled: self.is_enabled(entity),
            ..Contents::default()
        };
        let components = self
            .kinds_of(entity)
            .map(|kind| (kind.name().to_owned(), without_defaults(kind, |index| self.field(entity, kind, index))));
        state(&contents, components.collect(), self.parent(entity))
    }

    /// What a saved game calls an entity: the number of what it was spawned with, and its id in that. Like `#2/door`.
    pub fn saved_key(&self, entity: Entity) -> String {
        match self.is_alive(entity).then(|| self.source_of(entity)) {
            None => format!("#gone/{}", entity.local_bits()),
            Some(None) => format!("#{}/{ROOT}", self.serial(entity)),
            Some(Some((root, _, id))) => format!("#{}/{id}", self.serial(root)),
        }
    }

    pub fn save_entities(&self) -> Value {
        let is_first = |&entity: &Entity| self.membership(entity).is_none_or(|(_, node)| node == 0);
        let mut firsts: Vec<Entity> = self.entities.iter().filter(is_first).collect();
        firsts.sort_by_key(|&entity| self.serial(entity));
        let saved = Value::List(firsts.into_iter().map(|first| self.save_spawned(first)).collect());
        saved.map(&mut |value| if let Value::Entity(it) = value { Some(reference(&self.saved_key(*it))) } else { None })
    }

    fn save_spawned(&self, first: Entity) -> Value {
        let (mut changes, instance) = (Vec::new(), self.instances.get(first));
        match instance {
            None => changes.extend(self.change_since(&Contents::default(), None, first).map(|it| (ROOT.into(), it))),
            Some(instance) => {
                for (node, &entity) in instance.blueprint.nodes.iter().zip(&instance.entities) {
                    let parent = (entity != first).then(|| instance.entities[node.parent]);
                    changes
                        .extend(self.change_since(&node.contents, parent, entity).map(|it| (node.id.to_string(), it)));
                }
            }
        }
        let description = instance.map_or(Value::Nil, |instance| instance.description.clone());
        let id = Value::Number(self.serial(first) as f64);
        Value::table([("id", id), ("instance", description), ("changes", Value::Table(changes.into_iter().collect()))])
    }

    /// The patch from an entity as it was placed to the entity as it is.
    fn change_since(&self, placed: &Contents, parent: Option<Entity>, entity: Entity) -> Option<Value> {
        if !self.is_alive(entity) {
            return Some(patch::removal());
        }
        let (mut now, children) = (self.state_now(entity), self.children(entity));
        if children != self.children_by_age(entity) {
            now.set_path(&[CHILDREN], children.to_value());
        }
        let drift = self.local(entity).position - placed.transform.position;
        if self.parent(entity).is_some_and(|now| Some(now) != parent) {
            let Transform { position, rotation, scale } = self.world_transform(entity);
            let fields =
                [("position", position.to_value()), ("rotation", rotation.to_value()), ("scale", scale.to_value())];
            now.set_path(&[WORLD_PLACE], Value::table(fields));
        } else if parent.is_some()
            && self.is_physical(entity)
            && drift != Vec3::ZERO
            && drift.with_y(0.0).length() < SETTLING
        {
            now.set_path(&[RESTED_AT], placed.transform.position.to_value());
        }
        patch::change(&state_as_placed(placed, self.membership(entity).map(|(instance, _)| &**instance), parent), &now)
    }

    pub(super) fn children_by_age(&self, entity: Entity) -> Vec<Entity> {
        let mut children = self.children(entity);
        children.sort_by_key(|&child| self.serial(child));
        children
    }
}
