//! Brings running instances up to their prefabs as those are now. Only what a file has changed is touched, and of
//! that, only what the game has left alone.

use super::{
    Instance, Library, Placed,
    blueprint::{Contents, Part},
};
use crate::{
    World,
    components::{CharacterController, Kind, RigidBody},
};
use moonseed_base::{Entity, Result, Value};
use std::{collections::BTreeSet, rc::Rc};

/// A property that a file has changed. `Nil` is for one that no file sets.
pub struct BehaviourChange {
    pub entity: Entity,
    pub name: Rc<str>,
    pub field: String,
    pub old: Value,
    pub new: Value,
}

/// What is left for Lua to do.
#[derive(Default)]
pub struct Followed {
    pub added: Vec<Placed>,
    pub changed: Vec<BehaviourChange>,
    pub removed: Vec<(Entity, Rc<str>)>,
    pub doomed: Vec<Entity>,
}

/// The old and the new version of one instance.
type Versions<'a> = [&'a Instance; 2];

impl World {
    /// If any prefab has an error, nothing changes.
    pub fn follow_prefabs(&mut self, library: &mut Library) -> Result<Followed> {
        let mut outdated = Vec::new();
        for (_, instance) in self.instances.iter() {
            if !library.is_current(&instance.blueprint) {
                outdated.push((instance.clone(), library.instance_blueprint(&instance.description, true)?));
            }
        }
        outdated.sort_by_key(|(instance, _)| self.serial(instance.entities[0]));
        let mut followed = Followed::default();
        for (old, blueprint) in outdated {
            let mut new = Instance { description: old.description.clone(), blueprint, entities: Vec::new() };
            let sources = self.match_entities(&old, &mut new, &mut followed);
            self.follow_tree([&old, &new], &sources);
            for (node, source) in sources.into_iter().enumerate() {
                match source {
                    _ if !self.is_alive(new.entities[node]) => {}
                    Some(source) => self.follow_node([&old, &new], [source, node], &mut followed),
                    None => {
                        self.add_referring(&new, node);
                        followed.added.extend(new.behaviours_of(node));
                    }
                }
            }
            self.enrol(new);
        }
        self.propagate_teleport();
        Ok(followed)
    }

