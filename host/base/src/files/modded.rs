//! How files are read under an [`Overlay`], and written into the mod that is being edited.

use super::{Files, Found, normalise_path};
use crate::{
    Error, Result,
    overlay::{ModPatch, Overlay, PATCH_ENDING, can_be_patched},
    table_text::Document,
    write_atomically,
};
use std::{
    borrow::Cow,
    fs,
    sync::{Arc, PoisonError},
};

impl Files {
    pub fn overlay(&self) -> Arc<Overlay> {
        self.overlay.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set_overlay(&self, overlay: Arc<Overlay>) {
        *self.overlay.write().unwrap_or_else(PoisonError::into_inner) = overlay;
    }

    /// A project's own `mods/` must not show what the overlay has refused, such as a link.
    pub(super) fn is_left_to_mods(&self, path: &str) -> bool {
        path.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("mods/")) && !self.overlay().mods.is_empty()
    }

    /// For a normalised path, whatever the drafts.
    pub(super) fn find_saved(&self, path: &str) -> Option<Found> {
        match self.overlay().files.get(path) {
            Some(file) => file.layer.find(&file.path),
            None if self.is_left_to_mods(path) => None,
            None => self.layers.iter().rev().find_map(|layer| layer.find(path)),
        }
    }

    /// A mod's draft has been made from the patched file, and a project's from its own.
    pub(super) fn is_patched(&self, path: &str) -> bool {
        let overlay = self.overlay();
        let has_patches =
            |path: String| overlay.patches.contains_key(&path) && !(overlay.edited.is_some() && self.is_draft(&path));
        !overlay.patches.is_empty() && normalise_path(path).is_ok_and(has_patches)
    }

    pub(super) fn with_patches(&self, path: &str, bytes: &[u8]) -> Result<Vec<u8>> {
        Ok(self.overlay().patch(&normalise_path(path)?, bytes, None, &mut Vec::new())?.to_text().into_bytes())
    }

    /// Whether the game itself has a normalised path.
    pub fn is_in_layers(&self, path: &str) -> bool {
        self.layers.iter().any(|layer| layer.find(path).is_some())
    }

    /// A draft or a file as it is, with no mod's patch on it.
    pub fn read_unpatched(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        self.find(path)?.map_or_else(|| self.read(path), |found| found.read(path))
    }

    /// The mod that a path leads into, unless the player trusts that.
    pub fn distrusted_owner(&self, path: &str) -> Option<String> {
        let overlay = self.overlay();
        let owner = &overlay.files.get(&normalise_path(path).ok()?)?.owner;
        overlay.mods.iter().find(|it| *it.name == **owner && !it.is_trusted).map(|it| it.name.clone())
    }

    /// What the game has with its mods, whatever the drafts.
    pub fn read_saved(&self, path: &str) -> Result<Option<Cow<'static, [u8]>>> {
        let path = normalise_path(path)?;
        let bytes = self.find_saved(&path).map(|found| found.read(&path)).transpose()?;
        match bytes {
            Some(bytes) if self.overlay().patches.contains_key(&path) => {
                Ok(Some(self.with_patches(&path, &bytes)?.into()))
            }
            other => Ok(other),
        }
    }

    /// The patches that have no file, and the list edits that find no element.
    pub fn orphaned_patches(&self) -> Vec<Error> {
        let (overlay, mut orphans) = (self.overlay(), Vec::new());
        for (path, patches) in &overlay.patches {
            match self.find_saved(path).and_then(|found| found.read(path).ok()) {
                Some(bytes) => drop(overlay.patch(path, &bytes, None, &mut orphans)),
                None => orphans.extend(
                    patches.iter().map(|it| Error::new(format!("{}: there is no {path} to patch", it.file.own_path()))),
                ),
            }
        }
        orphans
    }

    /// The mod that is answerable for an error in a file that a message names, and the place in that mod.
    pub fn mod_behind(&self, message: &str) -> Option<(String, String)> {
        let overlay = self.overlay();
        // Like `prefabs/door.prefab:12:5: `; the last is the deepest cause.
        let places = message.lines().next().filter(|_| !overlay.files.is_empty())?.rsplit(": ");
        places.into_iter().find_map(|place| {
            let (path, rest) = place.split_once(':').unwrap_or((place, ""));
            let (patches, line) = (overlay.patches_of(path), rest.split(':').next()?.parse().ok());
            let of_patch = |line| {
                let patched = Document::read(self, path).ok()?;
                let mut found = patches.iter().rev().map(|it| (it, it.field_on_line(&patched, line)));
                found.find_map(|(it, place)| Some((it.file.owner.to_string(), place?)))
            };
            let of_file = || overlay.files.get(path).map(|file| (file.owner.to_string(), file.own_path()));
            // No patch is to blame for a file that cannot be read without it.
            let is_sound = || self.read_unpatched(path).is_ok_and(|bytes| Document::parse(path, &bytes).is_ok());
            let of_last = || {
                let last = patches.last().filter(|_| line.is_some() && is_sound());
                last.map(|it| (it.file.owner.to_string(), it.place(&[])))
            };
            line.filter(|_| !patches.is_empty()).and_then(of_patch).or_else(of_file).or_else(of_last)
        })
    }

    /// A message, with the place in a mod that is behind it, unless it has that already.
    pub fn with_mod_behind(&self, message: String) -> String {
        match self.mod_behind(&message) {
            Some((_, place)) if !message.starts_with("mods/") => format!("{place}: {message}"),
            _ => message,
        }
    }

    /// Writes a file so that it reads like this. The mod that is being edited gets a patch for table text that is not its own.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let (path, overlay) = (normalise_path(path)?, self.overlay());
        let place = self.writable_place(&path)?;
        let edited = overlay.edited.as_ref().filter(|_| can_be_patched(&path) && !place.is_file());
        let Some((edited, beneath)) = edited.zip(self.find_saved(&path)) else {
            return write_atomically(&place, bytes);
        };
        let beneath = overlay.patch(&path, &beneath.read(&path)?, Some(&edited.name), &mut Vec::new())?;
        let earlier = overlay.patches_of(&path).iter().find(|it| *it.file.owner == edited.name).map(|it| &**it);
        let place = self.writable_place(&format!("{path}{PATCH_ENDING}"))?;
        match ModPatch::text_between(beneath.value(), Document::parse(&path, bytes)?.value(), earlier) {
            Some(text) => write_atomically(&place, text.as_bytes()),
            None if earlier.is_some() => fs::remove_file(&place).map_err(|it| Error::new(it).context(place.display())),
            None => Ok(()),
        }
    }
}
