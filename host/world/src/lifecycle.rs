//! Entities coming and going, being switched on and off, and being found.

use crate::{
    Transform, World,
    components::{KINDS, Kind},
};
use moonseed_base::{Entity, Result, fail};

impl World {
    pub(crate) fn create(&mut self, local: Transform) -> Result<Entity> {
        let entity = self.entities.create()?;
        self.hierarchy.insert(entity.index(), local);
        Ok(entity)
    }

    /// Destroys the entity and its descendants at once.
    pub fn destroy(&mut self, entity: Entity) -> Result<()> {
        if entity == self.root {
            fail!("the root lives as long as its world and cannot be destroyed");
        }
        for entity in self.subtree(entity).into_iter().rev() {
            self.kinds_of(entity).for_each(|kind| self.remove_component(entity, kind));
            self.scene.untrack(entity);
            self.instances.remove(entity);
            self.destroy_made_of(entity);
            self.hierarchy.remove(entity.index());
            self.entities.remove(entity);
        }
        Ok(())
    }

    pub fn name(&self, entity: Entity) -> &str {
        &self.entities.info(entity).name
    }

    pub fn set_name(&mut self, entity: Entity, name: String) {
        let serial = self.serial(entity);
        let old = std::mem::replace(&mut self.entities.info_mut(entity).name, name.as_str().into());
        self.entities.names.remove(&old, serial);
        self.entities.names.insert(&name, serial, entity);
    }

    /// Names an entity in a message, the same way in every run.
    pub fn label(&self, entity: Entity) -> String {
        match self.name(entity) {
            "" => format!("entity #{}", self.serial(entity)),
            name => format!("entity #{} '{name}'", self.serial(entity)),
        }
    }

    /// Its number among all the entities that this world has had, from 1.
    pub fn serial(&self, entity: Entity) -> u64 {
        self.entities.info(entity).serial
    }

    pub fn tags(&self, entity: Entity) -> &[String] {
        &self.entities.info(entity).tags
    }

    pub fn set_tag(&mut self, entity: Entity, tag: &str, is_set: bool) {
        let serial = self.serial(entity);
        let tags = &mut self.entities.info_mut(entity).tags;
        match (tags.binary_search_by(|other| other.as_str().cmp(tag)), is_set) {
            (Err(position), true) => {
                tags.insert(position, tag.to_owned());
                self.entities.tags.insert(tag, serial, entity);
            }
            (Ok(position), false) => {
                tags.remove(position);
                self.entities.tags.remove(tag, serial);
            }
            _ => {}
        }
    }

    pub fn is_enabled(&self, entity: Entity) -> bool {
        self.entities.info(entity).is_enabled
    }

    /// Whether the entity and all its ancestors are enabled.
    pub fn is_active(&self, entity: Entity) -> bool {
        self.entities.info(entity).is_active
    }

    pub fn set_enabled(&mut self, entity: Entity, is_enabled: bool) {
        self.entities.info_mut(entity).is_enabled = is_enabled;
        self.refresh_activity(entity);
    }

    pub(crate) fn refresh_activity(&mut self, top: Entity) {
        let should_be_active = |world: &Self, entity| {
            world.is_enabled(entity) && world.parent(entity).is_none_or(|parent| world.is_active(parent))
        };
        if should_be_active(self, top) == self.is_active(top) {
            return;
        }
        for entity in self.subtree(top) {
            let is_active = should_be_active(self, entity);
            if is_active == std::mem::replace(&mut self.entities.info_mut(entity).is_active, is_active) {
                continue;
            }
            for kind in self.kinds_of(entity) {
                let hooks = &KINDS[kind.index()];
                (if is_active { hooks.activate } else { hooks.deactivate })(self, entity);
            }
            if !is_active {
                self.scene.untrack(entity);
            }
            self.activity_changes.push(entity);
        }
    }

    #[inline]
    pub fn has_activity_changes(&self) -> bool {
        !self.activity_changes.is_empty()
    }

    /// The entities that became active or inactive since the last call. Some may have been destroyed since.
    pub fn take_activity_changes(&mut self) -> Vec<Entity> {
        std::mem::take(&mut self.activity_changes)
    }

    /// The entities that have no parent, oldest first. The root is among them.
    pub fn top_level(&self) -> Vec<Entity> {
        let mut found: Vec<Entity> = self.entities.iter().filter(|&entity| self.parent(entity).is_none()).collect();
        found.sort_unstable_by_key(|&entity| self.serial(entity));
        found
    }

    /// The oldest entity of that name, active or not.
    pub fn find(&self, name: &str) -> Option<Entity> {
        self.entities.names.bearers(name).next()
    }

    /// The active entities with a tag, oldest first.
    pub fn tagged(&self, tag: &str) -> Vec<Entity> {
        self.entities.tags.bearers(tag).filter(|&entity| self.is_active(entity)).collect()
    }

    /// The active entities that have all these components, oldest first. `among` narrows the search.
    pub fn query(&self, kinds: &[Kind], among: Option<Vec<Entity>>) -> Vec<Entity> {
        let mut found = among.unwrap_or_else(|| match kinds.first() {
            Some(kind) => (KINDS[kind.index()].owners)(self),
            None => self.entities.iter().collect(),
        });
        found.retain(|&entity| {
            self.is_alive(entity) && self.is_active(entity) && kinds.iter().all(|&kind| self.has(entity, kind))
        });
        found.sort_unstable_by_key(|&entity| self.serial(entity));
        found
    }
}
