//! Draws what culling found for one view.

use super::Context;
use crate::{
    layout::{self, Pass, TALLY_COUNT},
    pipelines::{MeshPass, Program, Shading, Surface},
};
use anyhow::Result;
use ash::vk::CullModeFlags;
use moonseed_gpu::Commands;

pub(super) fn bind_geometry(commands: &mut Commands, context: &Context) {
    let residency = context.stage.residency;
    commands.bind_geometry(residency.vertices.array.buffer(), residency.indices.array.buffer());
}

/// A probe also draws the backs of faces. Returns the number of draw calls.
pub(super) fn draw(
    commands: &mut Commands,
    context: &Context,
    pass: MeshPass,
    view: u32,
    draws_backs: bool,
) -> Result<u32> {
    let (frame, scratch, mut calls) = (&context.frame, context.scratch, 0);
    let constants = Pass { clip_from_world: context.views.all[view as usize].clip_from_world, ..context.constants };
    bind_geometry(commands, context);
    for (index, (bucket, stretch)) in (0..).zip(&context.stage.scene.batches.buckets) {
        let shading = match bucket.shading.surface {
            Surface::Blended if pass == MeshPass::Gbuffer => continue,
            Surface::Plain if pass != MeshPass::Gbuffer => {
                Shading { surface: Surface::Detailed, ..bucket.shading.clone() }
            }
            _ => bucket.shading.clone(),
        };
        commands.bind(&*context.stage.pipelines.get(&Program::Mesh(pass, shading))?, &constants);
        commands.set_culling(if draws_backs { CullModeFlags::NONE } else { bucket.culling });
        let first_draw = u64::from(view) * u64::from(frame.level_count) + u64::from(stretch.start);
        let count =
            u64::from(view) * u64::from(frame.bucket_count + frame.level_count) + u64::from(TALLY_COUNT + index);
        let draws = (scratch.draws.buffer(), first_draw * size_of::<layout::Draw>() as u64);
        commands.draw_indirect(draws, (scratch.counts.buffer(), count * 4), stretch.len() as u32);
        calls += 1;
    }
    Ok(calls)
}
