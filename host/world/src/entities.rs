//! Which entities exist, and what is known of each besides its place and its components.

use crate::prefab::Membership;
use moonseed_base::{Entity, Error, Result, WorldId, fail};
use std::collections::{BTreeMap, HashMap, VecDeque};

#[derive(Clone, Default)]
pub(crate) struct Info {
    /// Counts spawns, and so orders the results of queries.
    pub serial: u64,
    pub name: Box<str>,
    pub tags: Vec<String>,
    pub is_enabled: bool,
    /// Enabled, like all of its ancestors.
    pub is_active: bool,
    /// A bit for each kind of component that it has.
    pub components: u64,
    /// Where in a prefab it comes from.
    pub membership: Option<Membership>,
    /// The hash of its name, tags and components, until one of them changes.
    pub cached_hash: Option<u64>,
}

/// Finds the entities that bear a name or a tag, oldest first.
#[derive(Clone, Default)]
pub(crate) struct LabelIndex(HashMap<String, BTreeMap<u64, Entity>>);

impl LabelIndex {
    pub fn insert(&mut self, label: &str, serial: u64, entity: Entity) {
        if !label.is_empty() {
            self.0.entry(label.to_owned()).or_default().insert(serial, entity);
        }
    }

    pub fn remove(&mut self, label: &str, serial: u64) {
        let Some(bearers) = self.0.get_mut(label) else { return };
        bearers.remove(&serial);
        if bearers.is_empty() {
            self.0.remove(label);
        }
    }

    pub fn bearers(&self, label: &str) -> impl Iterator<Item = Entity> {
        self.0.get(label).into_iter().flat_map(|bearers| bearers.values().copied())
    }
}

/// Grows a list with an item for each entity by an eighth. Doubled, half of it could be waste.
pub(crate) fn push_slot<T>(slots: &mut Vec<T>, item: T) {
    if slots.len() == slots.capacity() {
        slots.reserve_exact(slots.len() / 8 + 64);
    }
    slots.push(item);
}

/// No handle has these bits, because no world has the id 0.
const VACANT: u64 = 0;

#[derive(Clone)]
pub(crate) struct Entities {
    world: WorldId,
    /// The bits of each living entity's handle. Kept apart from the rest, as every call from a script reads one.
    handles: Vec<u64>,
    infos: Vec<Info>,
    /// The last occupants of the free slots. The oldest goes first, so that errors can name the recently destroyed.
    free: VecDeque<Entity>,
    spawned: u64,
    pub names: LabelIndex,
    pub tags: LabelIndex,
}

impl Entities {
    pub fn new() -> Self {
        let (names, tags) = Default::default();
        Self {
            world: WorldId::unique(),
            handles: vec![],
            infos: vec![],
            free: VecDeque::new(),
            spawned: 0,
            names,
            tags,
        }
    }

    /// Makes room for some more entities, and returns how many new slots they will take.
    pub fn reserve(&mut self, count: usize) -> usize {
        let slots = count.saturating_sub(self.free.len());
        self.handles.reserve(slots);
        self.infos.reserve(slots);
        slots
    }

    pub fn create(&mut self) -> Result<Entity> {
        let entity = match self.free.pop_front() {
            Some(last) => Entity::new(self.world, last.index(), last.generation() + 1),
            None if self.handles.len() == Entity::CAPACITY => {
                fail!("a world holds at most {} entities", Entity::CAPACITY)
            }
            None => {
                push_slot(&mut self.handles, VACANT);
                push_slot(&mut self.infos, Info::default());
                Entity::new(self.world, self.handles.len() - 1, 0)
            }
        };
        self.spawned += 1;
        self.handles[entity.index()] = entity.bits();
        self.infos[entity.index()] =
            Info { serial: self.spawned, is_enabled: true, is_active: true, ..Info::default() };
        Ok(entity)
    }

    pub fn remove(&mut self, entity: Entity) {
        let info = &self.infos[entity.index()];
        self.names.remove(&info.name, info.serial);
        info.tags.iter().for_each(|tag| self.tags.remove(tag, info.serial));
        self.handles[entity.index()] = VACANT;
        // A slot that has run out of generations is retired, so that a stale handle stays stale for ever.
        if entity.generation() < Entity::LAST_GENERATION {
            self.free.push_back(entity);
        }
    }

    #[inline]
    pub fn is_alive(&self, entity: Entity) -> bool {
        entity.bits() != VACANT && self.handles.get(entity.index()) == Some(&entity.bits())
    }

    #[cold]
    pub fn explain_stale(&self, entity: Entity) -> Error {
        if entity.world() != self.world {
            return Error::new("the entity belongs to another world, such as the one before a saved game was loaded");
        }
        let name: Option<&str> = self.free.contains(&entity).then(|| self.infos[entity.index()].name.as_ref());
        let name = name.filter(|name| !name.is_empty()).map_or(String::new(), |name| format!(" '{name}'"));
        Error::new(format!("the entity{name} has been destroyed; ask entity:is_alive() first"))
    }

    /// The entity that lives in a slot.
    #[inline]
    pub fn at(&self, index: usize) -> Entity {
        Entity::from_bits(self.handles[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.handles.iter().filter(|&&bits| bits != VACANT).map(|&bits| Entity::from_bits(bits))
    }

    #[inline]
    pub fn info(&self, entity: Entity) -> &Info {
        &self.infos[entity.index()]
    }

    /// A handle of this world that is never alive.
    pub fn nobody(&self) -> Entity {
        // The root keeps this slot for good.
        Entity::new(self.world, 0, 1)
    }

    pub fn slot_count(&self) -> usize {
        self.handles.len()
    }

    pub fn set_membership(&mut self, entity: Entity, membership: Membership) {
        self.infos[entity.index()].membership = Some(membership);
    }

    /// For a change, which outdates the entity's hash.
    pub fn info_mut(&mut self, entity: Entity) -> &mut Info {
        let info = &mut self.infos[entity.index()];
        info.cached_hash = None;
        info
    }
}
