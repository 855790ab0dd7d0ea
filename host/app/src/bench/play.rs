//! A project's frames under a restless player, drawn offscreen. Each runs from the start of its tick until the GPU is idle.

use super::{Figures, milliseconds_since, quantile, replay, scenes};
use crate::{
    cli::BenchArguments,
    display::{Display, Shot},
    game::GameOptions,
};
use anyhow::Result;
use std::time::Instant;

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (size, mut player) = (arguments.picture.size.unwrap_or([1920, 1080]), replay::RestlessPlayer::default());
    let mut game = replay::start(arguments, GameOptions { is_attended: true, ..GameOptions::default() })?;
    let mut display = Display::new(&game, &arguments.picture, None)?;
    let (mut times, mut cpu_times, mut seconds) = (Vec::new(), Vec::new(), 0.0);
    game.assets.wait_for_all();
    for frame in scenes::frames(arguments) {
        if game.is_over() {
            break;
        }
        let start = Instant::now();
        game.poll();
        player.play(&mut game, 1);
        // A game may choose its settings by how long its frames take.
        display.draw(&game, Shot { seconds: Some(seconds), ..Shot::still(size) })?;
        cpu_times.extend((frame >= 0).then(|| milliseconds_since(start)));
        display.gpu.wait_until_idle()?;
        times.extend((frame >= 0).then(|| milliseconds_since(start)));
        seconds = start.elapsed().as_secs_f64();
    }
    let mut figures = Figures::new("play", times.len() as u32, &times, &game)?;
    let (stats, scale) = {
        let drawing = &game.vm.host().drawing;
        (drawing.stats.clone(), drawing.graphics.render_scale)
    };
    figures.add("cpu_median_ms", quantile(&cpu_times, 0.5)).add("triangles", stats.triangles);
    figures.add("quality", format!("{:?}", stats.quality).to_lowercase());
    figures.add("render_scale", quantile(&[arguments.picture.render_scale.unwrap_or(scale).into()], 0.0));
    figures.add("size", size).add("gpu", display.gpu.name());
    arguments.picture.screenshot.as_ref().map_or(Ok(()), |path| display.save_picture(path))?;
    display.close().map(|()| figures)
}
