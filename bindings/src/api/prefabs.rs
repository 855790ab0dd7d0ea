use crate::Host;
use moonseed_base::{Entity, Error, Property, Reflect, Result, Value, api, normalise_path, table_text::Document};
use moonseed_world::{
    World,
    prefab::{Placed, Replaced},
};
use std::collections::BTreeSet;

/// A save among the prefabs, on its way to being applied or refused.
#[derive(Default)]
pub(crate) struct Reloading {
    read: Vec<Document>,
    replaced: Vec<Replaced>,
}

/// One list, since a table for each of many thousands would take most of a level's loading time.
fn flatten(placed: Vec<Placed>) -> Value {
    let triples =
        placed.into_iter().flat_map(|it| [Value::Entity(it.entity), Value::String(it.name.to_string()), it.fields]);
    Value::List(triples.collect())
}

/// False stands for nil in a list, and so a value that is there comes in a list of its own.
fn boxed(value: Value) -> Value {
    match value {
        Value::Nil => Value::Bool(false),
        Value::Bool(_) | Value::List(_) | Value::Table(_) => Value::List(vec![value]),
        plain => plain,
    }
}

/// The host's half of prefabs and levels. An instance is described by `prefab` and its overrides, and behaviours come
/// as one list of each one's entity, name and fields in turn.
#[api(module = "engine.internal.prefab_store")]
impl PrefabStoreModule {
    /// The behaviours that these instances need declared; with none given, those that the world's own do.
    fn undeclared(host: &mut Host, instance: Option<Value>) -> Vec<String> {
        let mut names = BTreeSet::new();
        match &instance {
            Some(instance) => host.prefabs.find_undeclared(instance, &mut names),
            None => host.world.instance_descriptions().for_each(|it| host.prefabs.find_undeclared(it, &mut names)),
        }
        names.into_iter().collect()
    }

    /// The names that have been declared, sorted.
    fn declared(host: &Host) -> Vec<String> {
        host.prefabs.declared_names()
    }

    /// Says what fields a behaviour takes, or with none, that there is no such behaviour and what to add to that news.
    fn declare(host: &mut Host, name: String, fields: Option<Value>, hint: Option<String>) -> Result<()> {
        let properties = fields.map(|fields| Property::read(&Value::table([("fields", fields)]))).transpose()?;
        host.prefabs.declare(name, properties.ok_or(hint.unwrap_or_default()));
        Ok(())
    }

    /// Raises if a prefab cannot be loaded. Returns its normalised path.
    fn check(host: &mut Host, caller: Option<String>, path: String) -> Result<String> {
        let checked = host.prefabs.blueprint(&path).and_then(|_| normalise_path(&path));
        checked.map_err(|error| caller.into_iter().fold(error, Error::context))
    }

    /// Spawns an instance with the host's components, and returns its root and its behaviours.
    fn instantiate(
        host: &mut Host,
        caller: String,
        instance: Value,
        parent: Option<Entity>,
    ) -> Result<(Entity, Value)> {
        let parent = parent.map(|parent| host.world.check(parent).map_err(|error| error.within("parent"))).transpose();
        let root = parent.and_then(|parent| host.world.instantiate(&mut host.prefabs, instance, parent));
        root.map(|root| (root, flatten(host.world.placed_behaviours(root)))).map_err(|error| error.context(caller))
    }

    /// The behaviours that the prefabs of all instances give them.
    fn placed_behaviours(world: &World) -> Value {
        flatten(world.instance_roots().into_iter().flat_map(|root| world.placed_behaviours(root)).collect())
    }

    /// Brings all instances up to their prefabs. Returns what is left to do: the behaviours `added`; for each one
    /// `removed` its entity and name; the entities `doomed`; and for each field `changed` its entity, behaviour, name,
    /// old value and new. Of those two, false is none, and a table holds the value as its first.
    fn follow(host: &mut Host) -> Result<Value> {
        let followed = host.world.follow_prefabs(&mut host.prefabs)?;
        let changed = followed.changed.into_iter().flat_map(|it| {
            [
                Value::Entity(it.entity),
                Value::String(it.name.to_string()),
                Value::String(it.field),
                boxed(it.old),
                boxed(it.new),
            ]
        });
        let removed =
            followed.removed.iter().flat_map(|(entity, name)| [entity.to_value(), name.to_string().to_value()]);
        Ok(Value::table([
            ("added", flatten(followed.added)),
            ("changed", Value::List(changed.collect())),
            ("removed", Value::List(removed.collect())),
            ("doomed", followed.doomed.to_value()),
        ]))
    }

    /// Logs what has been found in files that loaded all the same.
    fn report_warnings(host: &mut Host) {
        const SHOWN: usize = 20;
        let mut warnings = host.prefabs.take_warnings();
        if warnings.len() > SHOWN {
            let rest = warnings.split_off(SHOWN).len();
            warnings.push(format!("and {rest} more, which `moonseed check` lists"));
        }
        warnings.into_iter().for_each(|warning| host.warn(warning));
    }

    /// All that is wrong with a prefab's file.
    fn problems(host: &mut Host, path: String) -> Vec<String> {
        let mut problems = host.prefabs.problems(&path);
        problems.extend(host.prefabs.unknown_parts(&path, host.world.assets()));
        problems.extend(host.prefabs.animation_problems(&path, host.world.assets()));
        problems.extend(host.prefabs.physics_problems(&path, &host.config.physics));
        problems.extend(host.prefabs.bus_problems(&path, &host.world.sounds.buses));
        problems
    }

