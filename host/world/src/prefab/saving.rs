//! A world's entities as a saved game has them: what was spawned, in order, each as a patch on its prefab.

use super::{
    Library, ROOT,
    blueprint::{Contents, map_references, reference},
};
use crate::{Transform, World, components::Kind};
use moonseed_base::{Entity, Error, Reflect, Result, Table, Value, fail, patch};
use std::collections::HashMap;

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

fn state_as_placed(contents: &Contents, parent: Option<Entity>) -> Value {
    let components = contents.parts.iter().filter_map(|part| {
        let field =
            |index: usize| part.kind.map_or(Value::Nil, |it| part.fields.get(it.info().fields[index].name).clone());
        Some((part.name.to_string(), without_defaults(part.kind?, field)))
    });
    let mut sorted =
        Contents { parts: Vec::new(), name: contents.name.clone(), tags: contents.tags.clone(), ..*contents };
    sorted.tags.sort();
    sorted.tags.dedup();
    state(&sorted, components.collect(), parent)
}

impl World {
    fn state_now(&self, entity: Entity) -> Value {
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
            None => "#gone".into(),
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
        let change = |placed: Value, entity| {
            patch::change(&placed, &if self.is_alive(entity) { self.state_now(entity) } else { Value::Nil })
        };
        let (mut changes, instance) = (Table::new(), self.instances.get(first));
        match instance {
            None => {
                changes.extend(change(state_as_placed(&Contents::default(), None), first).map(|it| (ROOT.into(), it)))
            }
            Some(instance) => {
                for (node, &entity) in instance.blueprint.nodes.iter().zip(&instance.entities) {
                    let parent = (entity != first).then(|| instance.entities[node.parent]);
                    changes.extend(
                        change(state_as_placed(&node.contents, parent), entity).map(|it| (node.id.to_string(), it)),
                    );
                }
            }
        }
        let description = instance.map_or(Value::Nil, |instance| instance.description.clone());
        let id = Value::Number(self.serial(first) as f64);
        Value::table([("id", id), ("instance", description), ("changes", Value::Table(changes))])
    }

    /// Fills an empty world. Returns what each saved number now stands for. What no longer fits the game's files is
    /// passed over, and described in `warnings`.
    pub fn load_entities(&mut self, library: &mut Library, saved: &Value, warnings: &mut Vec<String>) -> Result<Table> {
        let all = saved.as_list().ok_or_else(|| saved.mismatch("list"))?;
        let mut loader = Loader { world: self, firsts: HashMap::new(), warnings };
        for (spawned, number) in all.iter().zip(1..) {
            loader.spawn(library, spawned, number == 1).map_err(|error| error.within(&format!("[{number}]")))?;
        }
        let (mut parents, mut doomed) = (Vec::new(), Vec::new());
        for (spawned, number) in all.iter().zip(1..) {
            for (id, change) in spawned.get("changes").as_table().into_iter().flatten() {
                let key = format!("#{}/{id}", spawned.get("id"));
                match loader.find(&key) {
                    Some(entity) if patch::is_removal(change) => doomed.push(entity),
                    Some(entity) => {
                        let changed = loader.change(entity, change, &mut parents);
                        changed.map_err(|error| error.within_path(&[&format!("[{number}]"), "changes", id]))?;
                    }
                    None if patch::is_removal(change)
                        || !loader.firsts.contains_key(&spawned.get("id").to_string()) => {}
                    None => loader
                        .warnings
                        .push(format!("{} no longer has '{id}'", spawned.get_path(&["instance", "prefab"]))),
                }
            }
        }
        let firsts = loader.firsts.into_iter().map(|(number, entity)| (number, Value::Entity(entity))).collect();
        for (entity, parent) in parents {
            if let Err(error) = self.set_parent(entity, parent, false) {
                warnings.push(error.to_string());
            }
        }
        doomed.into_iter().try_for_each(|entity| if self.is_alive(entity) { self.destroy(entity) } else { Ok(()) })?;
        self.propagate_teleport();
        Ok(firsts)
    }

