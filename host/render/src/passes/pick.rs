//! Draws, for each pixel that is asked about, a picture of just that pixel with its entity in it.

use super::{Context, meshes};
use crate::{
    pipelines::MeshPass,
    targets::{DEPTH_FORMAT, PICK_FORMAT},
};
use anyhow::Result;
use glam::{Mat4, UVec2, Vec2, uvec2};
use moonseed_gpu::{Attachment, Buffer, Commands};
use moonseed_scene::Drawing;

/// Makes one pixel of a picture fill clip space.
pub(crate) fn crop(pixel: Vec2, size: UVec2) -> Mat4 {
    let middle = (pixel.floor() + 0.5) / size.as_vec2() * 2.0 - 1.0;
    Mat4::from_scale(size.as_vec2().extend(1.0)) * Mat4::from_translation(-middle.extend(0.0))
}

/// The buffer will have four words for each: the two of its entity, its depth's bits, and whether anything is there.
pub(crate) fn run(commands: &mut Commands, context: &Context) -> Result<Option<Buffer>> {
    if context.views.picks.is_empty() {
        return Ok(None);
    }
    let size = uvec2(Drawing::MAX_PICKS_A_FRAME as u32, 1);
    let answers = context.scratch.spares.get(commands, ("pick", 0), size, PICK_FORMAT)?;
    let depths = context.scratch.spares.get(commands, ("pick", 1), size, DEPTH_FORMAT)?;
    commands.render(&[&*answers, &*depths].map(|image| Attachment { image, clears: true }), |commands| {
        (0..).zip(context.views.picks.clone()).try_for_each(|(column, view)| {
            commands.set_viewport([column, 0], [1, 1]);
            meshes::draw(commands, context, MeshPass::Pick, view, false).map(drop)
        })
    })?;
    commands.end_pass("pick");
    commands.download(&answers, 16).map(Some)
}
