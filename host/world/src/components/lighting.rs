//! Puts cameras and lights into the scene, which declares them.

use super::Component;
use crate::{World, looks};
use moonseed_base::{Entity, Result};
pub use moonseed_scene::{Camera, Fog, PointLight, Sky, SpotLight, Sun};

/// For the components that the scene keeps in the order of their entities' ages, just as they are.
macro_rules! keep_by_age {
    ($($component:ident in $list:ident),*) => {$(
        impl Component for $component {
            fn activate(&self, world: &mut World, entity: Entity) {
                world.track(entity);
                world.scene.$list.insert(world.serial(entity), entity, self.clone());
            }

            fn deactivate(world: &mut World, entity: Entity) {
                world.scene.$list.remove(world.serial(entity));
            }
        }
    )*};
}
pub(super) use keep_by_age;

keep_by_age!(Camera in cameras, Sun in suns, Fog in fogs);

macro_rules! keep_lights {
    ($($component:ident in $list:ident),*) => {$(
        impl Component for $component {
            fn activate(&self, world: &mut World, entity: Entity) {
                world.track(entity);
                world.scene.$list.insert(entity, (self.clone(), self.colour.to_linear()));
            }

            fn deactivate(world: &mut World, entity: Entity) {
                world.scene.$list.remove(entity);
            }
        }
    )*};
}

keep_lights!(PointLight in point_lights, SpotLight in spot_lights);

impl Component for Sky {
    fn validate(&self) -> Result<()> {
        looks::check_path("image", self.image.as_deref().unwrap_or_default())
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        let image = world.load_named(self.image.as_deref().unwrap_or_default());
        world.scene.skies.insert(world.serial(entity), entity, (self.clone(), image));
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.scene.skies.remove(world.serial(entity));
    }
}
