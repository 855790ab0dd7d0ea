//! Finds the project that a path lies in, and the spec files under that path.

use crate::{
    project::is_project,
    subject::{Source, Subject},
};
use anyhow::{Context, Result};
use moonseed_base::{Files, Layer};
use std::path::{Path, PathBuf};

pub struct Suite {
    pub subject: Subject,
    /// The project's folder, or the mod's.
    pub root: PathBuf,
    /// Project paths, sorted.
    pub files: Vec<String>,
    /// Where they were looked for, for a message.
    pub place: String,
}

impl Suite {
    pub fn find(path: &Path, mod_folders: &[PathBuf]) -> Result<Self> {
        let by_name = if path.exists() { None } else { Subject::find_unless_project(path, mod_folders)? };
        let path = by_name.as_ref().and_then(|subject| subject.focus.as_ref()).map_or(path, |focus| &focus.folder);
        let whole = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        let folder = if whole.is_dir() { &whole } else { whole.parent().unwrap_or(&whole) };
        let root = find_root(folder).to_owned();
        let inner = whole.strip_prefix(&root)?.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let place = path.display().to_string();
        let of_mod = Subject::find_unless_project(&root, mod_folders)?.filter(|subject| subject.focus.is_some());
        let subject = of_mod.map_or_else(|| Subject::new(Source::Project(root.clone()), mod_folders), Ok)?;
        let prefix = subject.focus.as_ref().map_or(String::new(), |focus| format!("mods/{}/", focus.name));
        if whole.is_file() {
            return Ok(Self { subject, root, files: vec![prefix + &inner], place });
        }
        // A project may hold others, and a large build folder, so its specs are those in the usual places.
        let usual: Vec<&str> =
            ["tests", "spec"].into_iter().filter(|name| inner.is_empty() && root.join(name).is_dir()).collect();
        let folders = if usual.is_empty() { vec![inner.as_str()] } else { usual };
        let files = Files::new(vec![Layer::folder(&root)]);
        let is_other = |folder: &Path| is_project(folder) || folder.join("scripts/conf.lua").is_file();
        let is_own = |path: &String| !root.join(path).ancestors().take_while(|above| *above != root).any(is_other);
        let specs = folders.iter().flat_map(|folder| files.list(folder)).filter(|path| path.ends_with("_spec.lua"));
        let specs = specs.filter(|path| !path.starts_with("mods/")).filter(is_own);
        Ok(Self { files: specs.map(|path| format!("{prefix}{path}")).collect(), subject, root, place })
    }
}

/// The nearest project at or above a folder. A library has no main script, and its root is what holds its specs' folder.
fn find_root(folder: &Path) -> &Path {
    let holds_specs = |above: &&Path| {
        ["tests", "spec"]
            .iter()
            .any(|name| *above == folder && above.join(name).is_dir() || folder.starts_with(above.join(name)))
    };
    folder.ancestors().find(|above| is_project(above) || holds_specs(above)).unwrap_or(folder)
}
