//! Who uses what.

use super::{
    Database,
    references::{self, Reference},
};
use crate::resolve_uri;
use std::collections::BTreeSet;

impl Database {
    pub(super) fn references(&self, path: &str) -> Vec<Reference> {
        let Some(record) = references::may_have(path).then(|| self.record(path)).flatten() else { return Vec::new() };
        record.references.unwrap_or_else(|| {
            let Ok((bytes, content)) = self.read(path) else { return Vec::new() };
            let found = references::find(path, &bytes, self.importer);
            let mut ledger = self.ledger();
            ledger.is_unsaved = true;
            let record = ledger.records.get_mut(path).filter(|record| record.content == content);
            record.into_iter().for_each(|record| record.references = Some(found.clone()));
            found
        })
    }

    /// The paths that a file names, whether or not they lead anywhere, and its description.
    pub fn uses(&self, path: &str) -> Vec<String> {
        let resolve = |reference| match reference {
            Reference::Path(path) => Some(path),
            Reference::Uri(uri) => resolve_uri(path, &uri, |path| self.exists(path)).ok(),
            Reference::Module(name) => {
                let stem = format!("scripts/{}", name.replace('.', "/"));
                [format!("{stem}.lua"), format!("{stem}/init.lua")].into_iter().find(|path| self.files.is_own(path))
            }
        };
        let sidecar = Some(format!("{path}.ron")).filter(|sidecar| self.exists(sidecar));
        let all: BTreeSet<String> = self.references(path).into_iter().filter_map(resolve).chain(sidecar).collect();
        all.into_iter().collect()
    }

    pub fn users(&self, path: &str) -> Vec<String> {
        self.list_all().into_iter().filter(|user| self.uses(user).iter().any(|used| used == path)).collect()
    }
}
