//! Lights the G-buffer by the sun, the sky and the point lights, and draws the sky behind it.

use super::Context;
use crate::layout::Pass;
use moonseed_gpu::Commands;

pub(crate) fn run(commands: &mut Commands, context: &Context) {
    let constants = Pass { target: context.targets.light.storage_index(), ..context.constants() };
    commands.dispatch(&context.pipelines.lighting, &constants, context.tiles());
    commands.end_pass("lighting");
}
