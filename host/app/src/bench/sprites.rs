//! What the canvas costs the CPU: the script's calls, laying out text, the upload and the draw.

use super::{Figures, milliseconds_since, quantile, scenes};
use crate::{
    cli::BenchArguments,
    display::{Display, Shot},
    embedded,
};
use anyhow::Result;
use moonseed_base::{Layer, Reflect};
use moonseed_world::input::InputFrame;
use std::time::Instant;

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (count, size) = (arguments.count.unwrap_or(10_000), arguments.picture.size.unwrap_or([1920, 1080]));
    let layers = vec![Layer::Embedded(embedded::STAND_INS)];
    let mut game = scenes::start(layers, "scenes.sprites", [("count".into(), count.to_value())].into())?;
    let mut display = Display::new(&game, &arguments.picture, None)?;
    let (mut times, mut script_times) = (Vec::new(), Vec::new());
    for frame in scenes::frames(arguments) {
        game.tick(InputFrame::default());
        let start = Instant::now();
        display.draw(&game, Shot::still(size))?;
        times.extend((frame >= 0).then(|| milliseconds_since(start)));
        display.gpu.wait_until_idle()?;
    }
    let quads = game.vm.host().canvas.quads().len();
    arguments.picture.screenshot.as_ref().map_or(Ok(()), |path| display.save_picture(path))?;
    for frame in scenes::frames(arguments) {
        game.tick(InputFrame::default());
        let start = Instant::now();
        game.vm.frame(0.0, 1.0, size);
        script_times.extend((frame >= 0).then(|| milliseconds_since(start)));
    }
    let mut figures = Figures::new("sprites", count, &times, &game)?;
    figures.add("script_median_ms", quantile(&script_times, 0.5)).add("quads", quads);
    figures.add("size", size).add("gpu", display.gpu.name());
    display.close().map(|()| figures)
}
