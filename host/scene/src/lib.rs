//! What is to be drawn, as plain data. The world writes it once a tick; a renderer reads it between ticks.

mod baking;
mod by_age;
mod camera;
mod drawing;
mod effects;
mod finishing;
mod instances;
mod lights;
mod motion;
mod particles;
mod postures;
mod probing;
mod targets;
mod viewing;
mod wake;

pub use baking::{BakedLight, ProbeVolume, ReflectionProbe};
pub use by_age::ByAge;
pub use camera::{Camera, View};
pub use drawing::{Drawing, Graphics, Pick, Quality, RenderStats};
pub use effects::{Decal, Flare, Particles, Trail};
pub use finishing::{EffectStage, Outline, PostProcess, ScreenEffect, ToneMap};
pub use instances::{Instance, Look, Part};
pub use lights::{Fog, PointLight, Sky, SpotLight, Sun};
pub use motion::rotation_of;
pub use particles::{Particle, for_each_particle};
pub use probing::SurfaceHit;
pub use targets::RenderTarget;
pub use wake::{Mark, Wake};

use glam::{Affine3, Quat, Vec3};
use moonseed_assets::{Handle, LiveMaterial, Model, ParticleEffect, Probes, Texture};
use moonseed_base::{Entity, EntityMap};
use moonseed_diagnostics::sketch::Sketch;
use std::{
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

/// A component, with the material or texture that it names.
pub type Dressed<T> = (T, Option<Rc<LiveMaterial>>);

#[derive(Clone, Default)]
pub struct Scene {
    number: Unique,
    motions: motion::Motions,
    instances: instances::Instances,
    outlines: EntityMap<Outline>,
    postures: EntityMap<postures::Posed>,
    drapes: EntityMap<postures::Posed>,
    /// These two have each light with its colour made linear.
    pub point_lights: EntityMap<(PointLight, Vec3)>,
    pub spot_lights: EntityMap<(SpotLight, Vec3)>,
    pub suns: ByAge<Sun>,
    pub skies: ByAge<(Sky, Option<Handle<Texture>>)>,
    pub fogs: ByAge<Fog>,
    pub baked_lights: ByAge<(BakedLight, Option<Handle<Probes>>)>,
    pub cameras: ByAge<Camera>,
    pub post_processes: ByAge<PostProcess>,
    pub screen_effects: ByAge<Dressed<ScreenEffect>>,
    pub decals: ByAge<Dressed<Decal>>,
    pub flares: ByAge<Dressed<Flare>>,
    pub trails: EntityMap<(Dressed<Trail>, Wake)>,
    pub particles: EntityMap<(Particles, Option<Handle<ParticleEffect>>, Wake)>,
    /// The seconds that it has run for at the end of the last tick, and how many that tick took.
    clock: (f64, f64),
    /// Debug drawing, which a copy of the scene shares.
    pub sketch: Sketch,
    /// How far the frame being drawn lies from the previous tick to the last, from 0 to 1.
    pub blend: f32,
    /// Where a frame callback has put the camera for this frame alone.
    pub camera_override: Option<(Vec3, Quat)>,
}

/// An instance as it is drawn in a frame.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub entity: Entity,
    pub instance: &'a Instance,
    pub transform: Affine3,
    pub outline: Option<&'a Outline>,
    /// The model that it has a posture for.
    pub posed: Option<&'a Arc<Model>>,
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

impl Scene {
    /// Tells it from every other scene of the process.
    pub fn number(&self) -> u64 {
        self.number.0
    }

    /// Starts a tick that takes so many seconds: where things are becomes where they were.
    pub fn begin_tick(&mut self, seconds: f64) {
        self.record_wakes();
        self.clock = (self.clock.0 + seconds, seconds);
        self.motions.settle(|entity| self.instances.touch(entity));
        for (entity, posed) in
            self.postures.iter_mut().chain(self.drapes.iter_mut()).filter(|(_, posed)| posed.is_moving)
        {
            posed.is_moving = false;
            self.instances.touch(entity);
        }
    }

    /// The seconds that it has run for at the end of this tick.
    pub fn clock(&self) -> f64 {
        self.clock.0
    }

    pub fn set_clock(&mut self, seconds: f64) {
        self.clock = (seconds, 0.0);
    }

    /// Likewise at the frame being drawn.
    pub fn drawn_time(&self) -> f64 {
        self.clock.0 - self.clock.1 * f64::from(1.0 - self.blend)
    }

    pub fn set_outline(&mut self, entity: Entity, outline: Option<Outline>) {
        match outline {
            Some(outline) => self.outlines.insert(entity, outline),
            None => self.outlines.remove(entity),
        };
        self.instances.touch(entity);
    }

    /// 0 if nothing has an outline.
    pub fn widest_outline(&self) -> u32 {
        self.outlines.iter().map(|(_, outline)| outline.width).max().unwrap_or(0)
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

    /// Whether it has appeared or been teleported in this tick.
    pub fn has_jumped(&self, entity: Entity) -> bool {
        self.motions.has_jumped(entity)
    }

    /// Where a followed entity is drawn in this frame.
    pub fn drawn_transform(&self, entity: Entity) -> Option<Affine3> {
        self.motions.at(entity, self.blend)
    }

    pub fn set_instance(&mut self, entity: Entity, part: Part, instance: Option<Instance>) {
        self.instances.set(entity, part, instance);
    }

    /// Reports each slot that looks different from the last call, with what is in it.
    pub fn take_changes(&mut self, mut changed: impl FnMut(usize, Option<Shown>)) {
        self.motions.moving().for_each(|entity| self.instances.touch(entity));
        let posed = self.postures.iter().chain(self.drapes.iter());
        posed.filter(|(_, posed)| posed.is_moving).for_each(|(entity, _)| self.instances.touch(entity));
        self.instances.take_changes(|slot, is_model, content| {
            let placed = content.and_then(|(entity, instance)| {
                let posed = self
                    .drapes
                    .get(*entity)
                    .or(self.postures.get(*entity))
                    .filter(|_| is_model)
                    .map(|posed| &posed.model);
                let transform = self.motions.at(*entity, self.blend)? * Affine3::from_scale(instance.scale);
                Some(Shown { entity: *entity, instance, transform, outline: self.outlines.get(*entity), posed })
            });
            changed(slot, placed.filter(|shown| shown.transform.is_finite()));
        });
    }

    /// Has [`Scene::take_changes`] report every slot, for a renderer that has not seen this scene yet.
    pub fn mark_all_changed(&mut self) {
        self.instances.touch_all();
    }

    /// The sun, and the direction in which it shines.
    pub fn sun(&self) -> Option<(&Sun, Vec3)> {
        let (entity, sun) = self.suns.last()?;
        Some((sun, self.drawn_transform(entity)?.transform_vector3(Vec3::NEG_Z).try_normalize()?))
    }
}
