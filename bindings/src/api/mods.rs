use super::{Notice, Tooling, settings, source_of};
use crate::{Host, Problem, binding::HostPart};
use moonseed_base::{
    Entity, Error, Reflect, Result, Value, api, fail, normalise_path,
    overlay::{ModInfo, Overlay},
    table_text::Document,
};
use moonseed_diagnostics::logging;
use moonseed_mods::Shelf;
use moonseed_world::{World, input::InputMap};
use std::{
    cell::{Cell, RefCell, RefMut},
    sync::Arc,
};

const SETTINGS_KEY: &str = "mods";
const MAX_SETTINGS_BYTES: usize = 256 << 10;

/// The mods of a run, which its game and its tools share.
pub struct Mods {
    pub shelf: RefCell<Shelf>,
    /// The one that the command line has named. Its errors stay on the screen, as a game's own do.
    focus: Option<String>,
    is_list_wanted: Cell<bool>,
}

impl Mods {
    pub fn new(shelf: Shelf, focus: Option<String>) -> Self {
        Self { shelf: shelf.into(), focus, is_list_wanted: false.into() }
    }
}

impl Host {
    pub(crate) fn overlay(&self) -> Arc<Overlay> {
        self.world.assets().files().overlay()
    }

    /// Like [`Host::report`], but it is no failure of the game's.
    pub(crate) fn report_of_mod(&mut self, name: &str, message: String, details: String) {
        let text = format!("{message}\n{details}");
        if !self.warnings.insert(text.clone()) {
            return;
        }
        logging::say(log::Level::Error, source_of(&format!("mods/{name}/")), "", text.trim_end());
        match self.tooling.is_granted() || self.mods.as_ref().is_none_or(|mods| mods.focus.as_deref() == Some(name)) {
            true => self.keep_problem(Problem { message, details }),
            false => self.show(Notice { text: format!("The mod '{name}' has failed\n{message}"), is_warning: true }),
        }
    }

    /// Adds the actions and axes of the mods, where the game has none of that name. Returns their mistakes.
    pub(crate) fn add_input_of_mods(&self, map: &mut InputMap) -> Vec<String> {
        let (overlay, mut mistakes) = (self.overlay(), Vec::new());
        for (each, mods) in overlay.active().filter_map(|each| Some((each, self.mods.as_ref()?))) {
            match Option::<InputMap>::from_value(&mods.shelf.borrow().input_of(&each.name)) {
                Ok(None) => {}
                Ok(Some(mut own)) => {
                    own.actions.append(&mut map.actions);
                    own.axes.append(&mut map.axes);
                    (map.actions, map.axes) = (own.actions, own.axes);
                }
                Err(error) => mistakes.push(format!("mods/{}/scripts/conf.lua: {}", each.name, error.within("input"))),
            }
        }
        mistakes
    }

    /// For when the editor has written into a mod, and is about to read that.
    pub(crate) fn follow_edited_mod(&self) {
        if let Some((mods, edited)) = self.mods.as_ref().zip(self.overlay().edited.as_ref()) {
            let mut shelf = mods.shelf.borrow_mut();
            shelf.read_again();
            if self.overlay().mods.iter().any(|it| it.name == edited.name && !it.is_enabled) {
                let _ = shelf.choose(&[], |choices| choices.set_enabled(&edited.name, true));
            }
            shelf.refresh();
        }
    }

    fn shelf(&mut self) -> Result<RefMut<'_, Shelf>> {
        if !self.tooling.is_granted() {
            World::write(self)?;
        }
        self.mods.as_ref().map(|mods| mods.shelf.borrow_mut()).ok_or_else(|| Error::new("there are no mods here"))
    }
}

/// The mods that have been found. A change is stored with the player's settings, and applies once the tick has ended. A
/// mod may only look.
#[api(module = "engine.mods")]
impl ModsModule {
    /// All of them, in load order.
    fn list(host: &Host) -> Vec<ModInfo> {
        host.overlay().mods.clone()
    }

    /// Opens the engine's own list, as F9 does. There the player can also trust a mod.
    fn show_list(host: &Host) {
        host.mods.iter().for_each(|mods| mods.is_list_wanted.set(true));
    }

    /// Switches a mod on or off.
    fn set_enabled(host: &mut Host, name: String, is_enabled: bool) -> Result<()> {
        host.shelf()?.choose(std::slice::from_ref(&name), |choices| choices.set_enabled(&name, is_enabled))
    }

    /// Has these load first, in this order, as far as their dependencies allow.
    fn set_order(host: &mut Host, names: Vec<String>) -> Result<()> {
        host.shelf()?.choose(&names.clone(), |choices| choices.set_order(names))
    }

