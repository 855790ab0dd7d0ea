//! What touches what, and the news of that beginning and ending.
//!
//! A pair is of two wholes: a body with all its colliders, a character, a ragdoll, or a collider that stands alone. So
//! nothing is reported while a crate rolls from one of its colliders to the next, or while a collider is remade.

use crate::{Physics, Tag};
use glam::Vec3;
use moonseed_base::Entity;
use rapier3d::{dynamics::SoftBodyTearEvent, prelude::*};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Mutex, PoisonError},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    /// If so, the trigger comes first.
    pub is_trigger: bool,
    pub entities: [Entity; 2],
}

impl Pair {
    pub fn new(is_trigger: bool, [a, b]: [Entity; 2]) -> Self {
        Self { is_trigger, entities: if is_trigger || a < b { [a, b] } else { [b, a] } }
    }
}

/// How a contact began.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub sides: [Tag; 2],
    pub position: Vec3,
    /// From the second side to the first.
    pub normal: Vec3,
    /// How fast they were closing.
    pub speed: f32,
}

impl Impact {
    pub fn flipped(self) -> Self {
        Self { sides: [self.sides[1], self.sides[0]], normal: -self.normal, ..self }
    }

    /// With the pair of these two wholes, and in its order.
    fn between(self, wholes: [Entity; 2]) -> (Pair, Self) {
        let pair = Pair::new(false, wholes);
        (pair, if pair.entities == wholes { self } else { self.flipped() })
    }
}

#[derive(Clone, Debug)]
pub struct Touch {
    pub pair: Pair,
    pub has_begun: bool,
    pub impact: Option<Impact>,
}

type Handles = [(u32, u32); 2];

/// Hears the solver during a step.
#[derive(Default)]
pub(crate) struct Listener(Mutex<Vec<Heard>>);

/// Two colliders that have met, with how; or that have parted.
type Heard = (Handles, Option<(Pair, Impact)>);

pub(crate) fn whole_of(collider: &Collider, bodies: &RigidBodySet) -> Entity {
    Tag::of(collider.parent().and_then(|body| bodies.get(body)).map_or(collider.user_data, |it| it.user_data)).entity
}

fn describe(pair: &ContactPair, bodies: &RigidBodySet, colliders: &ColliderSet) -> Option<(Pair, Impact)> {
    let sides = [colliders.get(pair.collider1)?, colliders.get(pair.collider2)?];
    let all =
        pair.solver_manifolds().iter().flat_map(|it| it.data.solver_contacts.iter().map(move |at| (&it.data, at)));
    let (manifold, contact) = all.min_by(|a, b| a.1.dist.total_cmp(&b.1.dist))?;
    let (first, second) = manifold.solver_contact_world_points(contact, bodies);
    let (position, normal) = (first.midpoint(second), -manifold.normal);
    let [a, b] = sides.map(|it| it.parent().map_or(Vec3::ZERO, |body| bodies[body].velocity_at_point(position)));
    let impact =
        Impact { sides: sides.map(|it| Tag::of(it.user_data)), position, normal, speed: (b - a).dot(normal).max(0.0) };
    Some(impact.between(sides.map(|it| whole_of(it, bodies))))
}

