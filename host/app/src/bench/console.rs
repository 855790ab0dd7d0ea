//! The tools as F1 first shows them, with a full log that gains a line in each frame.

use super::{Figures, milliseconds_since, scenes};
use crate::{
    cli::BenchArguments,
    interface::{Interface, input_offscreen},
};
use anyhow::{Result, ensure};
use log::Level;
use moonseed_base::Reflect;
use moonseed_diagnostics::{book, logging};
use std::time::Instant;

fn log_line(number: i64) {
    let level = [Level::Info, Level::Info, Level::Warn, Level::Error][number as usize % 4];
    let text = format!("scripts/game/guard.lua:{}: the guard has taken step {number} on its round", number % 200 + 1);
    logging::note(level, "script", "scripts/main.lua:12", &text);
}

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (count, size) = (arguments.count.unwrap_or(100_000), arguments.picture.size.unwrap_or([1920, 1080]));
    let mut game = scenes::start(Vec::new(), "scenes.movers", [("count".into(), 1_u32.to_value())].into())?;
    game.start_tools(true, None)?;
    (0..count.into()).for_each(log_line);
    let (mut interface, mut times, mut vertices) = (Interface::new(false), Vec::new(), 0);
    for frame in scenes::frames(arguments) {
        log_line(i64::from(count) + frame.abs());
        let start = Instant::now();
        let overlay = interface.paint(&game, &[], input_offscreen(size, 1.0));
        times.extend((frame >= 0).then(|| milliseconds_since(start)));
        let count = |it: &egui::ClippedPrimitive| {
            if let egui::epaint::Primitive::Mesh(mesh) = &it.primitive { mesh.vertices.len() } else { 0 }
        };
        vertices = overlay.primitives.iter().map(count).sum();
    }
    ensure!(game.tools.iter().all(|tools| tools.host().error_count == 0), "the tools did not run without errors");
    let mut figures = Figures::new("console", count, &times, &game)?;
    figures.add("lines_held", book::open().numbers().count()).add("vertices", vertices).add("size", size);
    Ok(figures)
}
