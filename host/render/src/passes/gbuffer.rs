//! Draws the opaque surfaces that the camera sees, unlit.

use super::{Context, cull, meshes};
use crate::{pipelines::MeshPass, targets::Targets};
use anyhow::Result;
use glam::uvec2;
use moonseed_gpu::{Attachment, Commands};

fn attachments(targets: &Targets, clears: bool) -> [Attachment<'_>; 4] {
    [&targets.albedo, &targets.surface, &targets.emission, &targets.depth].map(|image| Attachment { image, clears })
}

/// Returns the number of draw calls.
pub(crate) fn run(commands: &mut Commands, context: &Context) -> Result<u32> {
    let draw = |commands: &mut Commands, view, clears| {
        let targets = attachments(context.targets, clears);
        let calls =
            commands.render(&targets, |commands| meshes::draw(commands, context, MeshPass::Gbuffer, view, false));
        commands.end_pass("gbuffer");
        calls
    };
    let mut calls = draw(commands, 0, true)?;
    for view in context.views.late.clone() {
        cull::late(commands, context)?;
        calls += draw(commands, view, false)?;
    }
    Ok(calls)
}

/// Draws each of a bake's views into its cell.
pub(crate) fn run_for_probes(commands: &mut Commands, context: &Context) -> Result<()> {
    let side = context.frame.cell_size;
    commands.render(&attachments(context.targets, true), |commands| {
        context.views.eyes.clone().try_for_each(|view| {
            commands.set_viewport((uvec2(view % 6, view / 6) * side).into(), side.into());
            meshes::draw(commands, context, MeshPass::Gbuffer, view, true).map(drop)
        })
    })?;
    commands.end_pass("gbuffer");
    Ok(())
}
