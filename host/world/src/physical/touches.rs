//! Contacts and triggers as scripts hear of them, and as saved games keep them.

use crate::{World, news::Detail};
use glam::Vec3;
use moonseed_base::{Entity, Reflect, Result, Table, Value};
use moonseed_physics::{Collider, Pair, Tag, Touch};

/// How two things met: the second argument of the event `contact_began`.
#[derive(Reflect)]
pub struct Contact {
    /// In world space.
    #[field(unit = "m")]
    position: Vec3,
    /// The unit vector from the other towards this one.
    normal: Vec3,
    /// How fast they were closing.
    #[field(unit = "m/s")]
    speed: f32,
    /// The entity whose collider it was on this side. It differs from the one that hears if that is a body of several.
    #[field(default = Entity::from_bits(0))]
    collider: Entity,
    /// Likewise on the other side.
    #[field(default = Entity::from_bits(0))]
    other_collider: Entity,
    /// The other collider's, if it has one.
    other_material: Option<String>,
    /// If this side is a ragdoll, which of its bodies.
    limb: Option<String>,
    /// Likewise on the other side.
    other_limb: Option<String>,
}

/// Two entities whose scripts know that they touch.
#[derive(Reflect)]
struct SavedTouch {
    /// Whether the first is a trigger.
    trigger: bool,
    /// As a saved game calls it.
    first: String,
    /// Likewise.
    second: String,
}

impl World {
    pub(super) fn announce_touches(&mut self) {
        self.update_transforms();
        let hierarchy = &self.hierarchy;
        let is_within = |entity: Entity, top: Entity| hierarchy.lineage(entity.index()).any(|it| it == top.index());
        for touch in self.physics.take_touches(is_within) {
            let name = match (touch.pair.is_trigger, touch.has_begun) {
                (true, true) => "trigger_entered",
                (true, false) => "trigger_exited",
                (false, true) => "contact_began",
                (false, false) => "contact_ended",
            };
            let [first, second] = touch.pair.entities;
            self.announce(first, name, Detail::Touch(second, touch.clone()));
            self.announce(second, name, Detail::Touch(first, touch));
        }
    }

    pub fn material_of(&self, tag: Tag) -> Option<String> {
        self.component::<Collider>(tag.entity).filter(|_| tag.limb.is_none())?.material.clone()
    }

    pub fn limb_of(&self, tag: Tag) -> Option<String> {
        self.physics.limb_name(tag.entity, tag.limb?).map(str::to_owned)
    }

    /// An earlier handler may have destroyed the other. Then neither this beginning is told nor its end.
    pub(crate) fn describe_touch(&mut self, hearer: Entity, other: Entity, touch: &Touch) -> Option<Vec<Value>> {
        if touch.has_begun && !self.is_alive(other) {
            self.physics.forget_touch(touch.pair);
            return None;
        }
        let impact = touch.impact.filter(|_| touch.has_begun);
        let contact =
            impact.map(|it| if touch.pair.entities[0] == hearer { it } else { it.flipped() }).map(|it| Contact {
                position: it.position,
                normal: it.normal,
                speed: it.speed,
                collider: it.sides[0].entity,
                other_collider: it.sides[1].entity,
                other_material: self.material_of(it.sides[1]),
                limb: self.limb_of(it.sides[0]),
                other_limb: self.limb_of(it.sides[1]),
            });
        Some([Value::Entity(other)].into_iter().chain(contact.map(|it| it.to_value())).collect())
    }

    /// What was in contact with an entity after the last step, or in it if it is a trigger. Oldest first.
    pub fn touching(&self, entity: Entity) -> Vec<Entity> {
        let others = self.physics.touching().filter_map(|pair| match pair.entities {
            [first, second] if first == entity => Some(second),
            [first, second] if second == entity && !pair.is_trigger => Some(first),
            _ => None,
        });
        self.by_age(others.filter(|&other| self.is_alive(other)).collect())
    }

    pub fn save_touches(&self) -> Value {
        let saved = self.physics.touching().map(|Pair { is_trigger, entities }| {
            let [first, second] = entities.map(|entity| self.saved_key(entity));
            SavedTouch { trigger: is_trigger, first, second }
        });
        let mut saved: Vec<SavedTouch> = saved.collect();
        saved
            .iter_mut()
            .filter(|it| !it.trigger && it.first > it.second)
            .for_each(|it| std::mem::swap(&mut it.first, &mut it.second));
        saved.sort_by(|a, b| (&a.first, &a.second, a.trigger).cmp(&(&b.first, &b.second, b.trigger)));
        Some(saved).filter(|saved| !saved.is_empty()).to_value()
    }

    /// `firsts` is what [`World::load_entities`] returned.
    pub fn load_touches(&mut self, saved: &Value, firsts: &Table) -> Result<()> {
        for touch in Option::<Vec<SavedTouch>>::from_value(saved)?.unwrap_or_default() {
            let find = |key: &String| {
                let (number, id) = key.strip_prefix('#')?.split_once('/')?;
                self.find_saved(Entity::from_value(firsts.get(number)?).ok()?, id)
            };
            let entities = [&touch.first, &touch.second].map(|key| find(key).unwrap_or(self.nobody()));
            self.physics.assume_touching(Pair::new(touch.trigger, entities));
        }
        Ok(())
    }
}
