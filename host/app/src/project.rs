//! A project's folder, laid over the engine's own files.

use crate::embedded;
use anyhow::{Context, Result, bail};
use moonseed_assets::{Assets, Cooker};
use moonseed_base::{Files, Layer, normalise_path};
use moonseed_import::Importers;
use std::{
    fs,
    path::{Path, PathBuf},
    rc::Rc,
};

/// Where Moonseed keeps what it makes for a project. Version control should ignore it.
pub const OWN_FOLDER: &str = ".moonseed";

/// Whoever exports a project's cooked assets holds a lock on this file, and the cache is not tidied meanwhile.
pub fn export_lock(folder: &Path) -> PathBuf {
    folder.join(OWN_FOLDER).join("export.lock")
}

pub fn is_project(folder: &Path) -> bool {
    folder.join("scripts/main.lua").is_file()
}

pub fn check(folder: &Path) -> Result<()> {
    let name = folder.display();
    if !folder.exists() {
        bail!("{name}: there is no such folder; `moonseed --help` lists the commands");
    } else if !is_project(folder) {
        bail!("{name} is not a project: it has no scripts/main.lua; `moonseed new DIR` makes one");
    }
    Ok(())
}

/// The project's path for a file that is named from the project's folder, or else from the working one.
pub fn find_file(files: &Files, folder: &Path, given: &str) -> Result<String> {
    let from_here = || {
        Some(Path::new(given).canonicalize().ok()?.strip_prefix(folder.canonicalize().ok()?).ok()?.to_str()?.to_owned())
    };
    let path = if files.exists(given) { given.to_owned() } else { from_here().unwrap_or(given.to_owned()) };
    if !files.exists(&path) {
        files.read(&path)?;
    }
    Ok(path)
}

/// The engine's files with these layers over them.
pub fn files(layers: impl IntoIterator<Item = Layer>) -> Files {
    Files::new([Layer::Embedded(embedded::ENGINE)].into_iter().chain(layers).collect())
}

/// Assets of which nothing is cached.
pub fn assets(layers: impl IntoIterator<Item = Layer>) -> Rc<Assets> {
    Rc::new(Assets::new(Cooker::new(files(layers), &Importers, None)))
}

/// The assets of a project's folder, with these layers over it. They are cached if it is a project.
pub fn open(folder: &Path, over: impl IntoIterator<Item = Layer>) -> Rc<Assets> {
    let (files, own) = (files([Layer::folder(folder)].into_iter().chain(over)), folder.join(OWN_FOLDER));
    Rc::new(Assets::new(Cooker::new(files, &Importers, is_project(folder).then_some(&own))))
}

/// The project that a file is in, or else its folder, and its path from there.
pub fn place_of(file: &Path) -> Result<(PathBuf, String)> {
    if file.is_dir() {
        bail!("{}: this is a folder, and a file is wanted", file.display());
    }
    let missing = || format!("{}: no such file", file.display());
    let (name, folder) = (file.file_name().with_context(missing)?, file.parent().with_context(missing)?);
    let folder = Path::new(".").join(folder).canonicalize().ok().with_context(missing)?;
    let root = folder.ancestors().find(|above| is_project(above)).unwrap_or(&folder);
    let path = folder.strip_prefix(root)?.join(name);
    let path = path.to_str().with_context(|| format!("{}: its name is not Unicode", file.display()))?;
    Ok((root.to_owned(), normalise_path(path)?))
}

/// Writes a file, and any folders above it that are missing.
pub fn write_file(file: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, contents));
    written.with_context(|| format!("cannot write {}", file.display()))
}