impl EventHandler for Listener {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let mut handles = [event.collider1(), event.collider2()].map(ColliderHandle::into_raw_parts);
        handles.sort_unstable();
        let begun = pair.filter(|_| event.started()).and_then(|pair| describe(pair, bodies, colliders));
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((handles, begun));
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

#[derive(Clone, Default)]
pub(crate) struct Touches {
    /// The solver's contacts, and how many of them each pair has.
    solved: BTreeMap<Handles, Pair>,
    counts: BTreeMap<Pair, u32>,
    /// Those that the solver knows nothing of, and that are looked for after each step.
    polled: BTreeMap<Pair, Option<Impact>>,
    /// What scripts have been told.
    reported: BTreeSet<Pair>,
    /// Those for which that may no longer be true.
    doubtful: BTreeMap<Pair, Option<Impact>>,
}

impl Touches {
    pub fn hear(&mut self, listener: Listener) {
        for (handles, begun) in listener.0.into_inner().unwrap_or_else(PoisonError::into_inner) {
            if let Some(pair) = self.solved.remove(&handles) {
                self.doubtful.entry(pair).or_default();
                match self.counts.get_mut(&pair) {
                    Some(count) if *count > 1 => *count -= 1,
                    _ => drop(self.counts.remove(&pair)),
                }
            }
            if let Some((pair, impact)) = begun.filter(|(pair, _)| pair.entities[0] != pair.entities[1]) {
                self.solved.insert(handles, pair);
                *self.counts.entry(pair).or_default() += 1;
                self.doubtful.entry(pair).or_default().get_or_insert(impact);
            }
        }
    }
}

impl Physics {
    /// What has begun or ended since the last call: ends first. `is_within` says whether one entity hangs on another,
    /// as a trigger does not notice what carries it.
    pub fn take_touches(&mut self, is_within: impl Fn(Entity, Entity) -> bool) -> Vec<Touch> {
        self.index_changes();
        let mut polled = BTreeMap::new();
        for (_, attached) in self.triggers.iter().filter_map(|(entity, ())| Some((entity, self.colliders.get(entity)?)))
        {
            let trigger = &self.rapier.colliders[attached.handle];
            let (own, bodies) = (Tag::of(trigger.user_data).entity, &self.rapier.bodies);
            let can_move = |handle: ColliderHandle, it: &Collider| {
                let character = self.characters.get(Tag::of(it.user_data).entity);
                it.parent().is_some_and(|body| !bodies[body].is_fixed())
                    || character.is_some_and(|character| character.collider == handle)
            };
            let filter = QueryFilter::new().exclude_sensors().groups(trigger.collision_groups()).predicate(&can_move);
            let inside = self.rapier.intersect_shape(*trigger.position(), trigger.shape(), filter);
            let wholes = inside.filter(|(_, it)| it.is_enabled()).map(|(_, it)| whole_of(it, bodies));
            polled.extend(wholes.filter(|&it| !is_within(own, it)).map(|it| (Pair::new(true, [own, it]), None)));
        }
        for (entity, character) in self.characters.iter() {
            let is_there = |other: Entity| self.colliders.contains(other) || self.characters.contains(other);
            for (whole, impact) in character.touches.iter().filter(|(_, it)| is_there(it.sides[1].entity)) {
                let (pair, impact) = impact.between([entity, *whole]);
                polled.entry(pair).or_insert(Some(impact));
            }
        }

        let Touches { counts, polled: before, reported, doubtful, .. } = &mut self.touches;
        before.keys().filter(|pair| !polled.contains_key(pair)).for_each(|&pair| _ = doubtful.entry(pair).or_default());
        doubtful.extend(polled.iter().filter(|(pair, _)| !before.contains_key(pair)));
        *before = polled;
        let changes = std::mem::take(doubtful).into_iter().filter_map(|(pair, impact)| {
            let has_begun = counts.contains_key(&pair) || before.contains_key(&pair);
            let is_news = if has_begun { reported.insert(pair) } else { reported.remove(&pair) };
            is_news.then_some(Touch { pair, has_begun, impact })
        });
        let mut news: Vec<Touch> = changes.collect();
        news.sort_by_key(|touch| touch.has_begun);
        news
    }

    /// As scripts have been told.
    pub fn touching(&self) -> impl Iterator<Item = Pair> {
        self.touches.reported.iter().copied()
    }

    /// So that its end is not reported.
    pub fn forget_touch(&mut self, pair: Pair) {
        self.touches.reported.remove(&pair);
    }

    /// For a saved game, whose scripts have heard of it.
    pub fn assume_touching(&mut self, pair: Pair) {
        self.touches.reported.insert(pair);
        self.touches.doubtful.insert(pair, None);
    }
}
