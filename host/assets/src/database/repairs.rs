//! Finds the references that lead to moved files or differ from them in letter case, and rewrites them.

use super::{
    Database, Whereabouts,
    references::{self, Reference},
    whereabouts::file_name,
};
use crate::{AssetKind, kind::has_ending};
use moonseed_base::{Error, Result, text};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

const ESCAPED_IN_URIS: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'#').add(b'?').add(b'"');

#[derive(Default)]
pub struct Repairs {
    /// Each starts with the file that has the reference.
    pub mendable: Vec<String>,
    /// References in prefabs and data that lead nowhere.
    pub broken: Vec<String>,
    /// Files that look like descriptions and describe nothing.
    pub warnings: Vec<String>,
    /// The paths that have no file and are not lost: they lead astray, or are of sources that a game has left out.
    pub accounted_for: BTreeSet<String>,
    /// For each file, what is to stand in place of each path or URI.
    pub(super) edits: BTreeMap<String, BTreeMap<String, String>>,
    /// Descriptions that their sources have left behind.
    pub(super) moves: Vec<(String, String)>,
}

/// The URI by which a model reaches a file.
pub(super) fn relative_uri(model: &str, target: &str) -> String {
    let [from, to] = [model, target].map(|path| path.split('/').collect::<Vec<_>>());
    let shared = from[..from.len() - 1].iter().zip(&to[..to.len() - 1]).take_while(|(a, b)| a == b).count();
    let path = "../".repeat(from.len() - 1 - shared) + &to[shared..].join("/");
    utf8_percent_encode(&path, ESCAPED_IN_URIS).to_string()
}

fn quoted(old: &str, path: &str, is_ron: bool) -> String {
    match old.starts_with('\'') && !path.contains('\'') {
        true => format!("'{path}'"),
        false if !path.contains('"') || is_ron => format!("\"{}\"", path.replace('"', "\\\"")),
        false => format!("[==[{path}]==]"),
    }
}

impl Database {
    /// A fresh clone has no record of contents, so there the one file of the same name is taken.
    fn trace(&self, path: &str, found: Whereabouts, all: &[String]) -> Whereabouts {
        if found != Whereabouts::Nowhere || self.ledger().records.contains_key(path) {
            return found;
        }
        match all.iter().filter(|other| file_name(other) == file_name(path)).collect::<Vec<_>>()[..] {
            [namesake] => Whereabouts::Moved(namesake.clone()),
            _ => found,
        }
    }

    pub fn find_repairs(&self) -> Repairs {
        self.scan(|| false);
        let (mut all, mut repairs, mut known) = (self.list_all(), Repairs::default(), BTreeMap::new());
        // The fixtures of specs may be broken on purpose.
        all.retain(|file| !file.starts_with("tests/") || has_ending(file, &[".lua"]));
        for file in all.iter().filter(|file| references::may_have(file) && !file.starts_with("scripts/engine/")) {
            for reference in self.references(file) {
                let Reference::Uri(uri) = reference else { continue };
                let Ok((path, found)) = self.locate_uri(file, &uri) else { continue };
                let found = self.trace(&path, found, &all);
                let new = found.path().map(|new| relative_uri(file, new));
                repairs.add(file, file, (&uri, new), &path, &found);
            }
            let Some(bytes) = references::is_text(file).then(|| self.files.read(file).ok()).flatten() else { continue };
            for mention in references::mentions(file, &text::decode(&bytes)) {
                let (path, place) = (&mention.path, format!("{file}:{}", mention.line));
                let mut found = known.entry(path.clone()).or_insert_with(|| self.locate(path)).clone();
                // What looks like a path in a script may be a part of one, or be made by that script.
                if !has_ending(file, &[".lua"]) {
                    found = self.trace(path, found, &all);
                }
                repairs.add(file, &place, (path, found.path().map(str::to_owned)), path, &found);
                // Models are reported with the field that names them.
                // Light that is yet to be baked is a warning of its own.
                let is_asset = AssetKind::of(path).is_some() && !has_ending(path, &[".glb", ".gltf", ".probes"]);
                let is_named_in_content = has_ending(file, &[".prefab", ".data"]) && path.starts_with("assets/");
                if found == Whereabouts::Nowhere && is_asset && is_named_in_content {
                    repairs.broken.extend(self.files.read(path).err().map(|error| format!("{place}: {error}")));
                }
            }
        }
        all.iter().for_each(|file| self.check_sidecar(file, &all, &mut repairs));
        repairs.accounted_for.extend(self.shipped.keys().cloned());
        repairs
    }

    fn check_sidecar(&self, file: &str, all: &[String], repairs: &mut Repairs) {
        let is_candidate = file.starts_with("assets/") && AssetKind::of(file).is_none();
        let Some(source) = file.strip_suffix(".ron").filter(|_| is_candidate) else { return };
        if AssetKind::of(source).is_none() {
            let advice = "one is named after its source, like rock.glb.ron, or for its kind, like rock.model.ron";
            return repairs.warnings.push(format!("{file} is no description; {advice}"));
        }
        let found = self.trace(source, self.locate(source), all);
        match found.path().map(|new| format!("{new}.ron")) {
            Some(new) if new == file => {}
            Some(new) if !self.exists(&new) => {
                repairs.mendable.extend(found.explain(source).map(|cause| format!("{file}: {cause}")));
                repairs.moves.push((file.to_owned(), new));
            }
            _ => repairs.broken.push(format!("{file}: it describes {source}, which is not there")),
        }
    }

    /// Changes nothing in a file but the references. Returns a line for each that was changed.
    pub fn repair(&self, repairs: &Repairs) -> Result<Vec<String>> {
        let mut done = Vec::new();
        for (file, edits) in &repairs.edits {
            let old = self.files.read(file)?;
            let new = match references::is_text(file) {
                true => {
                    let mut text = text::decode(&old);
                    for mention in references::mentions(file, &text).into_iter().rev() {
                        let Some(path) = edits.get(&mention.path) else { continue };
                        let new = quoted(
                            &text[mention.range.clone()],
                            &format!("{path}{}", mention.tail),
                            has_ending(file, &[".ron"]),
                        );
                        text.replace_range(mention.range, &new);
                    }
                    text::encode_like(&old, &text)
                }
                false => {
                    self.importer.with_uris(&old, &|uri| edits.get(uri).cloned()).map_err(|it| it.context(file))?
                }
            };
            self.write(file, &new)?;
            done.extend(edits.iter().map(|(old, new)| format!("{file}: {old} is now {new}")));
        }
        for (from, to) in &repairs.moves {
            self.rename(from, to)?;
            done.push(format!("{from} is now {to}"));
        }
        Ok(done)
    }

    pub(super) fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        moonseed_base::write_atomically(&self.files.writable_place(path)?, bytes)
    }

    pub(super) fn rename(&self, from: &str, to: &str) -> Result<()> {
        let (old, new) = (self.files.writable_place(from)?, self.files.writable_place(to)?);
        let renamed = new.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(old, new));
        renamed.map_err(|error| Error::new(format!("cannot move {from} to {to}: {error}")))
    }
}

impl Repairs {
    /// `edit` is the reference as it is and as it should be.
    fn add(&mut self, file: &str, place: &str, edit: (&str, Option<String>), path: &str, found: &Whereabouts) {
        let (Some(cause), (old, Some(new))) = (found.explain(path), edit) else { return };
        self.mendable.push(format!("{place}: {cause}"));
        self.accounted_for.insert(path.to_owned());
        self.edits.entry(file.to_owned()).or_default().insert(old.to_owned(), new);
    }
}
