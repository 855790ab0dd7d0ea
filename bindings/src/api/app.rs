use crate::Host;
use moonseed_base::{Result, api, fail};

/// The running program.
#[api(module = "engine.app")]
impl AppModule {
    /// Ends the program after this tick, with an exit status from 0, the default, to 255. A spec goes on.
    fn quit(host: &mut Host, code: Option<u32>) -> Result<()> {
        let Ok(code) = u8::try_from(code.unwrap_or(0)) else { fail!("argument 'code': an exit status is at most 255") };
        host.exit_code.get_or_insert(code);
        Ok(())
    }

    /// Moonseed's version, like `1.2.3`.
    fn engine_version() -> String {
        env!("CARGO_PKG_VERSION").to_owned()
    }
}
