//! Puts baked light into the scene. Volumes and reflection probes matter to a bake alone.

use super::Component;
use crate::{World, looks};
use moonseed_assets::AssetKind;
use moonseed_base::{Entity, Error, Result};
pub use moonseed_scene::{BakedLight, ProbeVolume, ReflectionProbe};

impl Component for ProbeVolume {}

impl Component for ReflectionProbe {}

impl Component for BakedLight {
    fn validate(&self) -> Result<()> {
        // A bake writes there, and must not write over anything else.
        if !self.source.is_empty() && AssetKind::of(&self.source) != Some(AssetKind::Probes) {
            return Err(Error::new(format!("must end in .probes, got '{}'", self.source)).within("source"));
        }
        looks::check_path("source", &self.source)
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        world.track(entity);
        world.scene.baked_lights.insert(world.serial(entity), entity, (self.clone(), world.load_named(&self.source)));
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.scene.baked_lights.remove(world.serial(entity));
    }
}
