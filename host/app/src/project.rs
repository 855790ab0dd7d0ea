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
