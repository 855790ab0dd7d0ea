use crate::{Host, user_files::to_file_name};
use moonseed_audio::SavedSound;
use moonseed_base::{Entity, Reflect, Result, Value, api, fail, overlay::ModInfo, table_text::Document};
use moonseed_world::{Random, World, WorldSettings};
use percent_encoding::percent_decode_str;

const FORMAT: u32 = 1;
const FOLDER: &str = "saves";
const FOLDER_OF_MODS: &str = "mod-saves";
const MAX_SAVES_OF_MOD: usize = 16;
const MAX_BYTES_OF_MOD: usize = 32 << 20;
const ENDING: &str = ".save";
/// With each byte spelt as three, it still fits a file's name.
const MAX_NAME_BYTES: usize = 75;

/// Where in the player's folder the saved game of a name is.
pub fn save_path(name: &str) -> Result<String> {
    path_in(&None, name)
}

/// A mod has a folder of its own.
fn folder_of(owner: &Option<String>) -> String {
    owner.as_ref().map_or(FOLDER.into(), |owner| format!("{FOLDER_OF_MODS}/{}", to_file_name(owner)))
}

fn path_in(owner: &Option<String>, name: &str) -> Result<String> {
    if name.is_empty() || name.len() > MAX_NAME_BYTES {
        fail!("a saved game's name has from 1 to {MAX_NAME_BYTES} bytes, and this one has {}", name.len());
    }
    Ok(format!("{}/{}{ENDING}", folder_of(owner), to_file_name(name)))
}

pub fn parse_save(name: &str, text: &str) -> Result<Value> {
    let document = Document::parse(name, text.as_bytes())?;
    document.check_format(FORMAT)?;
    if document.value().get("spawned").as_list().is_none() {
        fail!("{name}: this is no saved game");
    }
    Ok(document.into_value())
}

/// What a saved game holds of the world as a whole.
#[derive(Reflect)]
struct SavedWorld {
    /// Seeds the named streams.
    seed: u32,
    /// The clock. It is in seconds, since the game's tick rate may change.
    #[field(min = 0.0, max = 1e9)]
    seconds: f64,
    /// The state of `math.random`, in hexadecimal.
    random: String,
    /// The acceleration of falling bodies.
    gravity: glam::Vec3,
    /// Whether the game is paused.
    paused: bool,
    /// How fast ticks follow one another.
    #[field(default = 1.0, min = 0.01, max = 100.0)]
    time_scale: f64,
    /// The contacts and triggers that scripts have heard begin.
    touches: Value,
    /// The music, and what the game has set of the buses.
    sound: Option<SavedSound>,
}

/// All that has been spawned, with what an earlier saved game had of mods that are missing.
fn spawned_with(world: &World, kept: &Value) -> Value {
    let mut spawned = world.save_entities();
    if let Value::List(all) = &mut spawned {
        for each in all.iter_mut() {
            let changes = kept.get_path(&["changes", &each.get("id").to_string()]).as_table().into_iter().flatten();
            for (id, change) in changes {
                if *each.get_path(&["changes", id]) == Value::Nil {
                    each.set_path(&["changes", id], change.clone());
                }
            }
        }
        all.extend_from_slice(kept.get("spawned").as_list().unwrap_or_default());
    }
    spawned
}

/// Nil if there are none.
fn mods_with(host: &Host, kept: &Value) -> Value {
    let overlay = host.overlay();
    let describe = |it: &ModInfo| Value::table([("name", it.name.to_value()), ("version", it.version.to_value())]);
    let mut all: Vec<Value> = overlay.active().map(describe).collect();
    let is_missing = |it: &&Value| overlay.active().all(|each| it.get("name").as_str() != Some(&each.name));
    all.extend(kept.get("mods").as_list().unwrap_or_default().iter().filter(is_missing).cloned());
    if all.is_empty() { Value::Nil } else { Value::List(all) }
}

/// A saved game's file: the host's part, added to what Lua holds.
pub(crate) fn write_text(host: &Host, name: &str, scripts: Value, info: Value, kept: &Value) -> Result<String> {
    let world = &host.world;
    let shared = SavedWorld {
        seed: world.settings().seed,
        seconds: world.seconds(),
        random: format!("{:x}", world.random.state()),
        gravity: world.gravity(),
        paused: host.is_paused,
        time_scale: host.time_scale,
        touches: world.save_touches(),
        sound: world.sounds.save(),
    };
    let game = Value::table([("name", host.config.name.to_value()), ("version", host.config.version.clone())]);
    let file = Value::table([
        ("format", FORMAT.to_value()),
        ("game", game),
        ("info", info),
        ("made", world.save_made()),
        ("scripts", scripts),
        ("mods", mods_with(host, kept)),
        ("spawned", spawned_with(world, kept)),
        ("world", shared.to_value()),
    ]);
    file.check_text()?;
    let text = Document::new(name, file).to_text();
    // Better to refuse now than to replace a good file with one that is too large to be read.
    Document::parse(name, text.as_bytes())?;
    Ok(text)
}

/// The host's half of saved games.
#[api(module = "engine.internal.save_store")]
impl SaveStoreModule {
    /// Raises unless a saved game may have this name.
    fn check_name(caller: String, name: String) -> Result<()> {
        save_path(&name).map(drop).map_err(|error| error.context(caller))
    }

