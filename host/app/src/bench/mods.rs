//! What mods cost: many small ones at the start, and the sandbox in each tick.

use super::{Figures, milliseconds_since, quantile, scenes};
use crate::{
    cli::BenchArguments,
    embedded,
    game::{Game, GameOptions},
    mod_watch::ModWatch,
    project::write_file,
    subject::{Opened, Purpose, Source, Subject},
};
use anyhow::{Result, ensure};
use moonseed_assets::WatchMode;
use moonseed_world::input::InputFrame;
use std::{path::Path, time::Instant};

const STARTS: u32 = 9;
const WARM_UP_TICKS: i64 = 50;
const BARE_MAIN: &str = "return require('engine.behaviour').define()\n";
const GAME: [(&str, &str); 4] = [
    ("scripts/main.lua", BARE_MAIN),
    ("scripts/conf.lua", "return { level = 'prefabs/level.prefab' }\n"),
    ("scripts/rules.lua", "return { score = function(points) return points end }\n"),
    ("prefabs/level.prefab", "{ format = 1, entities = { root = {} } }\n"),
];
/// With its number in place of `#`.
const SMALL_MOD: [(&str, &str); 4] = [
    ("scripts/conf.lua", "return { name = 'Mod #', version = '1.0.#' }\n"),
    (
        "scripts/main.lua",
        "require('engine.hooks').wrap('rules', 'score', function(original, points) return original(points) + # end)\n\
         return require('engine.behaviour').define()\n",
    ),
    (
        "scripts/turner_#.lua",
        "local Turner = require('engine.behaviour').define({ state = { turns = 0 } })\n\
         function Turner:update(dt) self.turns = self.turns + dt end\nreturn Turner\n",
    ),
    ("prefabs/level.prefab.patch", "{ format = 1, entities = { of_# = { components = { turner_# = {} } } } }\n"),
];

fn start(folder: &Path) -> Result<Game> {
    let Opened { assets, mods, .. } = Subject::new(Source::Project(folder.into()), &[])?.open(Purpose::Check, []);
    let mut game = Game::start(
        assets,
        GameOptions { mods: Some(ModWatch::new(mods, WatchMode::Native)), ..GameOptions::default() },
    )?;
    game.poll();
    game.tick(InputFrame::default());
    let overlay = game.assets.files().overlay();
    ensure!(overlay.mods.iter().all(|it| it.is_active && it.problem.is_none()), "a mod has failed");
    Ok(game)
}

/// The two take turns, so that whatever else the machine does falls on both.
fn time_movers(root: &Path, arguments: &BenchArguments) -> Result<[Vec<f64>; 2]> {
    let homes = [root.join("plain"), root.join("modded/mods/movers")];
    for (home, (path, bytes)) in homes.iter().flat_map(|it| embedded::BENCHMARKS.iter().map(move |file| (it, file))) {
        write_file(&home.join(path), bytes)?;
        write_file(&home.join("scripts/main.lua"), "return require('scenes.movers')\n")?;
    }
    write_file(&homes[1].join("scripts/conf.lua"), "return {}\n")?;
    write_file(&root.join("modded/scripts/main.lua"), BARE_MAIN)?;
    let (mut games, mut times) =
        ([start(&root.join("plain"))?, start(&root.join("modded"))?], [Vec::new(), Vec::new()]);
    for round in (-WARM_UP_TICKS..scenes::frames(arguments).end).step_by(10) {
        for (game, times) in games.iter_mut().zip(&mut times) {
            for tick in 0..20 {
                let started = Instant::now();
                game.tick(InputFrame::default());
                times.extend((round >= 0 && tick >= 10).then(|| milliseconds_since(started)));
            }
        }
    }
    let counts = games.each_ref().map(|game| game.vm.host().world.query(&[], None).len());
    ensure!(counts[0] == counts[1] && counts[0] > 10_000, "the movers did not all spawn");
    Ok(times)
}

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (count, folder) = (arguments.count.unwrap_or(100), tempfile::tempdir()?);
    ensure!(count as usize <= moonseed_mods::MAX_ACTIVE, "at most {} mods can be on", moonseed_mods::MAX_ACTIVE);
    let games = ["none", "many"].map(|name| folder.path().join(name));
    games.iter().try_for_each(|game| GAME.iter().try_for_each(|(path, text)| write_file(&game.join(path), text)))?;
    for (number, (path, text)) in (0..count).flat_map(|number| SMALL_MOD.map(|file| (number.to_string(), file))) {
        write_file(&games[1].join(format!("mods/mod_#/{path}").replace('#', &number)), text.replace('#', &number))?;
    }
    let (mut times, mut last) = ([Vec::new(), Vec::new()], None);
    for side in (0..STARTS).flat_map(|_| [0, 1]) {
        drop(last.take());
        let started = Instant::now();
        last = Some(start(&games[side])?);
        times[side].push(milliseconds_since(started));
    }
    let mut figures =
        last.map_or_else(|| anyhow::bail!("nothing ran"), |game| Figures::new("mods", count, &times[1], &game))?;
    let [plain, modded] = time_movers(folder.path(), arguments)?;
    figures.add("without_mods_ms", quantile(&times[0], 0.5));
    figures.add("movers_ms", quantile(&plain, 0.5)).add("movers_in_mod_ms", quantile(&modded, 0.5));
    Ok(figures)
}
