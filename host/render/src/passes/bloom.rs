//! Scatters light as a lens does, with no threshold: the picture is halved again and again, and the levels are summed.

use super::Context;
use crate::{layout::Pass, targets::LIGHT_FORMAT};
use anyhow::Result;
use moonseed_gpu::{Commands, Image};
use std::rc::Rc;

/// The smallest level has about so many rows, so that the glow is as wide at any size of picture.
const LAST_HEIGHT: u32 = 8;

pub(crate) fn run(commands: &mut Commands, context: &Context, light: &Image) -> Result<Rc<Image>> {
    let (size, mut levels) = (context.frame.size, Vec::<Rc<Image>>::new());
    for level in 0..(size.y / LAST_HEIGHT).max(2).ilog2() as usize {
        let smaller = context.targets.spares.get(
            commands,
            ("bloom", level),
            ((size - 1) >> (level as u32 + 1)) + 1,
            LIGHT_FORMAT,
        )?;
        context.compute(
            commands,
            "bloom_down.comp",
            &context.between(levels.last().map_or(light, |it| it), &smaller),
        )?;
        levels.push(smaller);
    }
    for pair in levels.windows(2).rev() {
        context.compute(
            commands,
            "bloom_up.comp",
            &Pass { option: pair[0].texture_index(), ..context.between(&pair[1], &pair[0]) },
        )?;
    }
    commands.end_pass("bloom");
    Ok(levels.swap_remove(0))
}