    /// For the tools alone: lets a mod's shaders and editor scripts load, or no longer.
    fn set_trusted(host: &mut Host, name: String, is_trusted: bool) -> Result<()> {
        Tooling::write(host)?;
        host.shelf()?.set_trusted(&name, is_trusted)
    }

    /// For the tools alone: the folders that mods are looked for in.
    fn folders(host: &mut Host) -> Result<Vec<String>> {
        Tooling::write(host)?;
        let folders = host.mods.iter().flat_map(|mods| mods.shelf.borrow().folders().to_vec());
        Ok(folders.map(|folder| folder.display().to_string()).collect())
    }

    /// For the tools alone: whether `show_list` has been called since the last call.
    fn take_list_request(host: &mut Host) -> Result<bool> {
        Tooling::write(host)?;
        Ok(host.mods.as_ref().is_some_and(|mods| mods.is_list_wanted.take()))
    }

    /// The names of the mods whose patches set a field of a file, in load order. The last wins.
    fn setters(host: &Host, path: String, keys: Vec<String>) -> Vec<String> {
        let overlay = host.overlay();
        overlay.patches_of(&path).iter().filter(|it| it.sets(&keys)).map(|it| it.file.owner.to_string()).collect()
    }
}

/// The host's half of mods.
#[api(module = "engine.internal.mod_store")]
impl ModStoreModule {
    /// The path that names the very file which a path leads to: a mod's starts with `mods/NAME/`. Nil if there is none.
    fn place(world: &World, path: String) -> Option<String> {
        let (files, path) = (world.assets().files(), normalise_path(&path).ok()?);
        files.overlay().files.get(&path).map(|file| file.own_path()).or_else(|| files.exists(&path).then_some(path))
    }

    /// Whether a mod has a script in place of one of the game's.
    fn replaces_scripts(world: &World, name: String) -> bool {
        let files = world.assets().files();
        let is_script = |path: &str| path.starts_with("scripts/") && !path.starts_with("scripts/editor/");
        files.overlay().files.iter().any(|(path, it)| *it.owner == name && is_script(path) && files.is_in_layers(path))
    }

    /// The mod that is answerable for an error in a file that a message names.
    fn behind(world: &World, message: String) -> Option<String> {
        world.assets().files().mod_behind(&message).map(|(name, _)| name)
    }

    /// The bytes of Lua's and the entities that each mod may have.
    fn budgets(host: &Host) -> (f64, u32) {
        (f64::from(host.config.modding.megabytes) * 1048576.0, host.config.modding.entities)
    }

    /// Reports why a mod has been stopped, and may have its files taken away before the next tick.
    fn stop(host: &mut Host, name: String, message: String, details: String, withdraws_files: bool) {
        host.mods.iter().for_each(|mods| mods.shelf.borrow_mut().stop(&name, message.clone(), withdraws_files));
        host.report_of_mod(&name, message, details);
    }

    /// For when the mods that were only paused run again.
    fn resume(host: &Host) {
        host.mods.iter().for_each(|mods| mods.shelf.borrow_mut().resume());
    }

    /// For when other mods have become active.
    fn bind_input(host: &mut Host) {
        host.bind_input();
    }

    /// The roots of the instances whose prefabs are gone.
    fn orphans(world: &World) -> Vec<Entity> {
        let is_gone = |path: &str| !world.assets().files().exists(path);
        let mut roots = world.instance_roots();
        roots.retain(|&root| world.source_of(root).is_some_and(|(_, path, _)| is_gone(path)));
        roots
    }

    /// All of a mod's own settings.
    fn settings(host: &mut Host, name: String) -> Result<Value> {
        Ok(settings::settings(host)?.value().get_path(&[SETTINGS_KEY, &name]).map(&mut settings::untag))
    }

    /// Stores one of them.
    fn store_setting(host: &mut Host, name: String, key: String, value: Value) -> Result<()> {
        World::write(host)?;
        value.check_text().map_err(|error| error.context("argument 'value'"))?;
        let mut own = settings::settings(host)?.value().get_path(&[SETTINGS_KEY, &name]).clone();
        let value = value.map(&mut settings::tag);
        own.set_path(&[&key], value.clone());
        // One that could not be read again would cost the player all of their settings.
        let text = Document::new("", Value::table([("mods", Value::table([("mod", own)]))])).to_text();
        if text.len() > MAX_SETTINGS_BYTES {
            fail!("a mod's settings may take {} KiB", MAX_SETTINGS_BYTES >> 10);
        }
        Document::parse("the settings", text.as_bytes())?;
        settings::store(host, &[SETTINGS_KEY, &name, &key], value)
    }
}
