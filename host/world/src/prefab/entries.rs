//! Resolves and edits a few entries of a prefab that an editor holds. Going through the whole of a large level for
//! each edit would take too long.

use super::{FORMAT, Library};
use moonseed_base::{Error, Reflect, Result, Value, table_text::Document};
use std::rc::Rc;

/// No file can have this path.
const SCRATCH: &str = ".entries";

impl Library {
    /// Has `work` done on a prefab of just these entries. Also returns them as they are afterwards.
    fn with_entries<T>(&mut self, entries: &Value, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Value)> {
        let file = Value::table([("format", FORMAT.to_value()), ("entities", entries.with_number_lists())]);
        let warnings = self.take_warnings();
        self.put(SCRATCH, Some(Rc::new(Document::new(SCRATCH, file))));
        let outcome = work(self);
        let after = self.put(SCRATCH, None).map(|document| document.value().get("entities").clone());
        self.on_disk.remove(SCRATCH);
        self.warnings = warnings;
        let without_place = |error: Error| {
            let text = error.to_string();
            Error::new(text.strip_prefix(SCRATCH).and_then(|rest| rest.split_once(": ")).map_or(&*text, |it| it.1))
        };
        Ok((outcome.map_err(without_place)?, after.unwrap_or_default()))
    }

    /// Has a file read anew when it is next needed.
    pub fn forget(&mut self, path: &str) {
        self.put(path, None);
    }

    /// Each entity with its `id`, its `parent`, and the fields that some file has set.
    pub fn resolve_entries(&mut self, entries: &Value) -> Result<Vec<Value>> {
        let (blueprint, _) = self.with_entries(entries, |library| library.blueprint(SCRATCH))?;
        let described = blueprint.nodes.iter().enumerate().map(|(at, node)| {
            let mut fields = ["name", "position", "rotation", "scale", "enabled", "order"]
                .map(|name| (name.to_owned(), node.contents.field(name)))
                .to_vec();
            let parts = node.contents.parts.iter().map(|part| (part.name.to_string(), part.fields.clone()));
            fields.push(("components".into(), Value::Table(parts.collect())));
            fields.push(("id".into(), node.id.to_string().to_value()));
            fields.extend((at > 0).then(|| ("parent".into(), blueprint.nodes[node.parent].id.to_string().to_value())));
            fields.extend((!node.contents.tags.is_empty()).then(|| ("tags".into(), node.contents.field("tags"))));
            Value::Table(fields.into_iter().collect())
        });
        Ok(described.collect())
    }

    pub fn set_in_entries(&mut self, entries: &Value, id: &str, field: &[String], value: &Value) -> Result<Value> {
        Ok(self.with_entries(entries, |library| library.set(SCRATCH, id, field, value))?.1)
    }

    pub fn revert_in_entries(&mut self, entries: &Value, id: &str, field: &[String]) -> Result<Value> {
        Ok(self.with_entries(entries, |library| library.revert(SCRATCH, id, field))?.1)
    }

    /// For each field, the file that has the last word on it: an empty text for the entries themselves.
    pub fn origins_in_entries(&mut self, entries: &Value, id: &str, fields: &[Vec<String>]) -> Result<Vec<Value>> {
        let origins = |library: &mut Self| {
            let file_of = |field: &Vec<String>| match library.origin(SCRATCH, id, field)? {
                Some((file, _)) => Ok(Value::String(if file == SCRATCH { String::new() } else { file })),
                None => Ok(Value::Bool(false)),
            };
            fields.iter().map(file_of).collect()
        };
        Ok(self.with_entries(entries, origins)?.0)
    }
}
