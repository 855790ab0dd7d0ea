//! Fills an empty world from what `saving.rs` wrote, under the prefabs as they are now.

use super::{
    Library, ROOT,
    blueprint::{map_references, reference},
    saving::{CHILDREN, RESTED_AT, WORLD_PLACE},
};
use crate::{Transform, World, components::Kind};
use glam::Vec3;
use moonseed_base::{Entity, Error, Reflect, Result, Table, Value, fail, patch};
use std::collections::{BTreeMap, BTreeSet, HashMap};

impl World {
    /// Returns what each saved number now stands for. `scripted` has the keys of the entities with saved behaviours.
    /// What no longer fits the game's files is passed over, and described in `warnings`.
    pub fn load_entities(
        &mut self,
        library: &mut Library,
        saved: &Value,
        scripted: &[String],
        warnings: &mut Vec<String>,
    ) -> Result<Table> {
        let all = saved.as_list().ok_or_else(|| saved.mismatch("list"))?;
        let mut loader = Loader { world: self, firsts: HashMap::new(), warnings, tree: Tree::default() };
        for (spawned, number) in all.iter().zip(1..) {
            loader.spawn(library, spawned, number == 1).map_err(|error| error.within(&format!("[{number}]")))?;
        }
        for (spawned, number) in all.iter().zip(1..) {
            loader.change_all(spawned).map_err(|error| error.within_path(&[&format!("[{number}]"), "changes"]))?;
        }
        let scripted: Vec<Entity> = scripted.iter().filter_map(|key| loader.find(key)).collect();
        loader.tree.living.extend(scripted);
        let Loader { world, firsts, warnings, tree } = loader;
        tree.rearrange(world, warnings)?;
        world.propagate_teleport();
        Ok(firsts.into_iter().map(|(number, entity)| (number, Value::Entity(entity))).collect())
    }

    /// The living entity that has an id in what was spawned with `first`.
    pub fn find_saved(&self, first: Entity, id: &str) -> Option<Entity> {
        let found = match self.instances.get(first) {
            Some(instance) => instance.blueprint.find(id).map(|node| instance.entities[node]),
            None => (id == ROOT).then_some(first),
        };
        found.filter(|&entity| self.is_alive(entity))
    }
}

/// Changes to the hierarchy. They wait for one another, since taken one by one they might pass through a circle.
#[derive(Default)]
struct Tree {
    parents: Vec<(Entity, Entity)>,
    /// For the entities whose children were not in the order of their spawning.
    children: BTreeMap<Entity, Vec<Entity>>,
    destroyed: BTreeSet<Entity>,
    /// Those of which the saved game says anything else.
    living: BTreeSet<Entity>,
}

impl Tree {
    fn rearrange(mut self, world: &mut World, warnings: &mut Vec<String>) -> Result<()> {
        for &(entity, parent) in &self.parents {
            warnings.extend(world.set_parent(entity, Some(parent), false).err().map(|error| error.to_string()));
        }
        for parent in self.parents.iter().map(|(_, parent)| *parent).collect::<BTreeSet<_>>() {
            self.children.entry(parent).or_insert_with(|| world.children_by_age(parent));
        }
        for (&parent, children) in &self.children {
            let siblings: Vec<Entity> =
                children.iter().copied().filter(|&it| world.is_alive(it) && world.parent(it) == Some(parent)).collect();
            siblings.iter().for_each(|child| world.hierarchy.move_to_end(child.index()));
        }
        // The level may since have put what the game still has inside something that it had destroyed.
        for &entity in &self.living {
            let above: Vec<Entity> = std::iter::successors(world.parent(entity), |&it| world.parent(it)).collect();
            if let Some(outermost) = above.iter().rposition(|it| self.destroyed.contains(it)) {
                world.set_parent(entity, above.get(outermost + 1).copied(), true)?;
            }
        }
        self.destroyed
            .into_iter()
            .try_for_each(|entity| if world.is_alive(entity) { world.destroy(entity) } else { Ok(()) })
    }
}

struct Loader<'a> {
    world: &'a mut World,
    firsts: HashMap<String, Entity>,
    warnings: &'a mut Vec<String>,
    tree: Tree,
}

