//! Finds a file whose path is spelt in another letter case, or that has been moved.

use super::{Database, Ledger, Record};
use crate::{AssetKind, resolve_uri};
use moonseed_base::{Result, normalise_path};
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
    /// Refuses a path at which no file of a kind is, or has been moved from.
    pub fn expect(&self, path: &str, wanted: AssetKind) -> Result<()> {
        let path = normalise_path(path)?;
        wanted.admit(&path)?;
        if self.locate(&path).path().is_some() { Ok(()) } else { self.files.read(&path).map(drop) }
    }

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
    pub(super) fn follow_move<'a>(&self, path: &str, present: &'a BTreeSet<String>) -> Option<String> {
        let old = self.miss(path).filter(|old| old.size > 0)?;
        if let Some(known) = old.moved_to.as_ref().filter(|known| present.contains(*known)) {
            return Some(known.clone());
        }
        // It may have been edited where it first went, and then moved on.
        let last = old.moved_to.as_ref().and_then(|next| self.miss(next)).unwrap_or(old);
        let ending = |path: &str| path.rsplit('.').next().unwrap_or_default().to_lowercase();
        let alike = present.iter().filter(|it| ending(it) == ending(path) && self.size(it) == Some(last.size));
        let same = alike.filter_map(|other| Some((other, self.record(other).filter(|it| it.content == last.content)?)));
        // Kits are full of twins. One that was there all along, under another name, is not where this went.
        let likeness = |(other, it): (&'a String, Record)| {
            ((Some(it.since) >= last.missed_in, file_name(other) == file_name(path)), other)
        };
        let mut twins: Vec<((bool, bool), &String)> = same.map(likeness).filter(|(it, _)| it.0 || it.1).collect();
        twins.sort();
        let (best, found) = twins.pop()?;
        if twins.last().is_some_and(|(second, _)| *second == best) {
            return None;
        }
        let mut ledger = self.ledger();
        ledger.records.get_mut(path)?.moved_to = Some(found.clone());
        ledger.is_unsaved = true;
        Some(found.clone())
    }

    /// Notes that a file is gone, and returns its record.
    fn miss(&self, path: &str) -> Option<Record> {
        let Ledger { records, round, is_unsaved } = &mut *self.ledger();
        let record = records.get_mut(path)?;
        *is_unsaved |= record.missed_in.is_none();
        record.missed_in.get_or_insert(*round);
        Some(record.clone())
    }
}
