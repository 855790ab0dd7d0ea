//! Finds what each view sees, and turns that into indirect draws.

use super::Context;
use crate::layout::GROUP_SIZE;
use moonseed_gpu::Commands;

pub(crate) fn run(commands: &mut Commands, context: &Context) {
    let (frame, constants) = (context.frame, context.constants());
    let groups = |count: u32| [count.div_ceil(GROUP_SIZE), 1 + frame.cascade_count];
    commands.zero_buffer(context.scene.batches.counts.buffer());
    commands.barrier();
    commands.dispatch(&context.pipelines.cull, &constants, groups(frame.instance_count));
    commands.barrier();
    commands.dispatch(&context.pipelines.make_draws, &constants, groups(frame.batch_count));
    commands.end_pass("cull");
}
