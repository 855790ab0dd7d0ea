//! Puts baked light into the scene. Volumes and reflection probes matter to a bake alone.

use super::Component;
use crate::World;
use moonseed_assets::AssetKind;
use moonseed_base::{Entity, Error, Result};
pub use moonseed_scene::{BakedLight, ProbeVolume, ReflectionProbe};

impl Component for ProbeVolume {}

impl Component for ReflectionProbe {}

impl Component for BakedLight {
    fn validate(&self) -> Result<()> {
        // A bake writes there, and must not write over anything else.
        let is_asset = moonseed_base::normalise_path(&self.source).is_ok_and(|path| path.starts_with("assets/"));
        if !(self.source.is_empty() || is_asset && AssetKind::of(&self.source) == Some(AssetKind::Probes)) {
            return Err(
                Error::new(format!("must end in .probes and lie in assets/, got '{}'", self.source)).within("source")
            );
        }
        Ok(())
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        world.track(entity);
        world.scene.baked_lights.insert(world.serial(entity), entity, (self.clone(), world.load_named(&self.source)));
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.scene.baked_lights.remove(world.serial(entity));
    }
}
