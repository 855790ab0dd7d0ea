//! What the canvas costs the CPU: the script's calls, laying out text, the upload and the draw.

use super::{Figures, milliseconds_since, quantile, scenes};
use crate::{
    cli::BenchArguments,
    display::{Display, Shot},
    embedded,
    game::Game,
};
use anyhow::Result;
use moonseed_base::{Layer, Reflect};
use moonseed_world::input::InputFrame;
use serde_json::Value;
use std::time::Instant;

fn start(count: u32, lines: u32) -> Result<Game> {
    let properties = [("count".into(), count.to_value()), ("lines".into(), lines.to_value())];
    scenes::start(vec![Layer::Embedded(embedded::STAND_INS)], "scenes.sprites", properties.into())
}

fn time_frames(game: &mut Game, display: &mut Display, arguments: &BenchArguments, size: [u32; 2]) -> Result<Vec<f64>> {
    let mut times = Vec::new();
    for frame in scenes::frames(arguments) {
        game.tick(InputFrame::default());
        let start = Instant::now();
        display.draw(game, Shot::still(size))?;
        times.extend((frame >= 0).then(|| milliseconds_since(start)));
        display.gpu.wait_until_idle()?;
    }
    Ok(times)
}

/// What a frame takes with nothing on its canvas.
fn time_blank_frame(arguments: &BenchArguments, size: [u32; 2]) -> Result<Value> {
    let mut game = start(0, 0)?;
    let mut display = Display::new(&game, &arguments.picture, None)?;
    let times = time_frames(&mut game, &mut display, arguments, size)?;
    display.close().map(|()| quantile(&times, 0.5))
}

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (count, size) = (arguments.count.unwrap_or(10_000), arguments.picture.size.unwrap_or([1920, 1080]));
    let blank = time_blank_frame(arguments, size)?;
    let mut game = start(count, 100)?;
    let mut display = Display::new(&game, &arguments.picture, None)?;
    let (times, mut script_times) = (time_frames(&mut game, &mut display, arguments, size)?, Vec::new());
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
    figures.add("blank_median_ms", blank).add("size", size).add("gpu", display.gpu.name());
    display.close().map(|()| figures)
}
