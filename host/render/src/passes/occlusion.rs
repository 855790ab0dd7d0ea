//! Finds at half size how much soft light the surfaces keep from one another, and blurs that.

use super::Context;
use crate::targets::LIGHT_FORMAT;
use anyhow::Result;
use moonseed_gpu::Commands;

pub(crate) fn run(commands: &mut Commands, context: &Context) -> Result<()> {
    let Some(blurred) = &context.occlusion else { return Ok(()) };
    let raw = context.targets.spares.get(commands, ("occlusion", 1), blurred.size().into(), LIGHT_FORMAT)?;
    context.compute(commands, "occlusion.comp", &context.between(&context.targets.depth, &raw))?;
    context.compute(commands, "occlusion_blur.comp", &context.between(&raw, blurred))?;
    commands.end_pass("occlusion");
    Ok(())
}
