//! The components that are drawn.

use super::Component;
use crate::World;
use glam::Vec3;
use moonseed_assets::{Assets, ModelId, ShapeKind};
use moonseed_base::{Colour, Entity, Reflect, Result, normalise_path};
use moonseed_scene::{Instance, Part};

/// Draws a glTF model. One that is missing or damaged is reported once and drawn as a chequered cube.
#[derive(Reflect, Clone, Debug)]
pub struct Model {
    /// The path of a `.glb` or `.gltf` file in the project, like `assets/models/crate.glb`.
    pub source: String,
    /// Multiplies the model's own colours.
    #[field(default = Colour::WHITE)]
    pub tint: Colour,
    /// How strongly it shines in its own colours. This lights nothing else.
    #[field(min = 0.0, max = 1000.0)]
    pub glow: f32,
    /// False hides it, and leaves the rest of the entity working.
    #[field(default = true)]
    pub visible: bool,
    /// Whether it blocks the sun.
    #[field(default = true)]
    pub casts_shadow: bool,
}

impl Model {
    pub(crate) fn model(&self, assets: &Assets) -> Option<ModelId> {
        (!self.source.is_empty()).then(|| assets.load_model(&self.source).ok())?
    }

    fn show(&self, world: &mut World, entity: Entity) {
        let Self { tint, glow, casts_shadow, .. } = *self;
        let instance = |model| Instance { model, scale: Vec3::ONE, tint: tint.to_linear(), glow, casts_shadow };
        let instance = self.model(&world.assets).filter(|_| self.visible).map(instance);
        world.track(entity);
        world.scene.set_instance(entity, Part::Model, instance);
    }
}

impl Component for Model {
    fn validate(&self) -> Result<()> {
        normalise_path(&self.source).map(drop).map_err(|error| error.within("source"))
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        self.show(world, entity);
        world.remake_collider(entity);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.scene.set_instance(entity, Part::Model, None);
        world.remake_collider(entity);
    }

    fn changed(&self, world: &mut World, entity: Entity, before: &Self) {
        self.show(world, entity);
        if self.source != before.source {
            world.remake_collider(entity);
        }
    }
}

/// Draws a simple solid that needs no file, centred on the entity.
#[derive(Reflect, Clone, Debug)]
pub struct Shape {
    /// Its form.
    pub kind: ShapeKind,
    /// Its full extent, before the entity's scale.
    #[field(default = Vec3::ONE, above = 0.0, unit = "m")]
    pub size: Vec3,
    /// Its colour.
    #[field(default = Colour::rgb(0.8, 0.8, 0.8))]
    pub colour: Colour,
    /// How strongly it shines in its own colour. This lights nothing else.
    #[field(min = 0.0, max = 1000.0)]
    pub glow: f32,
    /// For stairs, how many steps they have.
    #[field(default = 5, min = 1.0, max = 256.0)]
    pub steps: u32,
    /// False hides it, and leaves the rest of the entity working.
    #[field(default = true)]
    pub visible: bool,
    /// Whether it blocks the sun.
    #[field(default = true)]
    pub casts_shadow: bool,
}

impl Shape {
    pub(crate) fn model(&self, assets: &Assets) -> ModelId {
        assets.shape(self.kind, self.steps)
    }

    fn show(&self, world: &mut World, entity: Entity) {
        let Self { size: scale, colour, glow, casts_shadow, .. } = *self;
        let instance =
            Instance { model: self.model(&world.assets), scale, tint: colour.to_linear(), glow, casts_shadow };
        world.track(entity);
        world.scene.set_instance(entity, Part::Shape, self.visible.then_some(instance));
    }
}

impl Component for Shape {
    fn activate(&self, world: &mut World, entity: Entity) {
        self.show(world, entity);
        world.remake_collider(entity);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.scene.set_instance(entity, Part::Shape, None);
        world.remake_collider(entity);
    }

    fn changed(&self, world: &mut World, entity: Entity, before: &Self) {
        self.show(world, entity);
        if (self.kind, self.size, self.steps) != (before.kind, before.size, before.steps) {
            world.remake_collider(entity);
        }
    }
}
