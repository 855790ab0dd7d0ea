//! The mods of one run of a game. Its files change only in [`Shelf::refresh`], and so never in the midst of a tick.

use crate::{
    Choices,
    layering::Mod,
    manifest::read_version,
    order::{self, Candidate},
};
use moonseed_base::{
    FileLock, Files, Result, Value, did_you_mean, fail,
    overlay::{EditedMod, ModInfo, Overlay},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Runs a mod's `scripts/conf.lua`, given its path and its text.
pub type ConfReader = dyn Fn(&str, &[u8]) -> Result<Value>;

/// Which of the mods that are there load.
#[derive(Clone, Default, PartialEq)]
pub enum Focus {
    /// Those that the player wants.
    #[default]
    Player,
    /// Those, and this one whatever the player says.
    Also(String),
    /// This one, and those that it needs.
    Only(String),
    All,
}

#[derive(Default)]
pub struct ShelfOptions {
    /// Of two mods with one name, the one in the later folder counts.
    pub folders: Vec<PathBuf>,
    /// Without it, the player's choices last for this run.
    pub choices_file: Option<PathBuf>,
    pub game_version: Value,
    pub focus: Focus,
    pub edited: Option<EditedMod>,
}

/// Why a mod has been stopped in this run. A change to its files gives it another chance.
struct Stop {
    reason: String,
    withdraws_files: bool,
    stamps: Vec<u128>,
}

pub struct Shelf {
    files: Arc<Files>,
    options: ShelfOptions,
    read_conf: Box<ConfReader>,
    choices: Choices,
    mods: BTreeMap<String, Mod>,
    stops: BTreeMap<String, Stop>,
    is_stale: bool,
    /// The paths that have come to read otherwise since they were last taken.
    changes: Option<BTreeSet<String>>,
    /// What has been logged.
    said: BTreeSet<String>,
}

/// By name, with a folder after the zip that it may have been unpacked from.
fn places_in(folder: &Path) -> Vec<PathBuf> {
    let is_mod = |place: &PathBuf| {
        let name = place.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !name.starts_with('.') && name != "__macosx" && (place.is_dir() || name.ends_with(".zip"))
    };
    let mut places: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_mod).collect();
    places.sort_by_cached_key(|place| (place.is_dir(), place.clone()));
    places
}

impl Shelf {
    /// Lays the mods over `files`.
    pub fn open(files: Arc<Files>, options: ShelfOptions, read_conf: Box<ConfReader>) -> Self {
        let choices = options.choices_file.as_deref().map(Choices::read).transpose();
        let choices = choices.inspect_err(|error| log::warn!("{error}; all mods are on")).unwrap_or_default();
        let (choices, (mods, stops, is_stale, changes, said)) = (choices.unwrap_or_default(), Default::default());
        let mut shelf = Self { files, options, read_conf, choices, mods, stops, is_stale, changes, said };
        shelf.read_again();
        shelf.refresh();
        shelf.changes = None;
        shelf
    }

    pub fn folders(&self) -> &[PathBuf] {
        &self.options.folders
    }

    fn find(&self, name: &str) -> Result<&Mod> {
        match self.mods.get(name) {
            Some(found) => Ok(found),
            None => fail!("there is no mod '{name}'{}", did_you_mean(name, self.mods.keys().map(String::as_str))),
        }
    }

    /// Its folder or its zip.
    pub fn place_of(&self, name: &str) -> Result<&Path> {
        self.find(name).map(|found| &*found.place)
    }

    /// The actions and axes that a mod wants.
    pub fn input_of(&self, name: &str) -> Value {
        self.mods.get(name).map_or(Value::Nil, |found| found.manifest.input.clone())
    }

    fn warn(&mut self, warning: String) {
        if self.said.insert(warning.clone()) {
            log::warn!("{warning}");
        }
    }

    /// For when the folders may have changed.
    pub fn read_again(&mut self) {
        let earlier = std::mem::take(&mut self.mods);
        for place in self.options.folders.iter().flat_map(|folder| places_in(folder)).collect::<Vec<_>>() {
            let read = Mod::read(&place, &self.read_conf, earlier.values().find(|it| it.place == place));
            let said = earlier.get(&read.name).map_or(&[][..], |it| &it.warnings);
            read.warnings.iter().filter(|it| !said.contains(it)).for_each(|warning| log::warn!("{warning}"));
            if read.files.is_empty() && read.fault.is_none() {
                let is_new = self.options.edited.as_ref().is_some_and(|edited| edited.folder == place);
                let warning = format!("{} is no mod: it has no scripts/, prefabs/, data/ or assets/", place.display());
                (!is_new).then(|| self.warn(warning));
            } else if let Some(hidden) = self.mods.insert(read.name.clone(), read) {
                self.warn(format!(
                    "{} is passed over for {}, of the same name",
                    hidden.place.display(),
                    place.display()
                ));
            }
        }
        self.stops.retain(|name, stop| self.mods.get(name).is_some_and(|it| it.stamps() == stop.stamps));
        self.is_stale = true;
    }

