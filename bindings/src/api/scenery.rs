use crate::binding::Of;
use glam::Vec3;
use moonseed_assets::{Parameter, Parameters};
use moonseed_base::{Entity, Reflect, Result, api, fail};
use moonseed_world::{
    World,
    components::{Kind, Particles, ScreenEffect, Stored, Terrain},
};

const MAX_BURST: u32 = 100_000;

/// Changes one entry of a component's `parameters`.
pub(super) fn change_parameter(
    world: &mut World,
    (entity, kind): (Entity, Kind),
    name: String,
    value: Option<Parameter>,
) -> Result<()> {
    let field = kind.info().field_index("parameters")?;
    let mut all = Parameters::from_value(&world.field(entity, kind, field))?;
    all.0.remove(&name);
    all.0.extend(value.map(|value| (name, value)));
    world.set_field(entity, kind, field, &all.to_value())
}

/// The methods of a `ScreenEffect`.
#[api(class = "ScreenEffect")]
impl ScreenEffectClass {
    /// Changes one entry of `parameters`. With nil, the shader's own default counts again.
    fn set_parameter(
        world: &mut World,
        effect: Of<ScreenEffect>,
        name: String,
        value: Option<Parameter>,
    ) -> Result<()> {
        change_parameter(world, (effect.0, ScreenEffect::KIND), name, value)
    }
}

/// The methods of a `Particles`.
#[api(class = "Particles")]
impl ParticlesClass {
    /// Has each emitter give off so many now, or by default as many as its bursts have. It works while not `emitting` too.
    fn burst(world: &mut World, particles: Of<Particles>, count: Option<u32>) -> Result<()> {
        if count.is_some_and(|count| count > MAX_BURST) {
            fail!("argument 'count': must be at most {MAX_BURST}");
        }
        let now = world.scene.clock();
        world.scene.particles.get_mut(particles.0).into_iter().for_each(|(.., wake)| wake.add_burst(now, count));
        Ok(())
    }
}

/// The methods of a `Terrain`.
#[api(class = "Terrain")]
impl TerrainClass {
    /// The point of the ground over or under a point of the world; nil beyond its edges, and while its entity is not active.
    fn ground_at(world: &World, terrain: Of<Terrain>, point: Vec3) -> Option<Vec3> {
        world.terrain_point(terrain.0, point)
    }
}
