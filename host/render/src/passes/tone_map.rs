//! Turns light into the colours of the screen.

use super::Context;
use crate::layout::Pass;
use moonseed_gpu::Commands;

pub(crate) fn run(commands: &mut Commands, context: &Context) {
    let (source, target) = (context.targets.light.texture_index(), context.targets.picture.storage_index());
    commands.dispatch(&context.pipelines.tone_map, &Pass { source, target, ..context.constants() }, context.tiles());
    commands.end_pass("tone_map");
}
