//! Draws the surfaces that the camera sees, unlit.

use super::{
    Context,
    meshes::{self, ATTRIBUTES, MeshPipelines},
};
use crate::targets::{DEPTH_FORMAT, GBUFFER_FORMATS, Targets};
use anyhow::Result;
use moonseed_assets::Vertex;
use moonseed_gpu::{Attachment, Commands, Gpu, GraphicsState, Pipeline, ShaderCompiler};
use std::rc::Rc;

pub(super) fn pipelines(gpu: &Rc<Gpu>, shaders: &ShaderCompiler) -> Result<MeshPipelines> {
    let state = GraphicsState {
        vertex_size: size_of::<Vertex>(),
        colour_formats: &GBUFFER_FORMATS,
        depth_format: Some(DEPTH_FORMAT),
        ..GraphicsState::default()
    };
    let pipeline = |attributes: usize, defines: &[&str]| {
        let defines = [&["TEXTURED", "LIT"], defines].concat();
        let [vertex, fragment] = ["mesh.vert", "gbuffer.frag"].map(|name| shaders.compile(name, &defines));
        let state = GraphicsState { attributes: &ATTRIBUTES[..attributes], ..state };
        Pipeline::graphics(gpu, &vertex?, Some(&fragment?), &state).map(Rc::new)
    };
    Ok([pipeline(4, &[])?, pipeline(5, &["DETAILED"])?, pipeline(5, &["DETAILED", "MASKED"])?])
}

/// Returns the number of draw calls.
pub(crate) fn run(commands: &mut Commands, context: &Context) -> u32 {
    let Targets { albedo, surface, emission, depth, .. } = context.targets;
    let targets = [albedo, surface, emission, depth].map(|image| Attachment { image, clears: true });
    let calls = commands.render(&targets, |commands| meshes::draw(commands, context, &context.pipelines.gbuffer, 0));
    commands.end_pass("gbuffer");
    calls
}
