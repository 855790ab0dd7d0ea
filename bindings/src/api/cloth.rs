use crate::{Host, binding::Of, host::Phase};
use glam::Vec3;
use moonseed_base::{Result, api, fail};
use moonseed_world::{
    World,
    components::{Cloth, Foliage},
};

/// Saved games do not keep cloth, and it stops far from the camera. So no game may come to depend on it.
fn check_may_look(host: &Host) -> Result<()> {
    if host.phase != Phase::Drawing && !host.tooling.is_granted() {
        fail!("cloth and plants are no part of the simulation, so only a `frame` or a spec may ask about them");
    }
    Ok(())
}

/// The methods of a `Cloth`.
#[api(class = "Cloth")]
impl ClothClass {
    /// Has it start again from where the model has it, as after a cut. A teleport needs none: the cloth goes along.
    fn reset(world: &mut World, cloth: Of<Cloth>) {
        world.reset_cloth(cloth.0);
    }

    /// Where its particles were in world space at the end of the last tick, always in the same order. It is for `frame`
    /// and for specs alone.
    fn particles(host: &mut Host, cloth: Of<Cloth>) -> Result<Vec<Vec3>> {
        check_may_look(host).and_then(|()| host.world.cloth_particles(cloth.0))
    }
}

/// The methods of a `Foliage`.
#[api(class = "Foliage")]
impl FoliageClass {
    /// How many metres its most bent point is from its rest; nil while it stands undisturbed. It is for `frame` and for specs alone.
    fn bend(host: &Host, foliage: Of<Foliage>) -> Result<Option<f32>> {
        check_may_look(host).map(|()| host.world.plant_bend(foliage.0))
    }
}
