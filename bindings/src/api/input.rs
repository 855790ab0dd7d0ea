use moonseed_base::{Result, api};
use moonseed_world::World;

/// The actions and axes that `input` in `scripts/conf.lua` names. They are sampled once for each tick, and a press
/// shorter than a tick still counts.
#[api(module = "engine.input")]
impl InputModule {
    /// Whether an action is held in this tick.
    fn is_down(world: &World, action: String) -> Result<bool> {
        world.input.is_down(&action)
    }

    /// Whether an action began in this tick.
    fn was_pressed(world: &World, action: String) -> Result<bool> {
        world.input.was_pressed(&action)
    }

    /// Whether an action ended in this tick.
    fn was_released(world: &World, action: String) -> Result<bool> {
        world.input.was_released(&action)
    }

    /// An axis's value in this tick: -1, 0 or 1 from its keys, plus the mouse's movement if that drives it.
    fn axis(world: &World, axis: String) -> Result<f32> {
        world.input.axis(&axis)
    }

    /// The mouse pointer's x and y, in pixels from the picture's top left corner.
    fn pointer(world: &World) -> (f32, f32) {
        world.input.frame().pointer.into()
    }

    /// Holds an action down from the next tick on, as the player might. For specs, demos and bots.
    fn hold(world: &mut World, action: String) -> Result<()> {
        world.input.inject_action(action, true)
    }

    /// Ends a `hold`.
    fn release(world: &mut World, action: String) -> Result<()> {
        world.input.inject_action(action, false)
    }

    /// Holds an action down for the next tick alone.
    fn press(world: &mut World, action: String) -> Result<()> {
        world.input.inject_press(action)
    }

    /// Gives an axis a value from the next tick on. Zero hands it back to the player.
    fn set_axis(world: &mut World, axis: String, value: f32) -> Result<()> {
        world.input.inject_axis(axis, value)
    }
}
