//! Puts cameras and lights into the scene, which declares them.

use super::Component;
use crate::World;
use moonseed_base::Entity;
pub use moonseed_scene::{Camera, PointLight, Sky, Sun};

/// For the components of which the scene uses one at a time.
macro_rules! keep_latest {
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

keep_latest!(Camera in cameras, Sun in suns, Sky in skies);

impl Component for PointLight {
    fn activate(&self, world: &mut World, entity: Entity) {
        world.track(entity);
        world.scene.point_lights.insert(entity, self.clone());
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.scene.point_lights.remove(entity);
    }
}
