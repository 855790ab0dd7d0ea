use crate::{Host, host::Phase};
use glam::{Quat, Vec2, Vec3, vec2};
use moonseed_base::{Entity, Result, api, fail};
use moonseed_world::World;

fn viewport(world: &World) -> Vec2 {
    Vec2::from_array(world.input.frame().viewport.map(|side| side.max(1) as f32))
}

fn drawn_world(host: &mut Host) -> Result<&mut World> {
    if host.phase != Phase::Drawing {
        fail!("only a `frame` callback may call this, since the simulation must not depend on drawing");
    }
    Ok(&mut host.world)
}

/// Goes between the world and the screen, whose pixels count from its top left corner.
#[api(module = "engine.camera")]
impl CameraModule {
    /// The entity through whose `Camera` the game is seen.
    fn current(world: &World) -> Option<Entity> {
        world.scene.camera().map(|(entity, _)| entity)
    }

    /// The picture's width and height in pixels.
    fn screen_size(world: &World) -> (f32, f32) {
        viewport(world).into()
    }

    /// The origin and unit direction of the ray through a pixel, ready for `physics.raycast`.
    fn screen_to_ray(world: &World, x: f32, y: f32) -> (Vec3, Vec3) {
        let view = world.view();
        (view.position, view.direction_through(vec2(x, y) / viewport(world)))
    }

    /// A point's pixel as x and y, with its distance in front of the camera as z; nil for a point behind the camera.
    fn world_to_screen(world: &World, point: Vec3) -> Option<Vec3> {
        world.view().project(point).map(|projected| projected * viewport(world).extend(1.0))
    }

    /// In a `frame` callback: draws this one frame from here, wherever the camera's entity is.
    fn draw_from(host: &mut Host, position: Vec3, rotation: Quat) -> Result<()> {
        drawn_world(host)?.scene.camera_override = Some((position, rotation));
        Ok(())
    }

    /// In a `frame` callback: where in the world an entity is drawn, between its places at the last two ticks.
    fn drawn_position(host: &mut Host, entity: Entity) -> Result<Vec3> {
        let world = drawn_world(host)?;
        Ok(world.drawn_transform(world.check(entity)?).translation)
    }
}
