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

    /// Writes the game as it is, and the input that is still to be played, as a recording and a spec. Returns the spec's path.
    fn write_test(host: &Host, name: String, scripts: Value) -> Result<String> {
        stretch::write_test(host, &name, scripts)
    }
}
