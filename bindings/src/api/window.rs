use super::model::Changes;
use crate::{Host, WindowConfig};
use moonseed_base::{Result, api};

/// The game's window. Without one, as in a spec, the settings are only kept. Saved games and rewinds leave them alone.
#[api(module = "engine.window")]
impl WindowModule {
    /// Changes the given settings from the next frame on, and leaves the others. They start as `window` in
    /// `scripts/conf.lua` has them.
    fn configure(host: &mut Host, changes: Changes<WindowConfig>) -> Result<()> {
        changes.laid_over(host.window.clone()).map(|changed| host.window = changed)
    }

    /// A copy of the settings, as they were asked for.
    fn settings(host: &Host) -> WindowConfig {
        host.window.clone()
    }
}
