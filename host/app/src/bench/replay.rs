//! Records a restless player in the sample game, and times the replay with every tick's hashes checked.

use super::{Figures, milliseconds_since};
use crate::{
    cli::BenchArguments,
    embedded,
    game::{Game, GameOptions},
    project, run,
};
use anyhow::Result;
use moonseed_base::Layer;
use moonseed_world::{
    Random,
    input::{Button, Devices, InputFrame},
};
use std::time::Instant;

const TEN_MINUTES: u32 = 36_000;
/// Each key, and the chances in a tick that it is pressed and that it is let go.
const HABITS: [(&str, f64, f64); 7] = [
    ("w", 0.1, 0.01),
    ("a", 0.01, 0.05),
    ("d", 0.01, 0.05),
    ("q", 0.01, 0.03),
    ("e", 0.005, 0.03),
    ("space", 0.02, 0.2),
    ("left_shift", 0.01, 0.2),
];

pub fn start(options: GameOptions) -> Result<Game> {
    Game::start(project::assets([embedded::SAMPLE_GAME, embedded::SAMPLE_MODELS].map(Layer::Embedded)), options)
}

pub fn play_busily(game: &mut Game, ticks: u32) {
    let (mut devices, mut random) = (Devices::default(), Random::new(1));
    for _ in 0..ticks {
        for (button, press, release) in
            HABITS.iter().filter_map(|&(name, press, release)| Some((Button::named(name)?, press, release)))
        {
            match random.fraction() {
                roll if roll < press => devices.set_button(button, true),
                roll if roll > 1.0 - release => devices.set_button(button, false),
                _ => {}
            }
        }
        let input = devices.sample(game.vm.host().world.input.map(), InputFrame::default().viewport);
        game.tick(input);
    }
}

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (ticks, folder) = (arguments.count.unwrap_or(TEN_MINUTES), tempfile::tempdir()?);
    let file = folder.path().join("busy.replay");
    let mut game = start(GameOptions { record_to: Some(&file), ..GameOptions::default() })?;
    play_busily(&mut game, ticks);
    game.finish()?;

    let (began, mut times) = (Instant::now(), Vec::new());
    let mut game = start(GameOptions { playback: Some(run::read_recording(&file)?), ..GameOptions::default() })?;
    // As `--headless --replay` plays it.
    game.vm.host().is_unseen = true;
    while !game.is_over() {
        let start = Instant::now();
        game.tick(InputFrame::default());
        times.push(milliseconds_since(start));
    }
    game.finish()?;
    let played = f64::from(ticks) / f64::from(game.vm.host().world.settings().tick_rate);
    let speed = (played / began.elapsed().as_secs_f64()).round();
    let mut figures = Figures::new("replay", ticks, &times, &game)?;
    figures.add("times_real_time", speed).add("recording_bytes", file.metadata()?.len());
    Ok(figures)
}
