//! Draws the depths that the sun's cascades and the nearest lights see.

use super::{Context, meshes};
use crate::pipelines::MeshPass;
use anyhow::Result;
use glam::uvec2;
use moonseed_gpu::{Attachment, Commands};

pub(crate) fn run(commands: &mut Commands, context: &Context) -> Result<()> {
    let kinds = [
        (&context.sun_shadows, &context.views.cascades, MeshPass::SunShadow, 2),
        (&context.light_shadows, &context.views.faces, MeshPass::LightShadow, 6),
    ];
    for (image, views, pass, columns) in kinds {
        let Some(image) = image else { continue };
        let side = image.size()[0] / columns;
        commands.render(&[Attachment { image, clears: true }], |commands| {
            (0..).zip(views.clone()).try_for_each(|(cell, view): (u32, _)| {
                commands.set_viewport((uvec2(cell % columns, cell / columns) * side).into(), [side; 2]);
                meshes::draw(commands, context, pass, view, false).map(drop)
            })
        })?;
    }
    commands.end_pass("shadows");
    Ok(())
}
