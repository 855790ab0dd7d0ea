//! Records a restless player in a project, and times the replay with every tick's hashes checked.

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
use std::{path::Path, time::Instant};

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

/// `None` where there is no project. The one that `moonseed new` writes then serves.
pub fn project_folder(arguments: &BenchArguments) -> Result<Option<&Path>> {
    arguments.project.as_deref().map(project::check).transpose()?;
    Ok(Some(arguments.project.as_deref().unwrap_or(Path::new("."))).filter(|folder| project::is_project(folder)))
}

pub fn start(arguments: &BenchArguments, options: GameOptions) -> Result<Game> {
    let assets = match project_folder(arguments)? {
        Some(folder) => project::open(folder, []),
        None => project::assets([Layer::Embedded(embedded::TEMPLATE)]),
    };
    Game::start(assets, GameOptions { level: arguments.level.clone(), ..options })
}

pub struct RestlessPlayer {
    devices: Devices,
    random: Random,
}

impl Default for RestlessPlayer {
    fn default() -> Self {
        Self { devices: Devices::default(), random: Random::new(1) }
    }
}

impl RestlessPlayer {
    pub fn play(&mut self, game: &mut Game, ticks: u32) {
        let habits = HABITS.iter().filter_map(|&(name, press, release)| Some((Button::named(name)?, press, release)));
        for _ in 0..ticks {
            for (button, press, release) in habits.clone() {
                match self.random.fraction() {
                    roll if roll < press => self.devices.set_button(button, true),
                    roll if roll > 1.0 - release => self.devices.set_button(button, false),
                    _ => {}
                }
            }
            let input = self.devices.sample(game.vm.host().world.input.map(), InputFrame::default().viewport);
            game.tick(input);
        }
    }
}

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (ticks, folder) = (arguments.count.unwrap_or(TEN_MINUTES), tempfile::tempdir()?);
    let file = folder.path().join("busy.replay");
    let mut game = start(arguments, GameOptions { record_to: Some(&file), ..GameOptions::default() })?;
    RestlessPlayer::default().play(&mut game, ticks);
    game.finish()?;

    let (began, mut times) = (Instant::now(), Vec::new());
    let mut game =
        start(arguments, GameOptions { playback: Some(run::read_recording(&file)?), ..GameOptions::default() })?;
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
