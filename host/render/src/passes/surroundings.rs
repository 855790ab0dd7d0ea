//! Makes an image of surroundings, with a level for each roughness, from a panorama or from a probe's views.

use super::dispatch;
use crate::{
    layout::{Pass, SOFT_LEVEL},
    pipelines::{Pipelines, Program},
};
use anyhow::Result;
use glam::UVec2;
use moonseed_gpu::{Commands, Image};

/// Without `views`, it reads the frame's panorama.
pub(crate) fn run(
    commands: &mut Commands,
    pipelines: &Pipelines,
    constants: Pass,
    views: Option<&Image>,
    image: &Image,
) -> Result<()> {
    let program = Program::Compute("surroundings.comp", if views.is_some() { &["BAKES"] } else { &[] });
    let side = image.size()[1];
    commands.zero_image(image);
    for level in 0..=SOFT_LEVEL {
        let source = views.filter(|_| level == 0).unwrap_or(image).texture_index();
        // The last is as large as the fourth.
        let size = UVec2::splat(side >> level.min(3));
        let constants = Pass { index: side, source, target: image.storage_index(), option: level, size, ..constants };
        dispatch(commands, pipelines, &program, &constants)?;
    }
    commands.end_pass("surroundings");
    Ok(())
}
