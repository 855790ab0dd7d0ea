//! What is to be drawn, as plain data. The world writes it once a tick; a renderer reads it between ticks.

mod camera;
mod instances;
mod lights;
mod motion;
mod targets;

pub use camera::{Camera, View};
pub use instances::{Instance, Look, Part};
pub use lights::{PointLight, Sky, Sun};
pub use targets::RenderTarget;

use glam::{Affine3, Quat, Vec3};
use moonseed_base::{Entity, EntityMap};
use moonseed_diagnostics::sketch::Sketch;
use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering},
};

#[derive(Clone, Default)]
pub struct Scene {
    number: Unique,
    motions: motion::Motions,
    instances: instances::Instances,
    pub point_lights: EntityMap<PointLight>,
    pub suns: Latest<Sun>,
    pub skies: Latest<Sky>,
    pub cameras: Latest<Camera>,
    /// Debug drawing, which a copy of the scene shares.
    pub sketch: Sketch,
    /// How far the frame being drawn lies from the previous tick to the last, from 0 to 1.
    pub blend: f32,
    /// Where a frame callback has put the camera for this frame alone.
    pub camera_override: Option<(Vec3, Quat)>,
}

struct Unique(u64);

impl Default for Unique {
    fn default() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self(MADE.fetch_add(1, Ordering::Relaxed))
    }
}

/// A copy is another scene, which a renderer has to take in anew.
impl Clone for Unique {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Things of which only one counts at a time, in the order in which their entities were spawned.
#[derive(Clone)]
pub struct Latest<T>(BTreeMap<u64, (Entity, T)>);

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Latest<T> {
    pub fn insert(&mut self, serial: u64, entity: Entity, value: T) {
        self.0.insert(serial, (entity, value));
    }

    pub fn remove(&mut self, serial: u64) {
        self.0.remove(&serial);
    }

    fn last(&self) -> Option<&(Entity, T)> {
        self.0.values().next_back()
    }
}

impl Scene {
    /// Tells it from every other scene of the process.
    pub fn number(&self) -> u64 {
        self.number.0
    }

    /// Starts a tick: where things are becomes where they were.
    pub fn begin_tick(&mut self) {
        self.motions.settle(|entity| self.instances.touch(entity));
    }

    /// Starts to follow an entity, unless it is followed already.
    pub fn track(&mut self, entity: Entity, transform: Affine3) {
        self.motions.track(entity, transform);
    }

    pub fn untrack(&mut self, entity: Entity) {
        self.motions.untrack(entity);
    }

    /// Moves a followed entity. It is drawn on its way there, unless it is teleported.
    #[inline]
    pub fn place(&mut self, entity: Entity, transform: Affine3, teleport: bool) {
        self.motions.place(entity, transform, teleport);
    }

    /// Where a followed entity is drawn in this frame.
    pub fn drawn_transform(&self, entity: Entity) -> Option<Affine3> {
        self.motions.at(entity, self.blend)
    }

    pub fn set_instance(&mut self, entity: Entity, part: Part, instance: Option<Instance>) {
        self.instances.set(entity, part, instance);
    }

    /// Reports each slot that looks different from the last call, with whose and what is in it, and its transform.
    pub fn take_changes(&mut self, mut changed: impl FnMut(usize, Option<(Entity, &Instance, Affine3)>)) {
        self.motions.moving().for_each(|entity| self.instances.touch(entity));
        self.instances.take_changes(|slot, content| {
            let placed = content.and_then(|(entity, instance)| {
                Some((*entity, instance, self.motions.at(*entity, self.blend)? * Affine3::from_scale(instance.scale)))
            });
            changed(slot, placed.filter(|(.., transform)| transform.is_finite()));
        });
    }

    /// Has [`Scene::take_changes`] report every slot, for a renderer that has not seen this scene yet.
    pub fn mark_all_changed(&mut self) {
        self.instances.touch_all();
    }

    /// The sun, and the direction in which it shines.
    pub fn sun(&self) -> Option<(&Sun, Vec3)> {
        let (entity, sun) = self.suns.last()?;
        Some((sun, self.drawn_transform(*entity)?.transform_vector3(Vec3::NEG_Z).try_normalize()?))
    }

    pub fn sky(&self) -> Sky {
        self.skies.last().map(|(_, sky)| sky.clone()).unwrap_or_default()
    }

    /// The camera of the highest priority; among equals, the newest.
    pub fn camera(&self) -> Option<(Entity, &Camera)> {
        let cameras = self.cameras.0.values().map(|(entity, camera)| (*entity, camera));
        cameras.max_by(|(_, a), (_, b)| a.priority.total_cmp(&b.priority))
    }

    /// The view of this frame.
    pub fn view(&self, aspect: f32) -> View {
        let through_camera = self.camera().and_then(|(entity, camera)| {
            let transform = self.drawn_transform(entity)?;
            Some(View::new(camera, transform.translation, motion::rotation_of(&transform), aspect))
        });
        let view = through_camera.unwrap_or_else(|| View::without_camera(aspect));
        self.camera_override.map_or(view, |(position, rotation)| View { position, rotation, ..view })
    }
}
