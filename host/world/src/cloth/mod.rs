//! Cloth and plants on entities. They move at the end of a tick, and write to the scene alone.

mod garden;
mod wardrobe;

pub(crate) use garden::Garden;
pub(crate) use wardrobe::Wardrobe;

use crate::{
    World,
    components::{Cloth, Foliage, Stored},
};
use moonseed_assets::Model;
use moonseed_base::Entity;
use std::{cell::RefCell, rc::Rc, sync::Arc};

/// What is derived from models, for as long as anything uses it. Snapshots share it.
struct Derived<K, T>(Rc<RefCell<Vec<Entry<K, T>>>>);

type Entry<K, T> = (Arc<Model>, K, Arc<T>);

impl<K, T> Clone for Derived<K, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self(Rc::default())
    }
}

impl<K: PartialEq, T> Derived<K, T> {
    fn get<E>(&self, model: &Arc<Model>, key: K, derive: impl FnOnce() -> Result<T, E>) -> Result<Arc<T>, E> {
        let mut all = self.0.borrow_mut();
        if let Some((.., known)) = all.iter().find(|(other, its, _)| Arc::ptr_eq(other, model) && *its == key) {
            return Ok(known.clone());
        }
        let derived = Arc::new(derive()?);
        all.retain(|(.., it)| Arc::strong_count(it) > 1);
        all.push((model.clone(), key, derived.clone()));
        Ok(derived)
    }
}

impl World {
    /// It blocks until that is loaded. The registry reports one that cannot be.
    fn model_to_bend(&self, entity: Entity) -> Option<Arc<Model>> {
        let handle = &self.looks.get(entity)?.model;
        self.assets.try_get(handle).ok().map(|_| self.assets.get(handle)).filter(|model| !model.pieces.is_empty())
    }

    /// Its model has come, gone or changed.
    pub(crate) fn follow_look(&mut self, entity: Entity) {
        self.has(entity, Cloth::KIND).then(|| self.wardrobe.touch(entity));
        self.has(entity, Foliage::KIND).then(|| self.garden.touch(entity));
    }

    pub(crate) fn follow_cloth_files(&mut self, revision: u64) {
        let plants = Foliage::store(&self.stores).iter().map(|(entity, _)| entity);
        let outdated = plants.filter(|&it| self.looks.get(it).is_some_and(|look| look.model.is_newer_than(revision)));
        // A set of clips may have renamed the joints of cloth.
        let all: Vec<Entity> = outdated.chain(Cloth::store(&self.stores).iter().map(|(entity, _)| entity)).collect();
        all.into_iter().for_each(|entity| self.follow_look(entity));
    }

    /// After all else in a tick.
    pub fn step_cloth(&mut self) {
        self.swing_cloth();
        self.sway_plants();
    }

    /// Adds cloth, and plants that are astir, to this frame's sketch.
    pub fn outline_cloth(&self) {
        self.wardrobe.outline(&self.scene.sketch);
        self.garden.outline(&self.scene.sketch);
    }
}
