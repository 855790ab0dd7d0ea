//! One mod as it has been read, and which of its files a game gets to see.

use crate::{ConfReader, check_name, contents::Contents, manifest::Manifest};
use moonseed_base::{
    Result, fail,
    overlay::{ModFile, ModPatch, Overlay, PATCH_ENDING, can_be_patched},
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

const CONF: &str = "scripts/conf.lua";

/// Whether a path is that of a module, or of one below it.
fn is_of_module(path: &str, module: &str) -> bool {
    let rest = path.strip_prefix("scripts/").and_then(|rest| rest.strip_prefix(module));
    rest.is_some_and(|rest| rest == ".lua" || rest.starts_with('/'))
}

fn needs_trust(path: &str) -> bool {
    path.starts_with("shaders/") || path.ends_with(".glsl") || is_of_module(path, "editor")
}

fn is_layered(path: &str) -> bool {
    let entry_points = [CONF, "scripts/conf/init.lua", "scripts/main.lua", "scripts/main/init.lua"];
    !path.starts_with("tests/") && !entry_points.contains(&path)
}

fn or_earlier<T: Clone>(read: Result<T>, earlier: Option<&T>, warnings: &mut Vec<String>) -> Result<T> {
    read.or_else(|error| {
        warnings.extend(earlier.map(|_| format!("{error}; the save was not applied")));
        earlier.cloned().ok_or(error)
    })
}

#[derive(Default)]
pub(crate) struct Mod {
    pub name: String,
    pub place: PathBuf,
    pub manifest: Manifest,
    pub files: Vec<ModFile>,
    /// By the path that each patches.
    patches: BTreeMap<String, Arc<ModPatch>>,
    /// Why it cannot be used.
    pub fault: Option<String>,
    /// What is amiss, though it can be used.
    pub warnings: Vec<String>,
}

impl Mod {
    /// Where a save has broken its description or a patch, the `earlier` one stays, as a script would.
    pub fn read(place: &Path, read_conf: &ConfReader, earlier: Option<&Self>) -> Self {
        let name = if place.is_dir() { place.file_name() } else { place.file_stem() };
        let mut read =
            Self { name: name.unwrap_or_default().display().to_string(), place: place.into(), ..Self::default() };
        read.fault = read.fill(read_conf, earlier.filter(|it| it.fault.is_none())).err().map(|error| error.to_string());
        read
    }

    fn fill(&mut self, read_conf: &ConfReader, earlier: Option<&Self>) -> Result<()> {
        let Contents { inner_name, layer, stamps } = Contents::open(&self.place)?;
        inner_name.into_iter().for_each(|name| self.name = name);
        check_name(&self.name)?;
        let owner: Arc<str> = self.name.as_str().into();
        let to_file = |(path, stamp)| ModFile { owner: owner.clone(), layer: layer.clone(), path, stamp };
        self.files = stamps.into_iter().map(to_file).collect();
        if let Some(file) = self.files.iter().find(|file| file.path == CONF) {
            let read = read_conf(&file.own_path(), &layer.read(CONF)?).and_then(|conf| {
                self.warnings.extend(Manifest::strays(&conf).map(|stray| format!("{}: {stray}", file.own_path())));
                Manifest::read(&conf).map_err(|error| error.context(file.own_path()))
            });
            self.manifest = or_earlier(read, earlier.map(|it| &it.manifest), &mut self.warnings)?;
        }
        for file in &self.files {
            match file.path.strip_suffix(PATCH_ENDING) {
                _ if is_of_module(&file.path, "engine") => {
                    fail!("{}: the engine's scripts are not a mod's to replace", file.own_path())
                }
                Some(target) if can_be_patched(target) => {
                    let read = ModPatch::parse(file.clone(), &layer.read(&file.path)?).map(|it| Some(Arc::new(it)));
                    let earlier = earlier.map(|it| it.patches.get(target).cloned());
                    let patch = or_earlier(read, earlier.as_ref(), &mut self.warnings)?;
                    self.patches.extend(patch.map(|patch| (target.to_owned(), patch)));
                }
                Some(target) => fail!("{}: only table text can be patched; replace {target} whole", file.own_path()),
                None => {}
            }
        }
        Ok(())
    }

    /// What the player's trust goes by. Its name would not do, as a zip can give itself another's.
    pub fn file_name(&self) -> String {
        self.place.file_name().unwrap_or_default().display().to_string()
    }

    pub fn needs_trust(&self) -> bool {
        self.files.iter().any(|file| needs_trust(&file.path))
    }

    /// Equal for as long as no file changes.
    pub fn stamps(&self) -> Vec<u128> {
        self.files.iter().map(|file| file.stamp).collect()
    }

    pub fn lay_onto(&self, overlay: &mut Overlay, is_trusted: bool) {
        for file in self.files.iter().filter(|file| is_trusted || !needs_trust(&file.path)) {
            overlay.files.insert(file.own_path(), file.clone());
            if is_layered(&file.path) && !file.path.ends_with(PATCH_ENDING) {
                let patches = overlay.patches.remove(&file.path).unwrap_or_default();
                let replaced = overlay.files.insert(file.path.clone(), file.clone());
                for hidden in replaced.into_iter().chain(patches.iter().map(|it| it.file.clone())) {
                    overlay.hidden.entry(file.path.clone()).or_default().push(hidden);
                }
            }
        }
        for (target, patch) in &self.patches {
            overlay.patches.entry(target.clone()).or_default().push(patch.clone());
        }
    }
}
