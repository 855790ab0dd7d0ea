//! Finds a file whose path is spelt in another letter case, or that has been moved.

use super::Database;
use crate::resolve_uri;
use moonseed_base::Result;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Whereabouts {
    There(String),
    OtherCase(String),
    Moved(String),
    Nowhere,
}

impl Whereabouts {
    pub fn path(&self) -> Option<&str> {
        match self {
            Self::There(path) | Self::OtherCase(path) | Self::Moved(path) => Some(path),
            Self::Nowhere => None,
        }
    }

    /// What is wrong with a path that was found all the same.
    pub fn explain(&self, wanted: &str) -> Option<String> {
        let cause = match self {
            Self::OtherCase(path) => format!("differs in letter case from the file {path}"),
            Self::Moved(path) => format!("has moved to {path}"),
            Self::There(_) | Self::Nowhere => return None,
        };
        Some(format!("{wanted} {cause}; `moonseed check --fix` rewrites the references"))
    }
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl Database {
    /// `path` is normalised.
    pub(crate) fn locate(&self, path: &str) -> Whereabouts {
        let shipped = || self.shipped.keys().find(|other| other.to_lowercase() == path.to_lowercase()).cloned();
        let spelling =
            self.is_shipped(path).then(|| path.to_owned()).or_else(|| self.files.spelling(path)).or_else(shipped);
        match spelling {
            Some(spelt) if spelt == path => Whereabouts::There(spelt),
            Some(spelt) => Whereabouts::OtherCase(spelt),
            None if !self.ledger().records.contains_key(path) => Whereabouts::Nowhere,
            None => {
                let present = self.list_all().into_iter().collect();
                self.follow_move(path, &present).map_or(Whereabouts::Nowhere, Whereabouts::Moved)
            }
        }
    }

    /// The path that a URI in a model stands for, and where that file is. The model itself may be what has moved.
    pub(crate) fn locate_uri(&self, model: &str, uri: &str) -> Result<(String, Whereabouts)> {
        let from =
            |model: &str| resolve_uri(model, uri, |path| self.exists(path)).map(|path| (self.locate(&path), path));
        let (whereabouts, path) = match from(model) {
            Ok((Whereabouts::Nowhere, path)) => (Whereabouts::Nowhere, Ok(path)),
            Ok((found, path)) => return Ok((path, found)),
            Err(error) => (Whereabouts::Nowhere, Err(error)),
        };
        let content = self.record(model).map(|record| record.content);
        let twins: Vec<String> =
            self.ledger().records.iter().filter(|(_, it)| Some(it.content) == content).map(|it| it.0.clone()).collect();
        let mut earlier = twins.iter().filter(|twin| !self.exists(twin));
        match earlier.find_map(|earlier| Some(from(earlier).ok()?.0.path()?.to_owned())) {
            Some(found) => Ok((path.unwrap_or_else(|_| uri.to_owned()), Whereabouts::Moved(found))),
            None => Ok((path?, whereabouts)),
        }
    }

    /// Where the content of a file that is gone lies now. That is remembered, so the file may be edited afterwards.
    pub(super) fn follow_move(&self, path: &str, present: &BTreeSet<String>) -> Option<String> {
        let old = self.ledger().records.get(path).filter(|old| old.size > 0)?.clone();
        if let Some(known) = old.moved_to.as_ref().filter(|known| present.contains(*known)) {
            return Some(known.clone());
        }
        // It may have been edited where it first went, and then moved on.
        let last = old.moved_to.as_ref().and_then(|next| self.ledger().records.get(next).cloned()).unwrap_or(old);
        let ending = |path: &str| path.rsplit('.').next().unwrap_or_default().to_lowercase();
        let alike = present.iter().filter(|other| ending(other) == ending(path) && self.size(other) == Some(last.size));
        let same = alike.filter(|other| self.record(other).is_some_and(|record| record.content == last.content));
        let found = same.min_by_key(|other| file_name(other) != file_name(path))?.clone();
        let mut ledger = self.ledger();
        ledger.records.get_mut(path)?.moved_to = Some(found.clone());
        ledger.is_unsaved = true;
        Some(found)
    }
}
