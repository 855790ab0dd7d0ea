//! One file a pass, and what they share.

pub(crate) mod bloom;
pub(crate) mod canvas;
pub(crate) mod constants;
pub(crate) mod cull;
pub(crate) mod finish;
pub(crate) mod gbuffer;
pub(crate) mod lighting;
mod meshes;
pub(crate) mod occlusion;
pub(crate) mod overlay;
pub(crate) mod pick;
pub(crate) mod shadows;
pub(crate) mod sketch;
pub(crate) mod sprites;
pub(crate) mod surroundings;
pub(crate) mod transparent;

use crate::{
    array::GpuArray,
    gpu_scene::GpuScene,
    layout::{self, Pass, TILE_SIZE},
    pipelines::{Pipelines, Program},
    residency::Residency,
    targets::{Spares, Targets},
    views::Views,
};
use anyhow::Result;
use glam::UVec2;
use moonseed_gpu::{Commands, Gpu, Image};
use std::rc::Rc;

/// What one camera after another works in.
pub(crate) struct Scratch {
    pub counts: GpuArray<u32>,
    pub draws: GpuArray<layout::Draw>,
    pub visible: GpuArray<u32>,
    pub spares: Spares,
}

impl Scratch {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self {
            counts: GpuArray::new(gpu)?,
            draws: GpuArray::new(gpu)?,
            visible: GpuArray::new(gpu)?,
            spares: Spares::default(),
        })
    }
}

/// What all of a frame's pictures are drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub scene: &'a GpuScene,
    pub residency: &'a Residency,
    pub pipelines: &'a Pipelines,
}

/// All about the picture being drawn.
pub(crate) struct Context<'a> {
    pub stage: Stage<'a>,
    pub scratch: &'a Scratch,
    pub targets: &'a Targets,
    pub views: Views,
    pub frame: layout::Frame,
    /// For the first view, and the whole picture.
    pub constants: Pass,
    pub sun_shadows: Option<Rc<Image>>,
    pub light_shadows: Option<Rc<Image>>,
    pub occlusion: Option<Rc<Image>>,
    pub has_decals: bool,
}

/// Runs a thread for each pixel that `constants` has, and has what follows wait for it.
pub(crate) fn dispatch(
    commands: &mut Commands,
    pipelines: &Pipelines,
    program: &Program,
    constants: &Pass,
) -> Result<()> {
    commands.dispatch(
        &*pipelines.get(program)?,
        constants,
        constants.size.to_array().map(|side| side.div_ceil(TILE_SIZE)),
    )?;
    commands.barrier();
    Ok(())
}

impl Context<'_> {
    /// For a pass that fills all of one image from another.
    pub fn between(&self, source: &Image, target: &Image) -> Pass {
        Pass {
            source: source.texture_index(),
            target: target.storage_index(),
            size: UVec2::from(target.size()),
            ..self.constants
        }
    }

    pub fn compute(&self, commands: &mut Commands, shader: &'static str, constants: &Pass) -> Result<()> {
        dispatch(commands, self.stage.pipelines, &Program::Compute(shader, &[]), constants)
    }

    /// For a pass whose threads go with no pixels.
    pub fn compute_groups(
        &self,
        commands: &mut Commands,
        shader: &'static str,
        constants: &Pass,
        groups: [u32; 2],
    ) -> Result<()> {
        commands.dispatch(&*self.stage.pipelines.get(&Program::Compute(shader, &[]))?, constants, groups)?;
        commands.barrier();
        Ok(())
    }
}
