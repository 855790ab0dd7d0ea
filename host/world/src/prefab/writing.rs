//! Writes edited prefabs back to their files.

use super::{FORMAT, Library};
use moonseed_base::{Reflect, Result, Value, normalise_path, table_text::Document, write_atomically};
use std::rc::Rc;

impl Library {
    /// The file with each property under the name that it has now.
    pub(super) fn with_present_names(&self, document: &Document) -> Document {
        let mut renamed = document.with_value(document.value().clone());
        for (id, entry) in document.value().get("entities").as_table().into_iter().flatten() {
            let overrides = entry.get("overrides").as_table().into_iter().flatten();
            let layers = overrides.map(|(inner, layer)| (vec!["entities", id, "overrides", inner], layer));
            for (keys, layer) in layers.chain([(vec!["entities", id], entry)]) {
                for (component, fields) in layer.get("components").as_table().into_iter().flatten() {
                    for (key, _) in fields.as_table().into_iter().flatten() {
                        let now = self.properties(component).and_then(|it| it.field(key)).map(|(now, _)| now);
                        if let Some(now) = now.filter(|now| *fields.get(now) == Value::Nil) {
                            renamed.rename(&[&keys[..], &["components", component]].concat(), key, now);
                        }
                    }
                }
            }
        }
        renamed
    }

    /// What [`Library::save`] would write. A file with nothing to change keeps the layout that it was typed in.
    pub fn text(&mut self, path: &str) -> Result<String> {
        let path = normalise_path(path)?;
        self.blueprint(&path)?;
        let document = self.document(&path)?;
        let renamed = self.with_present_names(&document);
        if let Some(on_disk) = self.on_disk.get(&path).map_or(Some(&document), Option::as_ref)
            && on_disk.value().is_same(renamed.value())
        {
            return Ok(on_disk.source().to_owned());
        }
        let mut file = renamed.value().clone();
        file.set_path(&["format"], FORMAT.to_value());
        Ok(renamed.with_value(file).to_text())
    }

    pub fn save(&mut self, path: &str) -> Result<()> {
        let (text, path) = (self.text(path)?, normalise_path(path)?);
        let saved = Document::parse(&path, text.as_bytes())?;
        if !Document::read(&self.files, &path).is_ok_and(|on_disk| on_disk.source() == text) {
            write_atomically(&self.files.writable_place(&path)?, text.as_bytes())?;
        }
        self.put(&path, Some(Rc::new(saved)));
        self.on_disk.remove(&path);
        Ok(())
    }

    pub fn unsaved(&self) -> Vec<String> {
        self.on_disk.keys().cloned().collect()
    }

    pub fn discard_edits(&mut self, path: &str) {
        if let Some((path, on_disk)) = normalise_path(path).ok().and_then(|path| self.on_disk.remove_entry(&path)) {
            self.put(&path, on_disk);
        }
    }
}
