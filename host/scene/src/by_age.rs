//! The store of what is drawn in order, or of which the newest counts.

use moonseed_base::Entity;
use std::collections::BTreeMap;

/// Things in the order in which their entities were spawned.
#[derive(Clone)]
pub struct ByAge<T>(BTreeMap<u64, (Entity, T)>);

impl<T> Default for ByAge<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> ByAge<T> {
    pub fn insert(&mut self, serial: u64, entity: Entity, value: T) {
        self.0.insert(serial, (entity, value));
    }

    pub fn remove(&mut self, serial: u64) {
        self.0.remove(&serial);
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Entity, &T)> {
        self.0.values().map(|(entity, value)| (*entity, value))
    }

    pub fn last(&self) -> Option<(Entity, &T)> {
        self.iter().next_back()
    }
}
