//! Sorts the lights and decals into tiles, and lights the G-buffer.

use super::{Context, cull, dispatch};
use crate::{
    layout::{GROUP_SIZE, Pass, TILE_SIZE},
    pipelines::Program,
};
use anyhow::Result;
use moonseed_gpu::Commands;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Tiled,
    EveryLight,
    DiffuseProbes,
    ReflectionProbe,
}

pub(crate) fn run(commands: &mut Commands, context: &Context, mode: Mode) -> Result<()> {
    let frame = &context.frame;
    if frame.tile_words > 0 {
        cull::make_pyramid(commands, context, 1)?;
        let tiles = ((frame.size + TILE_SIZE - 1) / TILE_SIZE).element_product();
        context.compute_groups(
            commands,
            "tiles.comp",
            &context.constants,
            [tiles.div_ceil(GROUP_SIZE), frame.tile_words],
        )?;
        commands.end_pass("tiles");
    }
    let defines: &[&str] = match mode {
        Mode::Tiled if context.has_decals => &["DECALS"],
        Mode::Tiled => &[],
        Mode::EveryLight => &["DECALS", "TRIES_EVERY_LIGHT"],
        Mode::DiffuseProbes | Mode::ReflectionProbe => &["DECALS", "BAKES"],
    };
    let (target, option) = (context.targets.light.storage_index(), (mode == Mode::DiffuseProbes).into());
    dispatch(
        commands,
        context.stage.pipelines,
        &Program::Compute("lighting.comp", defines),
        &Pass { target, option, ..context.constants },
    )?;
    commands.end_pass("lighting");
    Ok(())
}
