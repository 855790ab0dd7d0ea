//! Entities, their hierarchy and their components, joined to animation, physics, navigation, sound and the scene. It knows nothing of Lua or of
//! the GPU. Methods that take an `Entity` expect one that [`World::check`] has passed.

mod animation;
mod cloth;
pub mod components;
mod description;
mod entities;
mod hash;
mod hierarchy;
pub mod input;
mod lifecycle;
mod looks;
pub mod made;
mod names;
mod navigation;
mod news;
mod physical;
pub mod prefab;
mod ragdoll;
mod random;
pub mod recording;
mod reloading;
mod sound;
mod spatial;
mod transform;

pub use animation::Animated;
pub use description::EntityDescription;
pub(crate) use looks::is_material_path;
pub use news::{Happening, Problem};
pub use physical::{Contact, RayFilter, Way};
pub use random::Random;
pub use transform::{Transform, look_rotation};

use glam::{Affine3, Vec3};
use moonseed_assets::Assets;
use moonseed_audio::Soundscape;
use moonseed_base::{Entity, EntityMap, Result};
use moonseed_diagnostics::profile;
use moonseed_physics::Physics;
use moonseed_scene::{Look, Scene, View};
use std::rc::Rc;

const ROOT_NAME: &str = "<root>";

/// What a world is made with, and keeps for life.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldSettings {
    pub seed: u32,
    /// Ticks a second.
    pub tick_rate: u32,
}

/// A copy is a snapshot: it has the same handles, and goes on exactly as the original would.
#[derive(Clone)]
pub struct World {
    settings: WorldSettings,
    assets: Rc<Assets>,
    entities: entities::Entities,
    hierarchy: hierarchy::Hierarchy,
    stores: components::Stores,
    /// By their roots.
    instances: EntityMap<Rc<prefab::Instance>>,
    /// Of the active entities that have a `Model`, visible or not.
    looks: EntityMap<Look>,
    terrains: EntityMap<components::BuiltTerrain>,
    made: made::Made,
    reloading: reloading::Reloading,
    animation: animation::Animation,
    physics: Physics,
    ragdolls: ragdoll::Ragdolls,
    wardrobe: cloth::Wardrobe,
    garden: cloth::Garden,
    navigation: navigation::Navigation,
    /// The sound that each `AudioSource` is playing.
    source_voices: EntityMap<u32>,
    sync: physical::Pending,
    news: news::News,
    root: Entity,
    ticks: u64,
    /// Entities that were switched on or off, for the scripts' side to hear of.
    activity_changes: Vec<Entity>,
    pub scene: Scene,
    pub sounds: Soundscape,
    pub input: input::Input,
    pub random: Random,
}

impl World {
    pub fn new(settings: WorldSettings, input: input::InputMap, assets: Rc<Assets>) -> Self {
        let (mut entities, mut hierarchy) = (entities::Entities::new(), hierarchy::Hierarchy::default());
        let root = entities.create().expect("a new world has room");
        entities.info_mut(root).name = ROOT_NAME.into();
        entities.names.insert(ROOT_NAME, entities.info(root).serial, root);
        hierarchy.insert(root.index(), Transform::IDENTITY);
        Self {
            physics: Physics::new(1.0 / settings.tick_rate as f32),
            input: input::Input::new(input),
            random: Random::new(settings.seed.into()),
            reloading: reloading::Reloading::new(&assets),
            settings,
            assets,
            entities,
            hierarchy,
            stores: components::Stores::default(),
            instances: EntityMap::default(),
            looks: EntityMap::default(),
            terrains: EntityMap::default(),
            made: made::Made::default(),
            animation: animation::Animation::default(),
            ragdolls: ragdoll::Ragdolls::default(),
            wardrobe: cloth::Wardrobe::default(),
            garden: cloth::Garden::default(),
            navigation: navigation::Navigation::default(),
            source_voices: EntityMap::default(),
            sounds: Soundscape::new(),
            sync: physical::Pending::default(),
            news: news::News::default(),
            root,
            ticks: 0,
            activity_changes: Vec::new(),
            scene: Scene::default(),
        }
    }

    pub fn settings(&self) -> &WorldSettings {
        &self.settings
    }

    pub fn assets(&self) -> &Rc<Assets> {
        &self.assets
    }

    /// The entity that carries the main script. It lives as long as the world.
    pub fn root(&self) -> Entity {
        self.root
    }

    /// Stands for an entity that is gone, where no handle of it is left.
    pub fn nobody(&self) -> Entity {
        self.entities.nobody()
    }

    /// Roughly what a copy takes. It is the same in every run.
    pub fn estimate_bytes(&self) -> usize {
        600 * self.entities.slot_count()
            + self.physics.estimate_bytes()
            + self.estimate_made_bytes()
            + self.animation.estimate_bytes()
            + self.wardrobe.estimate_bytes()
    }

    /// Passes a handle that is alive in this world, and says what is wrong with any other.
    #[inline]
    pub fn check(&self, entity: Entity) -> Result<Entity> {
        if self.is_alive(entity) { Ok(entity) } else { Err(self.entities.explain_stale(entity)) }
    }

    #[inline]
    pub fn is_alive(&self, entity: Entity) -> bool {
        self.entities.is_alive(entity)
    }

    /// The ticks that have been simulated, the running one included.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// For a saved game.
    pub fn set_ticks(&mut self, ticks: u64) {
        self.ticks = ticks;
        self.scene.set_clock(self.seconds());
    }

    pub fn seconds(&self) -> f64 {
        self.ticks as f64 / f64::from(self.settings.tick_rate)
    }

    pub fn gravity(&self) -> Vec3 {
        self.physics.gravity()
    }

    pub fn set_gravity(&mut self, gravity: Vec3) {
        self.physics.set_gravity(gravity);
    }

    /// Starts a tick. While the game is paused, ticks bring input but time stands.
    pub fn begin_tick(&mut self, is_paused: bool) {
        self.update_transforms();
        self.scene.begin_tick(if is_paused { 0.0 } else { 1.0 / f64::from(self.settings.tick_rate) });
        self.scene.sketch.begin_tick(1.0 / self.settings.tick_rate as f32, is_paused);
        self.input.begin_tick();
        self.ticks += u64::from(!is_paused);
    }

    /// Leaves nothing for a query to catch up on, so that queries made between ticks change nothing.
    pub fn settle(&mut self) {
        self.pose_characters();
        let _scope = profile::scope("transforms");
        self.update_transforms();
        self.show_sockets_as_drawn();
        self.fit_cloth();
        self.physics.index_changes();
        self.refresh_navigation(false);
    }

    /// Where an entity is drawn in this frame.
    pub fn drawn_transform(&mut self, entity: Entity) -> Affine3 {
        self.hierarchy.watch(entity.index());
        self.track(entity);
        self.scene.drawn_transform(entity).unwrap_or_else(|| self.matrix(entity))
    }

    /// The view as the simulation knows it: at the camera's place in this tick, not where it is drawn.
    pub fn view(&self) -> View {
        let [width, height] = self.input.frame().viewport.map(|side| side.max(1) as f32);
        let Some((entity, camera)) = self.scene.camera() else { return View::without_camera(width / height) };
        View::new(camera, self.matrix(entity).translation, self.world_transform(entity).rotation, width / height)
    }
}
