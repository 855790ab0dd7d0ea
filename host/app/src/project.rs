//! A project's folder, laid over the engine's own files.

use crate::embedded;
use anyhow::{Context, Result, bail};
use moonseed_assets::Assets;
use moonseed_base::{Files, Layer};
use std::{fs, path::Path, rc::Rc};

/// Where Moonseed keeps what it makes for a project. Version control should ignore it.
pub const OWN_FOLDER: &str = ".moonseed";

pub fn check(folder: &Path) -> Result<()> {
    let name = folder.display();
    if !folder.exists() {
        bail!("{name}: there is no such folder; `moonseed --help` lists the commands");
    } else if !folder.join("scripts/main.lua").is_file() {
        bail!("{name} is not a project: it has no scripts/main.lua; `moonseed new DIR` makes one");
    }
    Ok(())
}

/// The project's path for a file that is named from the project's folder, or else from the working one.
pub fn find_file(folder: &Path, given: &str) -> Result<String> {
    let files = files([Layer::folder(folder)]);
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

pub fn assets(layers: impl IntoIterator<Item = Layer>) -> Rc<Assets> {
    Rc::new(Assets::new(files(layers), moonseed_import::import_model))
}

/// Writes a file, and any folders above it that are missing.
pub fn write_file(file: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, contents));
    written.with_context(|| format!("cannot write {}", file.display()))
}
