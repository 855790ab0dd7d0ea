//! What a command is about: a project, this executable's own game, or a mod of either; and the mods that go with it.

use crate::{launch, platform, project};
use anyhow::{Context, Result, bail};
use moonseed_assets::{Assets, Cooker};
use moonseed_base::{Files, Layer, overlay::EditedMod};
use moonseed_bindings::{Config, Mods, Vm, VmOptions, read_conf};
use moonseed_import::Importers;
use moonseed_mods::{Focus, Shelf, ShelfOptions};
use moonseed_pack::Pack;
use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

pub const MODS_FOLDER: &str = "mods";
/// Where a packed game's editor saves, unless it is given a mod.
const DEFAULT_MOD: &str = "my-mod";
const CONF: &str = "scripts/conf.lua";

pub enum Source {
    Project(PathBuf),
    Pack(Arc<Pack>),
}

/// Which mods a command wants.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Those that the player has.
    Play,
    /// All that lie with the game, on or off.
    Check,
    /// Just those that the command line names.
    Test,
}

pub struct Subject {
    pub source: Source,
    /// The mod that has been named in place of a project.
    pub focus: Option<EditedMod>,
    extra_folders: Vec<PathBuf>,
}

pub struct Opened {
    pub assets: Rc<Assets>,
    pub mods: Rc<Mods>,
    /// What the game says before any mod has had a word.
    pub config: Config,
}

fn whole(folder: &Path) -> Result<PathBuf> {
    folder.canonicalize().with_context(|| format!("{}: there is no such folder", folder.display()))
}

fn as_mod(folder: PathBuf) -> EditedMod {
    EditedMod { name: folder.file_name().unwrap_or_default().display().to_string(), folder }
}

impl Subject {
    pub fn new(source: Source, extra_folders: &[PathBuf]) -> Result<Self> {
        let extra_folders = extra_folders.iter().map(|it| whole(it).context("--mods")).collect::<Result<_>>()?;
        Ok(Self { source, focus: None, extra_folders })
    }

    /// `None` unless the folder is a mod, or means the game that this executable carries.
    pub fn find_unless_project(dir: &Path, extra_folders: &[PathBuf]) -> Result<Option<Self>> {
        let place = dir.canonicalize().ok();
        let shelf = place.as_deref().and_then(Path::parent);
        let is_on_named =
            shelf.is_some_and(|it| extra_folders.iter().any(|extra| whole(extra).is_ok_and(|own| own == it)));
        let above = shelf.filter(|shelf| shelf.ends_with(MODS_FOLDER)).and_then(Path::parent);
        let source = match above.filter(|above| project::is_project(above)) {
            Some(project) => Source::Project(project.into()),
            None if above.is_none() && !is_on_named && project::is_project(dir) => return Ok(None),
            None => match Pack::own() {
                Some(pack) => Source::Pack(Arc::new(pack?)),
                None if is_on_named => project::check(Path::new(".")).map(|()| Source::Project(".".into()))?,
                None => return Ok(None),
            },
        };
        let mut subject = Self::new(source, extra_folders)?;
        subject.focus = match place.clone() {
            Some(place) if above.is_some() || is_on_named => Some(as_mod(place)),
            _ if dir == Path::new(".") => None,
            // A player need not know where their data folder is.
            _ => match subject.folders(&Config::default(), Purpose::Play).iter().rfind(|it| it.join(dir).is_dir()) {
                Some(folder) if dir.iter().count() == 1 && !dir.starts_with("..") => {
                    Some(as_mod(whole(&folder.join(dir))?))
                }
                _ if place.is_some() => return Ok(None),
                _ => bail!("{}: there is no such folder, and no such mod", dir.display()),
            },
        };
        Ok(Some(subject))
    }

    pub fn find(dir: &Path, extra_folders: &[PathBuf]) -> Result<Self> {
        let as_project = || project::check(dir).and_then(|()| Self::new(Source::Project(dir.into()), extra_folders));
        Self::find_unless_project(dir, extra_folders)?.map_or_else(as_project, Ok)
    }

