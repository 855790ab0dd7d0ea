//! What mods lay over a game's files: files of their own, and patches for the game's. `moonseed-mods` makes it.

use crate::{Error, Layer, Reflect, Result, Value, patch, table_text::Document};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    path::PathBuf,
    sync::Arc,
};

/// A mod's file of this ending patches the file that has the rest of its path.
pub const PATCH_ENDING: &str = ".patch";
const PATCH_FORMAT: u32 = 1;
const TABLE_TEXT_ENDINGS: [&str; 7] =
    [".prefab", ".data", ".material", ".particles", ".animgraph", ".animset", ".ragdoll"];

pub fn can_be_patched(path: &str) -> bool {
    TABLE_TEXT_ENDINGS.iter().any(|ending| path.ends_with(ending))
}

/// A mod that has been found.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct ModInfo {
    /// That of its folder.
    pub name: String,
    /// The `name` in its `scripts/conf.lua`, or else the same.
    pub title: String,
    /// Like `1.2.0`.
    pub version: String,
    /// From its `scripts/conf.lua`, or empty.
    pub description: String,
    /// The names of the mods that it needs.
    pub depends: Vec<String>,
    /// Whether the player wants it.
    pub is_enabled: bool,
    /// Whether its files lie over the game's.
    pub is_active: bool,
    /// Whether it has shaders or editor scripts.
    pub needs_trust: bool,
    /// Whether the player lets those load.
    pub is_trusted: bool,
    /// Why it cannot be active, or has been stopped.
    pub problem: Option<String>,
}

#[derive(Clone, Debug)]
pub struct ModFile {
    pub owner: Arc<str>,
    pub layer: Arc<Layer>,
    /// In that layer.
    pub path: String,
    /// Changes with its content.
    pub stamp: u128,
}

impl ModFile {
    /// The path that names this very file, whatever other mods have.
    pub fn own_path(&self) -> String {
        format!("mods/{}/{}", self.owner, self.path)
    }
}

pub struct ModPatch {
    pub file: ModFile,
    document: Document,
    pub changes: Value,
}

impl ModPatch {
    pub fn parse(file: ModFile, bytes: &[u8]) -> Result<Self> {
        let document = Document::parse(&file.own_path(), bytes)?;
        document.check_format(PATCH_FORMAT)?;
        let mut changes = document.value().clone();
        if changes.as_table().is_none() {
            return Err(document.blame(changes.mismatch("a table of changes by name")));
        }
        changes.set_path(&["format"], Value::Nil);
        patch::apply(&Value::Nil, &changes, &mut Vec::new()).map_err(|error| document.blame(error))?;
        Ok(Self { file, document, changes })
    }

    /// The text of the patch that turns one value into another, with the comments of an earlier one; none if they are equal.
    pub fn text_between(from: &Value, to: &Value, earlier: Option<&Self>) -> Option<String> {
        let mut changes = patch::diff(from, to);
        changes.set_path(&["format"], Value::Nil);
        (!changes.is_empty()).then(|| {
            changes.set_path(&["format"], PATCH_FORMAT.to_value());
            earlier.map_or(Document::new("", changes.clone()), |it| it.document.with_value(changes)).to_text()
        })
    }

    /// Each field that it sets, removes or edits as a list, with that change.
    fn fields(&self) -> Vec<(Vec<&str>, &Value)> {
        let (mut waiting, mut found) = (vec![(Vec::new(), &self.changes)], Vec::new());
        while let Some((keys, change)) = waiting.pop() {
            match change.as_table().filter(|fields| !patch::replaces(change) && (keys.is_empty() || !fields.is_empty()))
            {
                Some(fields) => {
                    waiting.extend(fields.iter().map(|(key, inner)| ([&keys[..], &[key.as_str()]].concat(), inner)))
                }
                None => found.push((keys, change)),
            }
        }
        found.reverse();
        found
    }

    /// Whether it sets a field, by itself or as part of a table that it replaces.
    pub fn sets(&self, keys: &[impl AsRef<str>]) -> bool {
        (0..=keys.len()).any(|depth| patch::replaces(self.changes.get_path(&keys[..depth])))
    }

    pub fn place(&self, keys: &[&str]) -> String {
        self.document.place(keys.iter().copied())
    }

    /// The field of a patched file on whose line an error lies, if this has had a hand in it.
    pub(crate) fn field_on_line(&self, patched: &Document, line: usize) -> Option<String> {
        let fields = self.fields();
        let mut paths = fields.iter().flat_map(|(keys, _)| (1..=keys.len()).map(|depth| &keys[..depth]));
        paths.find(|keys| patched.position(keys.iter().copied()).0 == line).map(|keys| self.place(keys))
    }
}

/// The mod that the editor's work goes into. It may have no folder yet.
#[derive(Clone, Debug)]
pub struct EditedMod {
    pub name: String,
    pub folder: PathBuf,
}

#[derive(Default)]
pub struct Overlay {
    /// In load order, with those that are not active.
    pub mods: Vec<ModInfo>,
    /// The winner of each path; and each file of an active mod by its own path.
    pub files: BTreeMap<String, ModFile>,
    /// By the path that they patch, in load order.
    pub patches: BTreeMap<String, Vec<Arc<ModPatch>>>,
    /// What has been replaced by a later mod's file, by the path of that.
    pub hidden: BTreeMap<String, Vec<ModFile>>,
    pub edited: Option<EditedMod>,
}

impl fmt::Debug for Overlay {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mods.fmt(out)
    }
}

impl Overlay {
    pub fn active(&self) -> impl Iterator<Item = &ModInfo> {
        self.mods.iter().filter(|it| it.is_active)
    }

    pub fn patches_of(&self, path: &str) -> &[Arc<ModPatch>] {
        self.patches.get(path).map_or(&[], Vec::as_slice)
    }

    /// A file with its patches, but for those of one mod. List edits that find no element are described in `orphans`.
    pub fn patch(&self, path: &str, bytes: &[u8], without: Option<&str>, orphans: &mut Vec<Error>) -> Result<Document> {
        let document = Document::parse(path, bytes)?;
        let mut value = document.value().clone();
        for each in self.patches_of(path).iter().filter(|it| Some(&*it.file.owner) != without) {
            let mut lost = Vec::new();
            if !each.changes.is_empty() {
                patch::apply_change(&mut value, &each.changes, &mut lost).map_err(|it| each.document.blame(it))?;
            }
            orphans.extend(lost.into_iter().map(|error| each.document.blame(error)));
        }
        Ok(document.with_value(value))
    }

    /// The paths that read otherwise than they did under an earlier one.
    pub fn changes_since(&self, earlier: &Self) -> BTreeSet<String> {
        fn versions<'a>(overlay: &'a Overlay, path: &str) -> Vec<(&'a str, u128)> {
            let patches = overlay.patches_of(path).iter().map(|it| &it.file);
            overlay.files.get(path).into_iter().chain(patches).map(|file| (&*file.owner, file.stamp)).collect()
        }
        let all = [self, earlier].into_iter().flat_map(|it| it.files.keys().chain(it.patches.keys()));
        all.filter(|path| versions(self, path) != versions(earlier, path)).cloned().collect()
    }
}
