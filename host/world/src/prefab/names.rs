//! The ids that one prefab file can name: those of its own entities, and paths into the instances among them.

use super::{Blueprint, ROOT};
use moonseed_base::{Value, did_you_mean};
use std::rc::Rc;

/// One of the file's own entities.
pub(super) struct Entry<'a> {
    pub id: &'a str,
    pub fields: &'a Value,
    /// What it is an instance of.
    pub base: Option<Rc<Blueprint>>,
    /// Counted over all entries and all the nodes of their bases, the number of its first.
    pub first: usize,
}

/// An entry, and one of its base's nodes; 0 is the entry's own entity.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub entry: usize,
    pub node: usize,
}

pub(super) struct Names<'a> {
    /// Sorted by id.
    pub entries: Vec<Entry<'a>>,
    /// Of all entries and all the nodes of their bases.
    pub node_count: usize,
}

impl Names<'_> {
    pub fn entry(&self, id: &str) -> Option<usize> {
        self.entries.binary_search_by(|entry| entry.id.cmp(id)).ok()
    }

    pub fn inside(&self, entry: usize, id: &str) -> Option<Address> {
        Some(Address { entry, node: self.entries[entry].base.as_ref()?.find(id)? })
    }

    pub fn find(&self, id: &str) -> Option<Address> {
        match id.split_once('/').map_or((self.entry(id), None), |(first, rest)| (self.entry(first), Some(rest))) {
            (Some(entry), None) => Some(Address { entry, node: 0 }),
            (Some(entry), Some(rest)) => self.inside(entry, rest),
            (None, _) => self.inside(self.entry(ROOT)?, id),
        }
    }

    /// As [`Names::find`]; failing that, the id is taken to be inside the instance for which it was written.
    pub fn find_from(&self, entry: usize, id: &str) -> Option<Address> {
        self.find(id).or_else(|| self.inside(entry, id))
    }

    pub fn number(&self, address: Address) -> usize {
        self.entries[address.entry].first + address.node
    }

    /// This file's id for what an entry's base calls `inner`.
    pub fn outer_id(&self, entry: usize, inner: &str) -> Rc<str> {
        let id = self.entries[entry].id;
        match inner {
            ROOT => id.into(),
            // A variant has its base's ids, unless one of its own hides one of those.
            _ if id == ROOT && self.entry(inner.split('/').next().unwrap_or_default()).is_none() => inner.into(),
            _ => [id, "/", inner].concat().into(),
        }
    }

    pub fn id(&self, Address { entry, node }: Address) -> Rc<str> {
        self.outer_id(entry, self.entries[entry].base.as_ref().map_or(ROOT, |base| &base.nodes[node].id))
    }

    pub fn explain_unknown(&self, id: &str) -> String {
        // Comparing with every id of a large level, for each of many mistakes, would take too long.
        let candidates = self.entries.iter().take(500).map(|entry| entry.id);
        format!("there is no entity '{id}'{}", did_you_mean(id, candidates))
    }
}
