//! The components that are drawn.

use super::{Component, Stored};
use crate::{World, looks};
use glam::{Quat, Vec3};
use moonseed_assets::{Assets, Parameters, Restyle, ShapeKind};
use moonseed_base::{Colour, Entity, Error, Reflect, Result};
use moonseed_scene::{Instance, Look, Part};
use std::{collections::BTreeMap, rc::Rc};

/// Draws a model. One that is missing or damaged is reported once and drawn as a chequered cube.
#[derive(Reflect, Clone, Debug)]
pub struct Model {
    /// The path of a model, like `assets/models/crate.glb`, or a mesh or voxel model that a script has made.
    #[field(asset = "model")]
    pub source: String,
    /// Multiplies the model's own colours.
    #[field(default = Colour::WHITE)]
    pub tint: Colour,
    /// How strongly it shines in its own colours. This lights other things only through baked light.
    #[field(min = 0.0, max = 1000.0)]
    pub glow: f32,
    /// False hides it, and leaves the rest of the entity working.
    #[field(default = true)]
    pub visible: bool,
    /// Whether it blocks light.
    #[field(default = true)]
    pub casts_shadow: bool,
    /// Takes the place of all its materials: the name of one of them, the path of a `.material` file or of a texture,
    /// another model's as in `assets/rock.glb#Stone`, or a material, a texture or the palette of voxels that a script has made,
    /// or a camera's target, as in `camera:mirror`.
    #[field(asset = "material texture")]
    pub material: Option<String>,
    /// Likewise for single ones, by their names. It counts before `material`. Reading gives a copy; `set_material` changes one.
    #[field(asset = "material texture")]
    pub materials: BTreeMap<String, String>,
    /// Hides, moves and repaints its parts, by their names. Reading gives a copy; `set_part` changes one.
    pub parts: BTreeMap<String, ModelPart>,
    /// This entity's own numbers and vectors for the shaders of its materials. Reading gives a copy; `set_parameter` changes one.
    pub parameters: Parameters,
    /// Whether a bake sees it. It never sees what a body or a character moves.
    #[field(default = true)]
    pub in_probes: bool,
    /// Whether decals are laid on it.
    #[field(default = true)]
    pub takes_decals: bool,
}

/// A change to a named part of a model, and to the parts below it. All of it is along the model's own axes.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct ModelPart {
    /// False hides it, and takes it out of a collider that follows the model.
    #[field(default = true)]
    pub visible: bool,
    /// Moves it from where the file has it.
    #[field(unit = "m")]
    pub offset: Vec3,
    /// Turns it about its pivot.
    pub rotation: Quat,
    /// Scales it about its pivot.
    #[field(default = Vec3::ONE)]
    pub scale: Vec3,
    /// Takes the place of its materials, as `Model.material` does.
    #[field(asset = "material texture")]
    pub material: Option<String>,
}

impl Model {
    pub(crate) fn show(&self, world: &mut World, entity: Entity) {
        let Self { tint, glow, casts_shadow, in_probes, takes_decals, .. } = *self;
        let instance = |look| Instance {
            tint: tint.to_linear(),
            glow,
            casts_shadow,
            in_probes,
            takes_decals,
            ..Instance::of(look)
        };
        let instance = world.looks.get(entity).cloned().filter(|_| self.visible).map(instance);
        world.track(entity);
        world.scene.set_instance(entity, Part::Model, instance);
    }

    /// The parts that are hidden or moved.
    fn reshaped_parts(&self) -> impl Iterator<Item = (&String, ModelPart)> {
        let parts = self.parts.iter().map(|(name, part)| (name, ModelPart { material: None, ..*part }));
        parts.filter(|(_, part)| *part != ModelPart::default())
    }

    /// All that it names as a material.
    pub fn named_materials(&self) -> impl Iterator<Item = &String> {
        let of_parts = self.parts.values().filter_map(|part| part.material.as_ref());
        self.material.iter().chain(self.materials.values()).chain(of_parts).filter(|name| !name.is_empty())
    }
}

impl Component for Model {
    fn validate(&self) -> Result<()> {
        looks::check_source(&self.source).map_err(|error| error.within("source"))?;
        if let Some((name, _)) = self.parameters.texture_names().next() {
            return Err(Error::new("only a material can give a shader a texture").within_path(&["parameters", name]));
        }
        self.named_materials().try_for_each(|name| looks::check_material(name))
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        world.dress(entity, Some(self));
        self.show(world, entity);
        world.remake_collider(entity);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.dress(entity, None);
        world.scene.set_instance(entity, Part::Model, None);
        world.remake_collider(entity);
    }

    fn changed(&self, world: &mut World, entity: Entity, before: &Self) {
        let is_reshaped = self.source != before.source || !self.reshaped_parts().eq(before.reshaped_parts());
        if is_reshaped
            || self.parameters != before.parameters
            || (&self.material, &self.materials, &self.parts) != (&before.material, &before.materials, &before.parts)
        {
            world.dress(entity, Some(self));
        }
        self.show(world, entity);
        if is_reshaped {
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
    /// How strongly it shines in its own colour. This lights other things only through baked light.
    #[field(min = 0.0, max = 1000.0)]
    pub glow: f32,
    /// For stairs, how many steps they have.
    #[field(default = 5, min = 1.0, max = 256.0)]
    pub steps: u32,
    /// False hides it, and leaves the rest of the entity working.
    #[field(default = true)]
    pub visible: bool,
    /// Whether it blocks light.
    #[field(default = true)]
    pub casts_shadow: bool,
    /// A material or a texture, as `Model.material` takes one. `colour` multiplies it.
    #[field(asset = "material texture")]
    pub material: Option<String>,
    /// Whether a bake sees it. It never sees what a body or a character moves.
    #[field(default = true)]
    pub in_probes: bool,
    /// Whether decals are laid on it.
    #[field(default = true)]
    pub takes_decals: bool,
}

impl Shape {
    pub(crate) fn look(&self, assets: &Assets) -> Look {
        Look { model: assets.shape(self.kind, self.steps), restyle: None }
    }

    fn show(&self, world: &mut World, entity: Entity) {
        let Self { size: scale, colour, glow, casts_shadow, in_probes, takes_decals, .. } = *self;
        let material = world.use_material(entity, Self::KIND, self.material.as_deref());
        let look = Look { restyle: material.map(|it| Rc::new(Restyle::all_in(it))), ..self.look(&world.assets) };
        let tint = colour.to_linear();
        let instance = Instance { scale, tint, glow, casts_shadow, in_probes, takes_decals, ..Instance::of(look) };
        world.track(entity);
        world.scene.set_instance(entity, Part::Shape, self.visible.then_some(instance));
    }
}

impl Component for Shape {
    fn validate(&self) -> Result<()> {
        looks::check_foreign("material", self.material.as_deref())
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        self.show(world, entity);
        world.remake_collider(entity);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.use_material(entity, Self::KIND, None);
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
