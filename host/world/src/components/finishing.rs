//! Puts post-processing, screen effects and outlines into the scene, which declares them.

use super::{Component, Stored, lighting::keep_by_age};
use crate::{World, looks};
use moonseed_assets::{MaterialDescription, Wrap};
use moonseed_base::{Entity, Result};
pub use moonseed_scene::{Outline, PostProcess, ScreenEffect};
use std::rc::Rc;

keep_by_age!(PostProcess in post_processes);

impl Component for ScreenEffect {
    fn validate(&self) -> Result<()> {
        looks::check_path("shader", &self.shader)?;
        self.parameters.texture_names().try_for_each(|(field, name)| looks::check_foreign(field, Some(name)))
    }

    /// Its shader and its parameters reach the GPU as those of a material do.
    fn activate(&self, world: &mut World, entity: Entity) {
        let (shader, parameters) = (Some(self.shader.clone()), self.parameters.clone());
        world.made.note_user(entity, Self::KIND, parameters.texture_names().map(|(_, name)| name));
        let description = MaterialDescription { shader, parameters, wrap: Wrap::Repeat, ..Default::default() };
        let material = world.live_material(description).ok().map(Rc::new);
        world.scene.screen_effects.insert(world.serial(entity), entity, (self.clone(), material));
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.made.note_user(entity, Self::KIND, []);
        world.scene.screen_effects.remove(world.serial(entity));
    }
}

impl Component for Outline {
    fn activate(&self, world: &mut World, entity: Entity) {
        world.scene.set_outline(entity, Some(self.clone()));
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.scene.set_outline(entity, None);
    }
}
