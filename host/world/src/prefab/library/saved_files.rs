//! Takes saved prefab files into the library, and back out if the save proves wrong.

use super::{Library, read};
use moonseed_base::{Result, table_text::Document};
use std::rc::Rc;

impl Library {
    /// Reads the files among `paths` that are in use, and those that were held back. Returns the ones that differ.
    /// A file that has been deleted stays as it was.
    pub fn read_saved(&mut self, paths: &[String]) -> Result<Vec<Document>> {
        self.reading = None;
        self.held_back.extend(paths.iter().filter(|path| self.documents.contains_key(*path)).cloned());
        let mut changed = Vec::new();
        for path in self.held_back.iter().filter(|path| self.files.exists(path)) {
            let document = read(&self.files, path)?;
            let known = self.on_disk.get(path).map_or(self.documents.get(path), Option::as_ref);
            if known.is_none_or(|known| known.source() != document.source()) {
                changed.push(document);
            }
        }
        self.held_back = changed.iter().map(|document| document.name().to_owned()).collect();
        Ok(changed)
    }

    /// Takes in files that [`Library::read_saved`] gave, merged with any unsaved edits.
    pub fn accept_saved(&mut self, saved: Vec<Document>) -> Vec<Replaced> {
        let accept = |document: Document| {
            let (path, mut document) = (document.name().to_owned(), Rc::new(document));
            let on_disk = self.on_disk.get_mut(&path).and_then(|on_disk| on_disk.replace(document.clone()));
            if let (Some(base), Some(ours)) = (&on_disk, self.documents.get(&path)) {
                let (merged, conflicts) = Document::merge(base, ours, &document, false);
                let place = |path: &Vec<String>| document.place(path.iter().map(String::as_str));
                self.warnings
                    .extend(conflicts.iter().map(|it| format!("{}: an unsaved edit wins over this", place(it))));
                document = Rc::new(merged);
            }
            self.held_back.remove(&path);
            Replaced { document: self.put(&path, Some(document)), path, on_disk }
        };
        saved.into_iter().map(accept).collect()
    }

    /// Goes back to the versions from before a save that has proved wrong. The next save tries it again.
    pub fn refuse_saved(&mut self, replaced: Vec<Replaced>) {
        for Replaced { path, document, on_disk } in replaced {
            self.put(&path, document);
            self.on_disk.get_mut(&path).into_iter().for_each(|known| known.clone_from(&on_disk));
            self.held_back.insert(path);
        }
    }
}

/// What a saved file has replaced.
pub struct Replaced {
    pub path: String,
    document: Option<Rc<Document>>,
    on_disk: Option<Rc<Document>>,
}
