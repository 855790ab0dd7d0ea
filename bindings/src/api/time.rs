use crate::{Host, binding::HostPart};
use moonseed_base::{Result, api, fail};
use moonseed_world::World;

/// The simulation's clock.
#[api(module = "engine.time")]
impl TimeModule {
    /// The seconds that have been simulated, the running tick included. It stands while the game is paused.
    fn now(world: &World) -> f64 {
        world.seconds()
    }

    /// The ticks that have been simulated, the running one included. It stands while the game is paused.
    fn ticks(world: &World) -> f64 {
        world.ticks() as f64
    }

    /// The length of a tick in seconds, which is the `dt` of every update.
    fn tick_length(world: &World) -> f64 {
        1.0 / f64::from(world.settings().tick_rate)
    }

    /// Stops or restarts physics, timers, tasks, tweens and updates, from the next tick on. Behaviours that are
    /// defined with `runs_while_paused` go on, with what they own, and still get input.
    fn set_paused(host: &mut Host, is_paused: bool) -> Result<()> {
        World::write(host)?;
        host.is_paused = is_paused;
        Ok(())
    }

    /// Whether the game is paused.
    fn is_paused(host: &Host) -> bool {
        host.is_paused
    }

    /// Slows the game down or speeds it up, by a factor from 0.01 to 100. Ticks come less or more often and keep
    /// their `dt`, so the game plays out the same at any speed.
    fn set_scale(host: &mut Host, scale: f64) -> Result<()> {
        World::write(host)?;
        if !(0.01..=100.0).contains(&scale) {
            fail!("argument 'scale': must be from 0.01 to 100, got {scale}; time.set_paused stops the game");
        }
        host.time_scale = scale;
        Ok(())
    }

    /// The factor that `set_scale` was last given; at first 1.
    fn scale(host: &Host) -> f64 {
        host.time_scale
    }
}
