//! Moves files, and rewrites all that names them.

use super::{
    Database, Repairs,
    references::{self, Reference},
    repairs::relative_uri,
};
use crate::{kind::has_ending, resolve_uri};
use moonseed_base::{Result, fail};
use std::collections::BTreeMap;

impl Database {
    /// The files that a model needs beside it, as it spells them.
    pub fn uris_in(&self, model: &[u8]) -> Vec<String> {
        self.importer.uris(model)
    }

    /// What a file is to name in place of each path or URI.
    fn edits_for(&self, file: &str, moves: &BTreeMap<String, String>) -> BTreeMap<String, String> {
        let (place, is_moved) = (moves.get(file).map_or(file, String::as_str), moves.contains_key(file));
        let edit = |reference| match reference {
            // A description may name its source by a path from its own folder.
            Reference::Path(path) => {
                let stays = (is_moved && has_ending(file, &[".ron"])).then_some(&path);
                Some((path.clone(), moves.get(&path).or(stays)?.clone()))
            }
            Reference::Uri(uri) => {
                let path = resolve_uri(file, &uri, |path| self.exists(path)).ok()?;
                let new = relative_uri(place, moves.get(&path).or(is_moved.then_some(&path))?);
                (new != uri).then_some((uri, new))
            }
            Reference::Module(_) => None,
        };
        self.references(file).into_iter().filter_map(edit).collect()
    }

    /// Nothing changes if a file is in the way or read-only. Returns the files that were rewritten, by their new paths.
    pub fn move_files(&self, moves: &BTreeMap<String, String>) -> Result<Vec<String>> {
        let users = self.list_all().into_iter().filter(|file| references::may_have(file));
        let edits = users.map(|file| (self.edits_for(&file, moves), file)).filter(|(edits, _)| !edits.is_empty());
        let edits: BTreeMap<_, _> = edits.map(|(edits, file)| (file, edits)).collect();
        let is_in_the_way = |from: &str, to: &str| self.files.spelling(to).is_some_and(|found| found != from);
        if let Some((_, to)) = moves.iter().find(|(from, to)| is_in_the_way(from, to)) {
            fail!("{to} exists already");
        }
        let is_read_only = |file: &&String| self.files.metadata(file).is_some_and(|it| it.permissions().readonly());
        if let Some(file) = edits.keys().chain(moves.keys()).find(is_read_only) {
            fail!("{file} would have to change, and is read-only");
        }
        let before: Vec<_> =
            edits.keys().map(|file| Ok((file.clone(), self.files.read(file)?))).collect::<Result<_>>()?;
        let rewritten = edits.keys().map(|file| moves.get(file).unwrap_or(file).clone()).collect();
        let moves: Vec<_> = moves.clone().into_iter().filter(|(from, _)| self.files.exists(from)).collect();
        if let Err(error) = self.repair(&Repairs { edits, moves: moves.clone(), ..Repairs::default() }) {
            // As on a full disk. What has been done is taken back, as far as that can be.
            moves
                .iter()
                .filter(|(from, _)| !self.files.exists(from))
                .for_each(|(from, to)| drop(self.rename(to, from)));
            before.iter().for_each(|(file, bytes)| drop(self.write(file, bytes)));
            return Err(error);
        }
        Ok(rewritten)
    }
}
