//! The models to draw, each in a slot that it keeps, with a list of the slots that changed.

use glam::Vec3;
use moonseed_assets::{Handle, Model, Restyle};
use moonseed_base::{Entity, EntityMap};
use std::rc::Rc;

/// Which of an entity's components an instance stands for.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    Model,
    Shape,
    Terrain,
}

/// A model, and what one entity has changed about it.
#[derive(Clone)]
pub struct Look {
    pub model: Handle<Model>,
    pub restyle: Option<Rc<Restyle>>,
}

impl PartialEq for Look {
    fn eq(&self, other: &Self) -> bool {
        self.model == other.model && self.restyle.as_ref().map(Rc::as_ptr) == other.restyle.as_ref().map(Rc::as_ptr)
    }
}

#[derive(Clone)]
pub struct Instance {
    pub look: Look,
    /// Applied before the entity's transform.
    pub scale: Vec3,
    /// Linear; multiplies the base colour.
    pub tint: Vec3,
    /// The share of its colour that it gives off as light.
    pub glow: f32,
    /// Multiplies the alpha of masked and blended materials.
    pub opacity: f32,
    pub casts_shadow: bool,
    pub in_probes: bool,
    pub takes_decals: bool,
}

impl Instance {
    pub fn of(look: Look) -> Self {
        let (scale, tint) = (Vec3::ONE, Vec3::ONE);
        Self { look, scale, tint, glow: 0.0, opacity: 1.0, casts_shadow: true, in_probes: true, takes_decals: true }
    }
}

#[derive(Clone, Default)]
struct Slot {
    content: Option<(Entity, Instance)>,
    is_changed: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Instances {
    slots: Vec<Slot>,
    slot_of: [EntityMap<usize>; 3],
    free: Vec<usize>,
    changed: Vec<usize>,
}

impl Instances {
    pub fn set(&mut self, entity: Entity, part: Part, instance: Option<Instance>) {
        let slot_of = &mut self.slot_of[part as usize];
        let slot = match (slot_of.get(entity).copied(), &instance) {
            (None, None) => return,
            (Some(slot), Some(_)) => slot,
            (Some(slot), None) => {
                slot_of.remove(entity);
                self.free.push(slot);
                slot
            }
            (None, Some(_)) => {
                let slot = self.free.pop().unwrap_or_else(|| {
                    self.slots.push(Slot::default());
                    self.slots.len() - 1
                });
                slot_of.insert(entity, slot);
                slot
            }
        };
        self.slots[slot].content = instance.map(|instance| (entity, instance));
        self.touch_slot(slot);
    }

    fn touch_slot(&mut self, slot: usize) {
        if !std::mem::replace(&mut self.slots[slot].is_changed, true) {
            self.changed.push(slot);
        }
    }

    pub fn touch(&mut self, entity: Entity) {
        for part in 0..self.slot_of.len() {
            if let Some(&slot) = self.slot_of[part].get(entity) {
                self.touch_slot(slot);
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Entity, Instance)> {
        self.slots.iter().filter_map(|slot| slot.content.as_ref())
    }

    pub fn touch_all(&mut self) {
        (0..self.slots.len()).for_each(|slot| self.touch_slot(slot));
    }

    /// The flag says whether a slot is that of a `Model`.
    pub fn take_changes(&mut self, mut changed: impl FnMut(usize, bool, Option<&(Entity, Instance)>)) {
        for slot in self.changed.drain(..) {
            self.slots[slot].is_changed = false;
            let content = self.slots[slot].content.as_ref();
            let of_model = content.and_then(|(entity, _)| self.slot_of[Part::Model as usize].get(*entity));
            changed(slot, of_model == Some(&slot), content);
        }
    }
}
