//! A map from the entities of one world to values.

use crate::Entity;

const ABSENT: u32 = u32::MAX;

/// A sparse set: look-ups hash nothing, and the order of iteration follows from the order of changes alone.
#[derive(Clone, Debug)]
pub struct EntityMap<T> {
    positions: Vec<u32>,
    entries: Vec<(Entity, T)>,
}

impl<T> Default for EntityMap<T> {
    fn default() -> Self {
        Self { positions: Vec::new(), entries: Vec::new() }
    }
}

impl<T> EntityMap<T> {
    /// Its place among the entries.
    pub fn position(&self, entity: Entity) -> Option<usize> {
        let position = *self.positions.get(entity.index())? as usize;
        (self.entries.get(position)?.0 == entity).then_some(position)
    }

    pub fn contains(&self, entity: Entity) -> bool {
        self.position(entity).is_some()
    }

    pub fn get(&self, entity: Entity) -> Option<&T> {
        self.position(entity).map(|position| &self.entries[position].1)
    }

    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        self.position(entity).map(|position| &mut self.entries[position].1)
    }

    /// Returns the value that the entity had before.
    pub fn insert(&mut self, entity: Entity, value: T) -> Option<T> {
        if let Some(existing) = self.get_mut(entity) {
            return Some(std::mem::replace(existing, value));
        }
        if self.positions.len() <= entity.index() {
            self.positions.resize(entity.index() + 1, ABSENT);
        }
        debug_assert_eq!(self.positions[entity.index()], ABSENT, "an earlier generation was never removed");
        self.positions[entity.index()] = self.entries.len() as u32;
        self.entries.push((entity, value));
        None
    }

    pub fn remove(&mut self, entity: Entity) -> Option<T> {
        let position = self.position(entity)?;
        let (_, value) = self.entries.swap_remove(position);
        self.positions[entity.index()] = ABSENT;
        if let Some((moved, _)) = self.entries.get(position) {
            self.positions[moved.index()] = position as u32;
        }
        Some(value)
    }

    /// The caller leaves the entities as they are.
    pub fn entries_mut(&mut self) -> &mut [(Entity, T)] {
        &mut self.entries
    }

    pub fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.entries.iter().map(|(entity, value)| (*entity, value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Entity, &mut T)> {
        self.entries.iter_mut().map(|(entity, value)| (*entity, value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::WorldId;

    #[test]
    fn removal_keeps_the_others_and_a_stale_handle_finds_nothing() {
        let world = WorldId::unique();
        let mut map = EntityMap::default();
        for index in 0..3 {
            map.insert(Entity::new(world, index, 0), index);
        }
        assert_eq!(map.remove(Entity::new(world, 0, 0)), Some(0));
        map.insert(Entity::new(world, 0, 1), 7);
        assert_eq!(map.get(Entity::new(world, 0, 0)), None);
        assert_eq!(map.get(Entity::new(world, 0, 1)), Some(&7));
        assert_eq!(map.get(Entity::new(world, 2, 0)), Some(&2));
    }
}
