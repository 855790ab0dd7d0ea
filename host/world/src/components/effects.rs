//! Puts particles, trails, flares and decals into the scene, which declares them.

use super::{Component, Stored};
use crate::{World, looks};
use moonseed_base::{Entity, Result};
use moonseed_scene::Wake;
pub use moonseed_scene::{Decal, Flare, Particles, Trail};

impl World {
    fn new_wake(&mut self, entity: Entity) -> Wake {
        self.track(entity);
        Wake::new(self.scene.clock(), self.serial(entity))
    }
}

impl Component for Particles {
    fn validate(&self) -> Result<()> {
        looks::check_path("source", &self.source)
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        let wake = world.scene.particles.remove(entity).map_or_else(|| world.new_wake(entity), |(.., wake)| wake);
        world.component_mut::<Self>(entity).into_iter().for_each(|it| it.started_at = wake.started);
        world.scene.particles.insert(entity, (self.clone(), world.load_named(&self.source), wake));
    }

    fn restored(&self, world: &mut World, entity: Entity) {
        world.scene.particles.get_mut(entity).into_iter().for_each(|(.., wake)| wake.started = self.started_at);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.scene.particles.remove(entity);
    }

    fn changed(&self, world: &mut World, entity: Entity, before: &Self) {
        if self.source != before.source {
            Self::deactivate(world, entity);
        }
        self.activate(world, entity);
    }
}

impl Component for Trail {
    fn validate(&self) -> Result<()> {
        looks::check_foreign("texture", self.texture.as_deref())
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        let wake = world.scene.trails.remove(entity).map_or_else(|| world.new_wake(entity), |(_, wake)| wake);
        let texture = world.use_material(entity, Self::KIND, self.texture.as_deref());
        world.scene.trails.insert(entity, ((self.clone(), texture), wake));
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.use_material(entity, Self::KIND, None);
        world.scene.trails.remove(entity);
    }

    fn changed(&self, world: &mut World, entity: Entity, _before: &Self) {
        self.activate(world, entity);
    }
}

macro_rules! keep_dressed {
    ($($component:ident in $list:ident, $field:literal = $name:expr;)*) => {$(
        impl Component for $component {
            fn validate(&self) -> Result<()> {
                let name: fn(&Self) -> Option<&str> = $name;
                looks::check_foreign($field, name(self))
            }

            fn activate(&self, world: &mut World, entity: Entity) {
                let name: fn(&Self) -> Option<&str> = $name;
                let material = world.use_material(entity, Self::KIND, name(self));
                world.track(entity);
                world.scene.$list.insert(world.serial(entity), entity, (self.clone(), material));
            }

            fn deactivate(world: &mut World, entity: Entity) {
                world.use_material(entity, Self::KIND, None);
                world.scene.$list.remove(world.serial(entity));
            }
        }
    )*};
}

keep_dressed! {
    Flare in flares, "texture" = |flare| flare.texture.as_deref();
    Decal in decals, "material" = |decal| Some(&decal.material);
}
