//! Draws the depth of what the sun sees, once for each cascade.

use super::{
    Context,
    meshes::{self, ATTRIBUTES, MeshPipelines},
};
use crate::{cascades::SHADOW_MAP_SIZE, layout::CASCADE_COUNT};
use anyhow::Result;
use ash::vk::{Format, ImageUsageFlags};
use moonseed_assets::Vertex;
use moonseed_gpu::{Attachment, Commands, Gpu, GraphicsState, Image, Pipeline, ShaderCompiler};
use moonseed_scene::Scene;
use std::rc::Rc;

/// A cascade is as deep as it is wide, so this tells depths 32 times as finely as its texels tell places.
const FORMAT: Format = Format::D16_UNORM;

pub(super) fn pipelines(gpu: &Rc<Gpu>, shaders: &ShaderCompiler) -> Result<MeshPipelines> {
    let state = |attributes| GraphicsState {
        vertex_size: size_of::<Vertex>(),
        attributes: &ATTRIBUTES[..attributes],
        depth_format: Some(FORMAT),
        clamps_depth: true,
        ..GraphicsState::default()
    };
    let textured = shaders.compile("mesh.vert", &["TEXTURED", "DETAILED"])?;
    let cutout = shaders.compile("shadow.frag", &["DETAILED"])?;
    let opaque = Rc::new(Pipeline::graphics(gpu, &shaders.compile("mesh.vert", &[])?, None, &state(1))?);
    Ok([opaque.clone(), opaque, Rc::new(Pipeline::graphics(gpu, &textured, Some(&cutout), &state(3))?)])
}

/// Makes the maps when a sun first needs them.
pub(crate) fn make_maps(commands: &mut Commands, scene: &Scene, maps: &mut Vec<Image>) -> Result<()> {
    while maps.len() < CASCADE_COUNT as usize && scene.sun().is_some_and(|(sun, _)| sun.casts_shadow) {
        maps.push(Image::new(commands, [SHADOW_MAP_SIZE; 2], FORMAT, ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT, 1)?);
    }
    Ok(())
}

/// Returns the most draw calls that a cascade took.
pub(crate) fn run(commands: &mut Commands, context: &Context, maps: &[Image]) -> u32 {
    let draw = |(view, image)| {
        let targets = [Attachment { image, clears: true }];
        commands.render(&targets, |commands| meshes::draw(commands, context, &context.pipelines.shadows, view))
    };
    let calls = (1..=context.frame.cascade_count).zip(maps).map(draw).max();
    commands.end_pass("shadows");
    calls.unwrap_or(0)
}