    /// Reads the prefabs in use among files that were saved, and returns the paths of those that differ.
    fn read_saved(host: &mut Host, paths: Vec<String>) -> Result<Vec<String>> {
        host.reloading.read.clear();
        host.reloading.read = host.prefabs.read_saved(&paths)?;
        Ok(host.reloading.read.iter().map(|document| document.name().to_owned()).collect())
    }

    /// Has what `read_saved` has read take the place of the old versions, and returns the paths.
    fn accept_saved(host: &mut Host) -> Vec<String> {
        host.reloading.replaced = host.prefabs.accept_saved(std::mem::take(&mut host.reloading.read));
        host.reloading.replaced.iter().map(|replaced| replaced.path.clone()).collect()
    }

    /// Ends a reload: drops the old versions, or goes back to them.
    fn settle_saved(host: &mut Host, is_good: bool) {
        let replaced = std::mem::take(&mut host.reloading.replaced);
        if !is_good {
            host.prefabs.refuse_saved(replaced);
        }
    }

    /// Starts to read a prefab's files in the background. Returns its size, whichever line ends it has.
    fn start_reading(host: &mut Host, path: String) -> f64 {
        host.prefabs.start_reading(&path);
        host.world.assets().database().plain_size(&path).unwrap_or(0) as f64
    }

    /// Waits for `start_reading`.
    fn finish_reading(host: &mut Host) {
        host.prefabs.finish_reading();
    }

    /// Starts to load a prefab's models, and returns the size of their files.
    fn load_models(host: &mut Host, path: String) -> Result<f64> {
        let (blueprint, assets) = (host.prefabs.blueprint(&path)?, host.world.assets());
        let size =
            |source| assets.load::<moonseed_assets::Model>(source).ok().and(assets.database().plain_size(source));
        Ok(blueprint.models().into_iter().filter_map(size).sum::<u64>() as f64)
    }

    /// The level that the command line or else `scripts/conf.lua` names.
    fn first_level(host: &mut Host) -> Result<Option<String>> {
        let named = host.read_outside("--level", |files| Ok(files.start_options.get("--level").cloned()))?;
        Ok(named.or(host.config.level.clone()))
    }

    /// The entities that have no parent, oldest first.
    fn top_level(world: &World) -> Vec<Entity> {
        world.top_level()
    }

    /// The prefab that an entity was spawned with, and its id in that.
    fn source(world: &World, entity: Entity) -> Result<(Option<String>, Option<String>)> {
        Ok(world.source_of(world.check(entity)?).map(|(_, path, id)| (path.to_owned(), id.to_owned())).unzip())
    }

    /// The entity with an id in the nearest instance round another.
    fn find(world: &World, entity: Entity, id: String) -> Result<Option<Entity>> {
        Ok(world.find_by_id(world.check(entity)?, &id))
    }
}

/// Reads and edits prefabs' files. `engine.prefabs` says what each function does.
#[api(module = "engine.internal.prefab_files")]
impl PrefabFilesModule {
    /// A prefab's ids.
    fn ids(host: &mut Host, path: String) -> Result<Vec<String>> {
        Ok(host.prefabs.blueprint(&path)?.ids().map(|id| id.to_string()).collect())
    }

    /// A field's value.
    fn get(host: &mut Host, path: String, id: String, field: Vec<String>) -> Result<Value> {
        host.prefabs.get(&path, &id, &field)
    }

    /// The file and line that set a field.
    fn origin(host: &mut Host, path: String, id: String, field: Vec<String>) -> Result<(Option<String>, Option<u32>)> {
        Ok(host.prefabs.origin(&path, &id, &field)?.map(|(file, line)| (file, line as u32)).unzip())
    }

    /// Sets or removes a field.
    fn set(host: &mut Host, path: String, id: String, field: Vec<String>, value: Value) -> Result<()> {
        host.prefabs.set(&path, &id, &field, &value)
    }

    /// Takes a field out of a file.
    fn revert(host: &mut Host, path: String, id: String, field: Vec<String>) -> Result<()> {
        host.prefabs.revert(&path, &id, &field)
    }

    /// Moves a field into the base, and returns its path.
    fn apply_to_base(host: &mut Host, path: String, id: String, field: Vec<String>) -> Result<String> {
        host.prefabs.apply_to_base(&path, &id, &field)
    }

    /// Adds an entity.
    fn add(host: &mut Host, path: String, id: String, description: Value) -> Result<()> {
        host.prefabs.add(&path, &id, &description)
    }

    /// Makes a prefab.
    fn create(host: &mut Host, path: String, entities: Value) -> Result<()> {
        host.prefabs.create(&path, &entities)
    }

    /// What saving would write.
    fn text(host: &mut Host, path: String) -> Result<String> {
        host.prefabs.text(&path)
    }

    /// Writes a prefab's file, unless a recording is playing.
    fn save(host: &mut Host, path: String) -> Result<()> {
        if host.tape.playback.is_some() { Ok(()) } else { host.prefabs.save(&path) }
    }

    /// The paths of the prefabs with unsaved edits.
    fn unsaved(host: &Host) -> Vec<String> {
        host.prefabs.unsaved()
    }

    /// Drops a prefab's unsaved edits.
    fn discard(host: &mut Host, path: String) {
        host.prefabs.discard_edits(&path);
    }
}
