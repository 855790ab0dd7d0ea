//! Makes a game's VM. The editor has that done again for each play.

use crate::{game::GameOptions, platform};
use anyhow::{Context, Result};
use moonseed_assets::Assets;
use moonseed_base::{Table, Value};
use moonseed_bindings::{Config, Debugger, Mods, Vm, VmOptions, parse_save, save_path, user_files};
use moonseed_world::recording::Recorder;
use std::{
    fs::File,
    path::{Path, PathBuf},
    rc::Rc,
};

/// What holds for every game of one run.
pub struct Launcher {
    assets: Rc<Assets>,
    seed: Option<u32>,
    default_seed: u32,
    pub reloads: bool,
    is_attended: bool,
    home: Option<Home>,
    debugger: Option<Rc<Debugger>>,
    pub mods: Option<Rc<Mods>>,
}

/// What says where a game keeps its saves and settings.
#[derive(Clone)]
pub enum Home {
    Project(PathBuf),
    /// That very folder.
    Data(PathBuf),
}

/// The name of a game's folder among the user's. One that has no name of its own goes by its project's folder.
pub fn data_name(config: &Config, project: &Path) -> Option<String> {
    let of_folder = || Some(project.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
    let is_nameless = config.name.is_empty() || config.name == Config::default().name;
    let name = if is_nameless { of_folder()? } else { config.name.clone() };
    Some(user_files::to_file_name(&name.chars().take(60).collect::<String>()))
}

pub fn data_folder_of(config: &Config, project: &Path) -> Option<PathBuf> {
    let folder = platform::data_folder().unwrap_or_else(|| project.join(crate::project::OWN_FOLDER));
    Some(folder.join(data_name(config, project)?))
}

fn data_folder(config: &Config, home: &Home) -> Option<PathBuf> {
    match home {
        Home::Project(project) => data_folder_of(config, project),
        Home::Data(folder) => Some(folder.clone()),
    }
}

fn read_save(save: &str, data_folder: Option<&Path>) -> Result<String> {
    let by_name = data_folder.zip(save_path(save).ok()).map(|(folder, path)| folder.join(path));
    let file = Some(PathBuf::from(save)).filter(|file| file.is_file()).or(by_name).unwrap_or(save.into());
    let text = user_files::read_text(&file)?;
    let text = text.with_context(|| format!("there is no saved game '{save}', here or at {}", file.display()))?;
    parse_save(&file.display().to_string(), &text)?;
    Ok(text)
}

impl Launcher {
    pub fn new(assets: Rc<Assets>, options: &GameOptions) -> Self {
        let GameOptions { seed, default_seed, is_attended, .. } = *options;
        let (reloads, home) = (options.watcher.is_some() || options.mods.is_some(), options.home.clone());
        let mods = options.mods.as_ref().map(|watch| watch.mods.clone());
        Self { assets, seed, default_seed, reloads, is_attended, home, mods, debugger: options.debugger.clone() }
    }

    /// Of `options`, just those count that say how this one game starts. For the editor it is configured and not started.
    pub fn launch(&self, options: GameOptions) -> Result<Rc<Vm>> {
        let vm_options = VmOptions {
            reloads: self.reloads,
            debugger: self.debugger.clone(),
            mods: self.mods.clone(),
            ..VmOptions::default()
        };
        let vm = Rc::new(Vm::new(self.assets.clone(), vm_options)?);
        let mut host = vm.host();
        (host.tape.playback, host.tape.ignores_hashes) = (options.playback, options.record_to.is_some());
        host.tape.will_record = options.record_to.is_some();
        host.is_attended = self.is_attended;
        drop(host);
        vm.configure(self.seed, self.default_seed);
        let mut host = vm.host();
        let data_folder = self.home.as_ref().and_then(|home| data_folder(&host.config, home));
        let saved = options.load.map(|save| read_save(save, data_folder.as_deref())).transpose()?;
        let given = [("--level", options.level), ("--load", saved)];
        host.user_files.start_options.extend(given.into_iter().filter_map(|(name, value)| Some((name, value?))));
        host.user_files.keep_in(data_folder);
        if let Some(path) = options.record_to {
            let recorder = File::create(path).and_then(|file| Recorder::new(Box::new(file), host.world.settings()));
            host.tape.start_recording(recorder.with_context(|| format!("cannot write {}", path.display()))?);
        }
        drop(host);
        if !options.starts_editing {
            let (main, properties) = options.main.unwrap_or(("main", Table::new()));
            vm.start(main, &Value::Table(properties));
        }
        Ok(vm)
    }
}
