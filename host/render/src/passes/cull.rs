//! Finds what each view sees, and turns that into indirect draws.

use super::Context;
use crate::{
    layout::{GROUP_SIZE, Pass},
    targets::pyramid_sizes,
};
use anyhow::Result;
use moonseed_gpu::Commands;
use std::ops::Range;

fn cull(commands: &mut Commands, context: &Context, views: Range<u32>) -> Result<()> {
    let (frame, constants) = (&context.frame, Pass { index: views.start, ..context.constants });
    let groups = |count: u32| [count.div_ceil(GROUP_SIZE), views.len() as u32];
    context.compute_groups(commands, "cull.comp", &constants, groups(frame.instance_count))?;
    context.compute_groups(commands, "make_draws.comp", &constants, groups(frame.level_count))?;
    commands.end_pass("cull");
    Ok(())
}

/// For every view but the camera's late one.
pub(crate) fn early(commands: &mut Commands, context: &Context) -> Result<()> {
    commands.zero_buffer(context.scratch.counts.buffer());
    commands.barrier();
    cull(commands, context, 0..(context.views.all.len() - context.views.late.len()) as u32)
}

/// For that one, against the depths that the early one has drawn.
pub(crate) fn late(commands: &mut Commands, context: &Context) -> Result<()> {
    make_pyramid(commands, context, usize::MAX)?;
    cull(commands, context, context.views.late.clone())
}

pub(crate) fn make_pyramid(commands: &mut Commands, context: &Context, levels: usize) -> Result<()> {
    let mut sizes = (0..).zip(pyramid_sizes(context.frame.size)).take(levels);
    sizes.try_for_each(|(option, size)| {
        context.compute(commands, "pyramid.comp", &Pass { option, size, ..context.constants })
    })
}
