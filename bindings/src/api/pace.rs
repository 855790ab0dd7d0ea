use crate::{Host, stretch};
use moonseed_base::{Reflect, Result, Value, api};

/// When ticks run. It is the developer's and no part of the simulation, which cannot tell.
#[derive(Reflect, Clone)]
pub struct Pace {
    /// No tick runs but those of `steps`.
    pub is_held: bool,
    /// Ticks that are to run at once.
    pub steps: u32,
    /// Multiplies the game's own time scale.
    #[field(default = 1.0, min = 0.01, max = 100.0)]
    pub speed: f64,
}

/// The host's half of the timeline.
#[api(module = "engine.internal.pace")]
impl PaceModule {
    /// A copy of it.
    fn get(host: &Host) -> Pace {
        host.pace.clone()
    }

    /// Replaces it.
    fn set(host: &mut Host, new: Pace) {
        host.pace = new;
    }

    /// Raises unless a test of this name can be written.
    fn check_test_name(host: &Host, name: String) -> Result<()> {
        stretch::places(host, &name).map(drop)
    }

    /// Writes the game as it is as a recording and a spec, with the input from a position on, or with none the loop's.
    /// Returns the spec's path, and how many ticks it plays.
    fn write_test(host: &Host, name: String, scripts: Value, from: Option<f64>) -> Result<(String, f64)> {
        let ticks = host.past.input.as_ref().map(|it| it.since(from.map(|from| from as usize))).unwrap_or_default();
        stretch::write_test(host, &name, scripts, &ticks).map(|path| (path, ticks.len() as f64))
    }
}
