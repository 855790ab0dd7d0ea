//! One file a pass, and what they share.

pub(crate) mod constants;
pub(crate) mod cull;
pub(crate) mod gbuffer;
pub(crate) mod lighting;
mod meshes;
pub(crate) mod overlay;
pub(crate) mod shadows;
pub(crate) mod sketch;
pub(crate) mod tone_map;

use crate::{
    gpu_scene::GpuScene,
    layout::{self, Address, TILE_SIZE},
    residency::Residency,
    targets::Targets,
};
use anyhow::Result;
use moonseed_gpu::{Gpu, Pipeline, ShaderCompiler};
use std::rc::Rc;

pub(crate) struct Pipelines {
    cull: Pipeline,
    make_draws: Pipeline,
    shadows: meshes::MeshPipelines,
    gbuffer: meshes::MeshPipelines,
    lighting: Pipeline,
    tone_map: Pipeline,
    sketch: Pipeline,
    overlay: Pipeline,
}

impl Pipelines {
    pub fn new(gpu: &Rc<Gpu>, shaders: &ShaderCompiler) -> Result<Self> {
        let compute = |name| Pipeline::compute(gpu, &shaders.compile(name, &[])?);
        Ok(Self {
            cull: compute("cull.comp")?,
            make_draws: compute("make_draws.comp")?,
            shadows: shadows::pipelines(gpu, shaders)?,
            gbuffer: gbuffer::pipelines(gpu, shaders)?,
            lighting: compute("lighting.comp")?,
            tone_map: compute("tone_map.comp")?,
            sketch: sketch::pipeline(gpu, shaders)?,
            overlay: overlay::pipeline(gpu, shaders)?,
        })
    }
}

pub(crate) struct Context<'a> {
    pub frame: &'a layout::Frame,
    pub address: Address<layout::Frame>,
    pub scene: &'a GpuScene,
    pub residency: &'a Residency,
    pub targets: &'a Targets,
    pub pipelines: &'a Pipelines,
}

impl Context<'_> {
    fn constants(&self) -> layout::Pass {
        layout::Pass { frame: self.address, view: 0, source: 0, target: 0, padding: 0 }
    }

    /// The groups that cover the picture.
    fn tiles(&self) -> [u32; 2] {
        self.frame.size.to_array().map(|side| side.div_ceil(TILE_SIZE))
    }
}