    /// What a saved game calls an entity.
    fn key_of(world: &World, entity: Entity) -> String {
        world.saved_key(entity)
    }

    /// Adds the host's part to what Lua holds, and writes the file. `owner` is the mod whose own saved games are meant.
    fn write(
        host: &mut Host,
        owner: Option<String>,
        name: String,
        scripts: Value,
        info: Value,
        kept: Value,
    ) -> Result<()> {
        let path = path_in(&owner, &name)?;
        if owner.is_some() {
            let others = host.list_user_files(&folder_of(&owner))?;
            if others.iter().filter(|(file, _)| !path.ends_with(&format!("/{file}"))).count() >= MAX_SAVES_OF_MOD {
                fail!("a mod may have {MAX_SAVES_OF_MOD} saved games");
            }
        }
        let text = write_text(host, &name, scripts, info, &kept)?;
        if owner.is_some() && text.len() > MAX_BYTES_OF_MOD {
            fail!("a mod's saved game may take {} MiB", MAX_BYTES_OF_MOD >> 20);
        }
        host.write_user_file(&path, &text)
    }

    /// What `read` would give after `write`, with no file.
    fn compose(host: &Host, scripts: Value, kept: Value) -> Result<Value> {
        parse_save("the game", &write_text(host, "the game", scripts, Value::Nil, &kept)?)
    }

    /// All that a saved game's file holds, or nil if there is none of that name.
    fn read(host: &mut Host, owner: Option<String>, name: String) -> Result<Option<Value>> {
        let path = path_in(&owner, &name)?;
        host.read_user_file(&path)?.map(|text| parse_save(&path, &text)).transpose()
    }

    /// The saved game that the command line has named, if any.
    fn read_first(host: &mut Host) -> Result<Option<Value>> {
        let text = host.read_outside("--load", |files| Ok(files.start_options.get("--load").cloned()))?;
        text.map(|text| parse_save("--load", &text)).transpose()
    }

    /// The names of the saved games, newest first, and when each was written.
    fn list(host: &mut Host, owner: Option<String>) -> Result<(Vec<String>, Vec<f64>)> {
        let named = |(file, time): (String, f64)| {
            Some((percent_decode_str(file.strip_suffix(ENDING)?).decode_utf8().ok()?.into_owned(), time))
        };
        Ok(host.list_user_files(&folder_of(&owner))?.into_iter().filter_map(named).unzip())
    }

    /// Deletes a saved game, if there is one of that name.
    fn delete(host: &mut Host, owner: Option<String>, name: String) -> Result<()> {
        host.delete_user_file(&path_in(&owner, &name)?)
    }

    /// Replaces the world with a saved one. Returns what each saved number stands for, and what had to be left out.
    /// `scripted` has the keys of the entities with saved behaviours.
    fn load_world(
        host: &mut Host,
        shared: Value,
        spawned: Value,
        made: Value,
        scripted: Vec<String>,
    ) -> Result<(Value, Vec<String>)> {
        let shared = SavedWorld::from_value(&shared).map_err(|error| error.within("world"))?;
        let Ok(random) = u64::from_str_radix(&shared.random, 16) else { fail!("world.random: it is not hexadecimal") };
        let (tick_rate, assets) = (host.world.settings().tick_rate, host.world.assets().clone());
        let mut world = World::new(WorldSettings { seed: shared.seed, tick_rate }, host.config.input.clone(), assets);
        let mut warnings = Vec::new();
        world.configure_physics(&host.config.physics);
        world.sounds.configure(&host.config.audio);
        let sound = shared.sound.clone().unwrap_or_default();
        world.sounds.load(host.world.assets(), sound).map_err(|error| error.within_path(&["world", "sound"]))?;
        let firsts = world
            .load_entities(&mut host.prefabs, &spawned, &scripted, &mut warnings)
            .map_err(|it| it.within("spawned"))?;
        world.load_made(&made, &firsts, &mut warnings).map_err(|error| error.within("made"))?;
        world.load_touches(&shared.touches, &firsts).map_err(|error| error.within_path(&["world", "touches"]))?;
        world.set_ticks((shared.seconds * f64::from(tick_rate)).round() as u64);
        world.set_gravity(shared.gravity);
        world.take_activity_changes();
        // The key that loads a game is still down, and must not count as pressed again.
        (world.random, world.input) = (Random::new(random), host.world.input.clone());
        (host.world, host.is_paused, host.time_scale) = (world, shared.paused, shared.time_scale);
        Ok((Value::Table(firsts), warnings))
    }

    /// The entity with an id in what a saved number stands for, unless that is gone.
    fn find(world: &World, first: Option<Entity>, id: String) -> Option<Entity> {
        first.and_then(|first| world.find_saved(first, &id)).filter(|&entity| world.is_alive(entity))
    }

    /// A handle that is never alive, and another for each number.
    fn gone(world: &World, number: u32) -> Entity {
        let nobody = world.nobody();
        Entity::new(nobody.world(), nobody.index(), number % Entity::LAST_GENERATION + 1)
    }

    /// A reference to a component, whether or not the entity still has it.
    fn component(entity: Entity, name: String) -> Result<Value> {
        let kind = moonseed_world::components::Kind::named(&name)?.index() as u8;
        Ok(Value::Component(moonseed_base::ComponentRef { entity, kind }))
    }
}