    /// The living entity that has exactly this id in what was spawned with `first`.
    pub fn find_saved(&self, first: Entity, id: &str) -> Option<Entity> {
        let found = match self.instances.get(first) {
            Some(instance) => instance.blueprint.find(id).map(|node| instance.entities[node]),
            None => (id == ROOT).then_some(first),
        };
        found.filter(|&entity| self.is_alive(entity))
    }
}

struct Loader<'a> {
    world: &'a mut World,
    firsts: HashMap<String, Entity>,
    warnings: &'a mut Vec<String>,
}

impl Loader<'_> {
    fn find(&self, key: &str) -> Option<Entity> {
        let (number, id) = key.strip_prefix('#')?.split_once('/')?;
        self.world.find_saved(*self.firsts.get(number)?, id)
    }

    /// References that start otherwise are a prefab's own, and stay.
    fn with_entities(&self, value: &Value) -> Value {
        map_references(value, |key| match key.starts_with('#') {
            true => Value::Entity(self.find(key).unwrap_or(self.world.nobody())),
            false => reference(key),
        })
    }

    fn spawn(&mut self, library: &mut Library, spawned: &Value, is_world_root: bool) -> Result<()> {
        let first = match self.with_entities(spawned.get("instance")) {
            _ if is_world_root => self.world.root(),
            Value::Nil => self.world.create(Transform::IDENTITY)?,
            description => match description.get("prefab").as_str().filter(|path| !library.has(path)) {
                Some(path) => {
                    self.warnings.push(format!("{path} no longer exists, so its instance is left out"));
                    return Ok(());
                }
                None => {
                    self.world.spawn_blueprint(library.instance_blueprint(&description, true)?, description, None)?
                }
            },
        };
        if self.firsts.insert(spawned.get("id").to_string(), first).is_some() {
            fail!("the id {} is used twice", spawned.get("id"));
        }
        Ok(())
    }

    /// New parents wait in `parents`, since taken one by one they might pass through a circle.
    fn change(&mut self, entity: Entity, change: &Value, parents: &mut Vec<(Entity, Option<Entity>)>) -> Result<()> {
        let (old, mut orphans) = (self.world.state_now(entity), Vec::new());
        let new = patch::apply(&old, &self.with_entities(change), &mut orphans)?;
        fn read<T: Reflect>(state: &Value, name: &str) -> Result<T> {
            T::from_value(state.get(name)).map_err(|error| error.within(name))
        }
        let world = &mut *self.world;
        world.set_name(entity, read(&new, "name")?);
        world.tags(entity).to_vec().iter().for_each(|tag| world.set_tag(entity, tag, false));
        read::<Vec<String>>(&new, "tags")?.iter().for_each(|tag| world.set_tag(entity, tag, true));
        let (position, rotation, scale) = (read(&new, "position")?, read(&new, "rotation")?, read(&new, "scale")?);
        *world.local_mut(entity) = Transform { position, rotation, scale };
        world.set_enabled(entity, read(&new, "enabled")?);
        if old.get("parent") != new.get("parent") {
            world.set_parent(entity, None, false)?;
            parents.push((entity, read::<Option<Entity>>(&new, "parent")?.filter(|&parent| world.is_alive(parent))));
        }
        let [old, new] = [&old, &new].map(|state| state.get("components"));
        for kind in Kind::all().filter(|kind| old.get(kind.name()) != new.get(kind.name())) {
            world.remove_component(entity, kind);
            if *new.get(kind.name()) != Value::Nil {
                world.restore_component(entity, kind, new.get(kind.name()), &mut orphans)?;
            }
        }
        let unknown = new.as_table().into_iter().flatten().filter_map(|(name, _)| Kind::named(name).err());
        let passed_over = orphans.into_iter().chain(unknown).map(|it: Error| format!("{}: {it}", world.label(entity)));
        self.warnings.extend(passed_over);
        Ok(())
    }
}