    /// Gives each new node its entity, spawning those that had none. Returns where each was among the old nodes.
    fn match_entities(&mut self, old: &Instance, new: &mut Instance, followed: &mut Followed) -> Vec<Option<usize>> {
        let (old_nodes, mut sources) = (&old.blueprint.nodes, Vec::with_capacity(new.blueprint.nodes.len()));
        let (mut is_kept, mut next) = (vec![false; old_nodes.len()], 0);
        for node in &new.blueprint.nodes {
            // Most are still in the same order, which spares a look-up.
            let is_next = old_nodes.get(next).is_some_and(|old| old.id == node.id);
            let source = if is_next { Some(next) } else { old.blueprint.find_exactly(&node.id) };
            let parent = new.entities.get(node.parent).copied().filter(|&parent| self.is_alive(parent));
            new.entities.push(match source {
                Some(source) => {
                    (is_kept[source], next) = (true, source + 1);
                    old.entities[source]
                }
                None => parent.and_then(|_| self.spawn_contents(&node.contents, parent).ok()).unwrap_or(self.nobody()),
            });
            sources.push(source);
        }
        followed.doomed.extend(old.entities.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept).map(|(it, _)| *it));
        sources
    }

    fn follow_tree(&mut self, [old, new]: Versions, sources: &[Option<usize>]) {
        let (nodes, mut reordered) = (&new.blueprint.nodes, BTreeSet::new());
        for (at, node) in nodes.iter().enumerate().skip(1) {
            let (entity, parent) = (new.entities[at], new.entities[node.parent]);
            let before = sources[at].map(|source| &old.blueprint.nodes[source]);
            let old_parent = before.map(|before| old.entities[before.parent]);
            if old_parent != Some(parent) || before.is_some_and(|it| it.contents.order != node.contents.order) {
                reordered.insert(node.parent);
                if self.is_alive(entity) && self.is_alive(parent) && self.parent(entity) == old_parent {
                    // The game may have put the new parent inside this very entity.
                    let _ = self.set_parent(entity, Some(parent), false);
                }
            }
        }
        for (node, &entity) in nodes.iter().zip(&new.entities).skip(1).filter(|(it, _)| reordered.contains(&it.parent))
        {
            if self.is_alive(entity) && self.parent(entity) == Some(new.entities[node.parent]) {
                self.hierarchy.move_to_end(entity.index());
            }
        }
    }

    fn follow_node(&mut self, versions: Versions, [source, node]: [usize; 2], followed: &mut Followed) {
        let (old, new) = (&versions[0].blueprint.nodes[source].contents, &versions[1].blueprint.nodes[node].contents);
        let entity = versions[1].entities[node];
        if Rc::ptr_eq(old, new) && old.parts.iter().all(|part| !part.has_references) {
            return;
        }
        self.follow_fields(entity, old, new, node == 0);
        for part in old.parts.iter().filter(|part| new.part(&part.name).is_none()) {
            match part.kind {
                Some(kind) => self.remove_component(entity, kind),
                None => followed.removed.push((entity, part.name.clone())),
            }
        }
        for part in &new.parts {
            match (old.part(&part.name), part.kind) {
                // The game may have added one itself.
                (None, Some(kind)) => drop(self.add_component(entity, kind, &versions[1].bind(part, &part.fields))),
                (None, None) => {
                    let fields = versions[1].bind(part, &part.fields);
                    followed.added.push(Placed { entity, name: part.name.clone(), fields });
                }
                (Some(before), _) if !part.has_references && before.fields == part.fields => {}
                (Some(before), Some(kind)) => {
                    let [old, new] = [(0, before), (1, part)].map(|(side, it)| versions[side].bind(it, &it.fields));
                    self.follow_component(entity, kind, &old, &new);
                }
                (Some(before), None) => follow_behaviour(entity, versions, [before, part], followed),
            }
        }
    }

    fn follow_fields(&mut self, entity: Entity, old: &Contents, new: &Contents, is_root: bool) {
        if old.name != new.name && self.name(entity) == old.name {
            self.set_name(entity, new.name.clone());
        }
        if old.is_enabled != new.is_enabled {
            self.set_enabled(entity, new.is_enabled);
        }
        old.tags.iter().filter(|tag| !new.tags.contains(tag)).for_each(|tag| self.set_tag(entity, tag, false));
        new.tags.iter().filter(|tag| !old.tags.contains(tag)).for_each(|tag| self.set_tag(entity, tag, true));
        let (old, new) = (old.transform, new.transform);
        if old == new {
            return;
        }
        if let Some(above) = self.parent(entity).filter(|_| !is_root).map(|parent| self.world_transform(parent)) {
            self.carry_joints(entity, [old, new].map(|it| it.under(&above)).map(|it| (it.position, it.rotation)));
        }
        // What physics moves is never quite where it was put, and a designer who moves it in a level wants to see that.
        let (is_forced, live) = (self.is_physical(entity) && !is_root, self.local_mut(entity));
        if old.position != new.position && (is_forced || live.position == old.position) {
            live.position = new.position;
        }
        if old.rotation != new.rotation && (is_forced || live.rotation == old.rotation) {
            live.rotation = new.rotation;
        }
        if live.scale == old.scale {
            live.scale = new.scale;
        }
    }

    pub(super) fn is_physical(&self, entity: Entity) -> bool {
        self.component::<RigidBody>(entity).is_some() || self.component::<CharacterController>(entity).is_some()
    }

    fn follow_component(&mut self, entity: Entity, kind: Kind, old: &Value, new: &Value) {
        for (index, field) in
            kind.info().fields.iter().enumerate().filter(|(_, it)| old.get(it.name) != new.get(it.name))
        {
            let [old, new] = [old, new].map(|fields| match fields.get(field.name) {
                Value::Nil => (kind.info().default)(index),
                given => given.clone(),
            });
            if self.field(entity, kind, index) == old {
                // It was checked as the prefab was resolved.
                let _ = self.set_field(entity, kind, index, &new);
            }
        }
    }
}

fn follow_behaviour(entity: Entity, versions: Versions, parts: [&Rc<Part>; 2], followed: &mut Followed) {
    let [old_keys, new_keys] = parts.map(|part| part.fields.as_table().into_iter().flatten().map(|(key, _)| key));
    for field in new_keys.chain(old_keys.filter(|key| *parts[1].fields.get(key) == Value::Nil)) {
        let [old, new] = [0, 1].map(|side| versions[side].bind(parts[side], parts[side].fields.get(field)));
        if !old.is_same(&new) {
            followed.changed.push(BehaviourChange {
                entity,
                name: parts[1].name.clone(),
                field: field.clone(),
                old,
                new,
            });
        }
    }
}
