//! A project's files as a released game has them: with cooked assets in place of their sources.

use super::{Cooked, Cooker, cache::SHIPPED_FOLDER};
use crate::{AssetKind, Usage, kind::has_ending};
use moonseed_base::{Error, Result, fail, text};
use std::collections::BTreeSet;

/// What artists keep beside their exports, and no game reads.
const WORKING_FILES: [&str; 7] = [".blend", ".blend1", ".psd", ".kra", ".xcf", ".fbx", ".py"];
/// Assets and descriptions that have no cooked form.
const KEPT_AS_THEY_ARE: [&str; 7] =
    [".ron", ".material", ".particles", ".probes", ".animgraph", ".animset", ".ragdoll"];

impl Cooker {
    /// The images that files name which also speak of a height map. As colours they would lose their fine steps.
    fn likely_height_maps(&self) -> BTreeSet<String> {
        let database = &self.database;
        let has_word = |path: &String| {
            has_ending(path, &[".lua", ".prefab", ".data"])
                && database.files.read(path).is_ok_and(|bytes| text::decode(&bytes).contains("height_map"))
        };
        let named = database.list_all().into_iter().filter(has_word).flat_map(|path| database.uses(&path));
        named.filter(|path| AssetKind::of(path) == Some(AssetKind::Texture)).collect()
    }

    /// Hands `write` the path and the content of each file. It fails on the first asset that does not cook.
    pub fn export(&self, mut write: impl FnMut(&str, &[u8]) -> Result<()>) -> Result<()> {
        let (paths, database) = (self.asset_paths(), &self.database);
        // The record of where files went stays behind.
        if let Some(problem) = database.find_repairs().mendable.first() {
            fail!("{problem}");
        }
        let (mut entries, mut sources) = (BTreeSet::new(), BTreeSet::new());
        // Every image is cooked by itself too, since a script may ask for any.
        for Cooked { path, outcome, .. } in self.cook_each(paths.iter().collect(), &|_| ()) {
            outcome.result?;
            entries.extend(outcome.entries);
            // Baked light only keeps an eye on its inputs.
            let inputs = outcome.inputs.into_iter().filter(|_| AssetKind::of(&path) != Some(AssetKind::Probes));
            sources.extend(inputs.filter(|path| !has_ending(path, &KEPT_AS_THEY_ARE)));
        }
        for path in self.likely_height_maps() {
            entries.extend(self.load(&path, AssetKind::Texture, Usage::Heights).entries);
        }
        for key in entries {
            let bytes =
                self.cache.bytes(key).ok_or_else(|| Error::new("the cache cannot be written, or was emptied"))?;
            write(&format!("{SHIPPED_FOLDER}/{key}"), &bytes)?;
        }
        let (path, manifest) = database.manifest(&sources);
        write(&path, &manifest)?;
        let all = ["scripts", "shaders", "prefabs", "data", "assets"].map(|folder| database.files.list_own(folder));
        let vars = Some("vars.ron".to_owned()).filter(|path| database.files.exists(path));
        for path in all.into_iter().flatten().chain(vars) {
            let is_working_file = has_ending(&path, &WORKING_FILES) && AssetKind::of(&path).is_none();
            if !sources.contains(&path) && !is_working_file {
                write(&path, &database.files.read(&path)?)?;
            }
        }
        Ok(())
    }
}