fn read<T: Reflect>(state: &Value, name: &str) -> Result<T> {
    T::from_value(state.get(name)).map_err(|error| error.within(name))
}

fn read_transform(state: &Value) -> Result<Transform> {
    Ok(Transform {
        position: read(state, "position")?,
        rotation: read(state, "rotation")?,
        scale: read(state, "scale")?,
    })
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
        let description = self.with_entities(spawned.get("instance"));
        let first = match description.get("prefab").as_str() {
            _ if is_world_root => self.world.root(),
            None => self.world.create(Transform::IDENTITY)?,
            Some(path) if !library.has(path) => {
                self.warnings.push(format!("{path} no longer exists, so its instance is left out"));
                return Ok(());
            }
            Some(_) => {
                self.world.spawn_blueprint(library.instance_blueprint(&description, true)?, description, None)?
            }
        };
        if self.firsts.insert(spawned.get("id").to_string(), first).is_some() {
            fail!("the id {} is used twice", spawned.get("id"));
        }
        Ok(())
    }

    fn change_all(&mut self, spawned: &Value) -> Result<()> {
        let Some(&first) = self.firsts.get(&spawned.get("id").to_string()) else { return Ok(()) };
        let path = spawned.get_path(&["instance", "prefab"]).as_str().unwrap_or_default();
        for (id, change) in spawned.get("changes").as_table().into_iter().flatten() {
            match (self.world.find_saved(first, id), patch::is_removal(change)) {
                (Some(entity), true) => drop(self.tree.destroyed.insert(entity)),
                (Some(entity), false) => self.change(entity, change).map_err(|error| error.within(id))?,
                (None, true) => {}
                (None, false) => self.warnings.push(format!("{path} no longer has '{id}'")),
            }
        }
        Ok(())
    }

    fn change(&mut self, entity: Entity, change: &Value) -> Result<()> {
        let (old, mut passed_over) = (self.world.state_now(entity), Vec::new());
        let new = patch::apply(&old, &self.with_entities(change), &mut passed_over)?;
        self.tree.living.insert(entity);
        self.place(entity, &old, &new, &mut passed_over)?;
        let world = &mut *self.world;
        world.set_name(entity, read(&new, "name")?);
        world.tags(entity).to_vec().iter().for_each(|tag| world.set_tag(entity, tag, false));
        read::<Vec<String>>(&new, "tags")?.iter().for_each(|tag| world.set_tag(entity, tag, true));
        world.set_enabled(entity, read(&new, "enabled")?);
        let [old, new] = [&old, &new].map(|state| state.get("components"));
        for kind in Kind::all().filter(|kind| old.get(kind.name()) != new.get(kind.name())) {
            world.remove_component(entity, kind);
            if *new.get(kind.name()) != Value::Nil {
                world.restore_component(entity, kind, new.get(kind.name()), &mut passed_over)?;
            }
        }
        passed_over.extend(new.as_table().into_iter().flatten().filter_map(|(name, _)| Kind::named(name).err()));
        self.warnings.extend(passed_over.iter().map(|error| format!("{}: {error}", world.label(entity))));
        Ok(())
    }

    fn place(&mut self, entity: Entity, old: &Value, new: &Value, passed_over: &mut Vec<Error>) -> Result<()> {
        let mut transform = read_transform(new)?;
        if read::<Option<Vec3>>(new, RESTED_AT)?.is_some_and(|then| then != self.world.local(entity).position) {
            transform = Transform { scale: transform.scale, ..*self.world.local(entity) };
        }
        if old.get("parent") != new.get("parent") {
            self.world.set_parent(entity, None, false)?;
            match read::<Option<Entity>>(new, "parent")? {
                Some(parent) if self.world.is_alive(parent) => self.tree.parents.push((entity, parent)),
                Some(_) => {
                    transform = read_transform(new.get(WORLD_PLACE)).unwrap_or(transform);
                    passed_over.push(Error::new("its parent is gone, so it stays where it was with none"));
                }
                None => {}
            }
        }
        self.tree.children.extend(read::<Option<Vec<Entity>>>(new, CHILDREN)?.map(|children| (entity, children)));
        *self.world.local_mut(entity) = transform;
        Ok(())
    }
}
