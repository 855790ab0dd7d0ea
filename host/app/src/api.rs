//! `moonseed api`.

use crate::{cli::ApiArguments, embedded, modding, project, say, subject::Subject};
use anyhow::Result;
use moonseed_bindings::generate;
use std::path::{Path, PathBuf};

pub fn run(arguments: &ApiArguments) -> Result<()> {
    let folder = match &arguments.out {
        Some(folder) => write_generated(folder).map(|()| folder.clone())?,
        None => match Subject::find_unless_project(&arguments.dir, &[])? {
            Some(ref subject @ Subject { focus: Some(ref focus), .. }) => {
                modding::write_references(subject, &focus.folder)?
            }
            _ => write_for_project(&arguments.dir)?,
        },
    };
    say(format!("wrote the type definitions and reference.md to {}", folder.display()));
    Ok(())
}

fn write_generated(folder: &Path) -> Result<()> {
    generate::all(&project::files([]))?
        .iter()
        .try_for_each(|(path, text)| project::write_file(&folder.join(path), text))
}

/// Adds the engine's Lua, which holds the rest of the types and lets a code editor go to a definition.
pub fn write_for_project(root: &Path) -> Result<PathBuf> {
    let folder = root.join(project::OWN_FOLDER).join("api");
    write_generated(&folder)?;
    let sources = embedded::ENGINE.iter().filter(|(path, _)| path.starts_with("scripts/engine/"));
    sources
        .chain(embedded::DEFINITIONS)
        .try_for_each(|(path, bytes)| project::write_file(&folder.join(path), bytes))?;
    Ok(folder)
}