    pub fn project(&self) -> Option<&Path> {
        if let Source::Project(folder) = &self.source { Some(folder) } else { None }
    }

    pub fn layer(&self) -> Layer {
        match &self.source {
            Source::Project(folder) => Layer::folder(folder),
            Source::Pack(pack) => Layer::Archive(pack.clone()),
        }
    }

    /// Where the game keeps its player's files.
    pub fn data_folder(&self, config: &Config) -> Option<PathBuf> {
        match &self.source {
            Source::Project(folder) => launch::data_folder_of(config, folder),
            Source::Pack(pack) => platform::data_folder().map(|folder| folder.join(&pack.name)),
        }
    }

    /// Of two mods with one name, the one in the later folder counts.
    pub fn folders(&self, config: &Config, purpose: Purpose) -> Vec<PathBuf> {
        let beside = match &self.source {
            Source::Project(folder) => Some(folder.clone()),
            Source::Pack(_) => std::env::current_exe().ok().and_then(|own| Some(own.parent()?.into())),
        };
        let wants_all = purpose == Purpose::Play || self.focus.is_some() || self.project().is_none();
        let beside = beside.filter(|_| wants_all || purpose == Purpose::Check);
        let usual = beside.into_iter().chain(self.data_folder(config).filter(|_| wants_all));
        let of_focus = self.focus.iter().filter_map(|focus| Some(focus.folder.parent()?.to_owned()));
        let mut folders = Vec::new();
        for folder in usual.map(|it| it.join(MODS_FOLDER)).chain(self.extra_folders.clone()).chain(of_focus) {
            let folder = folder.canonicalize().unwrap_or(folder);
            folders.retain(|earlier| *earlier != folder);
            folders.push(folder);
        }
        folders
    }

    /// Any mistake in the file is left for the game to report.
    fn read_config(&self, files: &Files) -> Config {
        let Ok(source) = files.read(CONF) else { return Config::default() };
        let in_full = || {
            let vm = Vm::new(project::assets([self.layer()]), VmOptions::default()).ok()?;
            vm.host().is_silent = true;
            vm.configure(None, 0);
            Some(vm.host().config.clone())
        };
        match read_conf(CONF, &source) {
            Ok(value) => Config::read(&value, false).unwrap_or_default(),
            // Unlike a mod's, it may require other files.
            Err(_) => in_full().unwrap_or_default(),
        }
    }

    pub fn open(&self, purpose: Purpose, over: impl IntoIterator<Item = Layer>) -> Opened {
        let assets = match &self.source {
            Source::Project(folder) => project::open(folder, over),
            Source::Pack(pack) => {
                let cache = platform::cache_folder().map(|folder| folder.join("games").join(&pack.name));
                let files = project::files([self.layer()].into_iter().chain(over));
                Rc::new(Assets::new(Cooker::new(files, &Importers, cache.as_deref())))
            }
        };
        let config = self.read_config(&project::files([self.layer()]));
        let (data_folder, name) = (self.data_folder(&config), self.focus.as_ref().map(|focus| focus.name.clone()));
        let by_default = data_folder.as_ref().filter(|_| self.project().is_none() && purpose == Purpose::Play);
        let options = ShelfOptions {
            folders: self.folders(&config, purpose),
            choices_file: data_folder.as_ref().map(|folder| folder.join("mods.data")),
            game_version: config.version.clone(),
            focus: match (name.clone(), purpose) {
                (None, Purpose::Play) => Focus::Player,
                (None, _) => Focus::All,
                (Some(name), Purpose::Play) => Focus::Also(name),
                (Some(name), _) => Focus::Only(name),
            },
            edited: self.focus.clone().or(by_default.map(|it| as_mod(it.join(MODS_FOLDER).join(DEFAULT_MOD)))),
        };
        let shelf = Shelf::open(assets.files().clone(), options, Box::new(read_conf));
        Opened { assets, mods: Rc::new(Mods::new(shelf, name)), config }
    }
}