    /// Changes what the player has said of some mods, which must be there, and stores that.
    pub fn choose(&mut self, names: &[String], change: impl FnOnce(&mut Choices)) -> Result<()> {
        names.iter().try_for_each(|name| self.find(name).map(drop))?;
        // Another program may have changed the file meanwhile.
        let _turn = self.options.choices_file.as_ref().map(|file| FileLock::wait(&file.with_extension("lock")));
        let stored = self.options.choices_file.as_deref().and_then(|file| Choices::read(file).ok());
        let mut choices = stored.unwrap_or(self.choices.clone());
        change(&mut choices);
        self.options.choices_file.iter().try_for_each(|file| choices.write(file))?;
        // Switching a mod off and on gives it another chance.
        self.stops.retain(|name, _| !choices.disabled.contains(name));
        (self.choices, self.is_stale) = (choices, true);
        Ok(())
    }

    pub fn set_trusted(&mut self, name: &str, is_trusted: bool) -> Result<()> {
        let file_name = self.find(name)?.file_name();
        self.choose(&[], |choices| choices.set_trusted(&file_name, is_trusted))
    }

    /// From now on, no choice is stored.
    pub fn forget_choices(&mut self) {
        self.options.choices_file = None;
    }

    pub fn stop(&mut self, name: &str, reason: String, withdraws_files: bool) {
        let is_news = self.stops.get(name).is_none_or(|known| withdraws_files && !known.withdraws_files);
        if let Some(found) = self.mods.get(name).filter(|_| is_news) {
            self.stops.insert(name.into(), Stop { reason, withdraws_files, stamps: found.stamps() });
            self.is_stale = true;
        }
    }

    /// For when scripts that were only paused run again.
    pub fn resume(&mut self) {
        self.is_stale |= self.stops.extract_if(.., |_, stop| !stop.withdraws_files).count() > 0;
    }

    fn enabled(&self) -> BTreeSet<&str> {
        let all = self.mods.keys().map(String::as_str);
        let by_player = all.clone().filter(|name| self.choices.disabled.iter().all(|other| other != name));
        match &self.options.focus {
            Focus::Player => by_player.collect(),
            Focus::Also(name) => by_player.chain([name.as_str()]).collect(),
            Focus::All => all.collect(),
            Focus::Only(name) => {
                let (mut waiting, mut found) = (vec![name], BTreeSet::new());
                while let Some(name) = waiting.pop() {
                    let goes_by = |it: &&Mod| it.name == *name || it.manifest.title.as_ref() == Some(name);
                    for each in self.mods.values().filter(goes_by).filter(|it| found.insert(it.name.as_str())) {
                        waiting.extend(each.manifest.depends.iter().map(|it| &it.name));
                    }
                }
                found
            }
        }
    }

    fn make_overlay(&self) -> Overlay {
        let (all, enabled) = (Vec::from_iter(self.mods.values()), self.enabled());
        let is_wanted = |it: &Mod| {
            let is_withdrawn = self.stops.get(&it.name).is_some_and(|stop| stop.withdraws_files);
            enabled.contains(it.name.as_str()) && it.fault.is_none() && !is_withdrawn
        };
        let candidates: Vec<Candidate> = all
            .iter()
            .map(|it| Candidate { name: &it.name, manifest: &it.manifest, is_wanted: is_wanted(it) })
            .collect();
        let game_version = read_version(&self.options.game_version).ok();
        let mut verdict = order::decide(&candidates, &self.choices.order, game_version.as_ref());
        let mut overlay = Overlay { edited: self.options.edited.clone(), ..Overlay::default() };
        for &number in &verdict.order {
            let (each, unmet) = (all[number], verdict.problems.remove(&number));
            let (is_active, is_trusted) =
                (is_wanted(each) && unmet.is_none(), self.choices.trusted.contains(&each.file_name()));
            is_active.then(|| each.lay_onto(&mut overlay, is_trusted));
            overlay.mods.push(ModInfo {
                name: each.name.clone(),
                title: each.manifest.title.clone().unwrap_or(each.name.clone()),
                version: each.manifest.version.to_string(),
                description: each.manifest.description.clone(),
                depends: verdict.needs[number].iter().map(|&needed| all[needed].name.clone()).collect(),
                is_enabled: enabled.contains(each.name.as_str()),
                is_active,
                needs_trust: each.needs_trust(),
                is_trusted,
                problem: each.fault.clone().or(unmet).or(self.stops.get(&each.name).map(|stop| stop.reason.clone())),
            });
        }
        overlay
    }

    /// Has the game's files follow all that has been read, chosen and stopped.
    pub fn refresh(&mut self) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let (earlier, overlay) = (self.files.overlay(), Arc::new(self.make_overlay()));
        for each in overlay.mods.iter().filter(|it| it.is_enabled && !earlier.mods.contains(it)) {
            let name = &each.name;
            match &each.problem {
                Some(problem) if !self.stops.contains_key(name) => log::warn!("the mod '{name}' is off: {problem}"),
                None if each.needs_trust && !each.is_trusted => self
                    .warn(format!("the mod '{name}' is not trusted, so its shaders and editor scripts are left out")),
                _ => {}
            }
        }
        let changed = overlay.changes_since(&earlier);
        if !changed.is_empty() || overlay.active().map(|it| &it.name).ne(earlier.active().map(|it| &it.name)) {
            self.changes.get_or_insert_default().extend(changed);
        }
        self.files.set_overlay(overlay);
    }

    /// The paths that read otherwise since the last call, if there are any or the mods are in another order.
    pub fn take_changes(&mut self) -> Option<Vec<String>> {
        self.refresh();
        self.changes.take().map(Vec::from_iter)
    }
}
