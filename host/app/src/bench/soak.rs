//! Plays a copy of a project for long, while its files are saved and its levels change, and compares the memory at the
//! end with that after the first tenth. Each tenth ends at rest in the level that the run began in.

use super::{Figures, megabytes, milliseconds_since, novelty, quantile, replay::RestlessPlayer};
use crate::{
    allocator,
    cli::BenchArguments,
    display::{Display, Shot},
    embedded,
    game::{Game, GameOptions},
    platform,
    project::{self, write_file},
};
use anyhow::{Context, Result, ensure};
use moonseed_assets::{WatchMode, Watcher};
use moonseed_base::{Files, Layer};
use moonseed_diagnostics::memory::{self, Category};
use moonseed_world::input::InputFrame;
use serde_json::{Map, Value, json};
use std::{
    io::Write,
    path::Path,
    time::{Duration, Instant},
};

const RELOADS_A_LEVEL: u32 = 10;
const TICKS_A_FRAME: u32 = 12;
/// Enough for the renderer to let go of what it no longer draws, which it looks for about once in 64.
const SETTLING_FRAMES: u32 = 70;
/// Enough for a change of level that the game itself has begun to end.
const SECONDS_TO_ARRIVE: u32 = 3;
/// The last three have the allocators' free room too: the heap's pages, the process with its driver, and the GPU's blocks.
const PARTS: [&str; 6] = ["host", "lua", "gpu_memory", "heap_pages", "resident", "gpu_blocks"];
const PATIENCE: Duration = Duration::from_secs(60);
const FOLDERS: [&str; 5] = ["scripts", "prefabs", "shaders", "assets", "data"];
/// For a project with no shader of its own.
const ENGINE_SHADER: &str = "shaders/tone_map.comp";

#[derive(Clone, Copy)]
enum Edited {
    Script,
    Prefab,
    Shader,
    Asset,
}

struct Soak<'a> {
    game: Game,
    display: Display,
    size: [u32; 2],
    player: RestlessPlayer,
    originals: Files,
    folder: &'a Path,
    tick_times: Vec<f64>,
    collecting_times: Vec<f64>,
    most_heap: usize,
    most_heap_pages: usize,
}

impl Soak<'_> {
    fn draw(&mut self) -> Result<()> {
        self.game.poll();
        self.display.apply_saves(&mut self.game);
        // The game must not take the soak's pauses for a slow machine.
        self.display.draw(&self.game, Shot { seconds: Some(1.0 / 60.0), ..Shot::still(self.size) })?;
        self.most_heap = self.most_heap.max(memory::total_bytes());
        self.display.gpu.wait_until_idle()
    }

    fn play(&mut self, ticks: u32) -> Result<()> {
        for tick in 0..ticks {
            let (vm, start) = (self.game.vm.clone(), Instant::now());
            let collecting = vm.time_collecting(|| self.player.play(&mut self.game, 1));
            self.tick_times.push(milliseconds_since(start));
            self.collecting_times.push(collecting.as_secs_f64() * 1e3);
            if tick % TICKS_A_FRAME == 0 {
                self.draw()?;
            }
        }
        self.most_heap_pages = self.most_heap_pages.max(platform::resident_heap_bytes().unwrap_or(0));
        Ok(())
    }

    /// Those of the project's own. Of assets, just the ones that are in use.
    fn files_of(&self, kind: Edited) -> Vec<String> {
        let is_engines = |path: &String| embedded::ENGINE.iter().any(|(own, _)| own == path);
        let own = |folder: &str, ending: &str| -> Vec<String> {
            self.originals.list(folder).into_iter().filter(|it| it.ends_with(ending) && !is_engines(it)).collect()
        };
        match kind {
            Edited::Script => own("scripts", ".lua"),
            Edited::Prefab => own("prefabs", ".prefab"),
            Edited::Shader => {
                Some(own("shaders", ".glsl")).filter(|it| !it.is_empty()).unwrap_or(vec![ENGINE_SHADER.into()])
            }
            Edited::Asset => {
                let in_use = self.game.assets.loaded().into_iter().filter(|it| it.2 > 0).map(|(path, ..)| path);
                let can_edit = |path: &String| novelty::ASSET_ENDINGS.iter().any(|ending| path.ends_with(ending));
                let mut paths: Vec<String> =
                    in_use.filter(|path| can_edit(path) && self.originals.exists(path)).collect();
                paths.sort();
                paths
            }
        }
    }

    /// Saves a file, and waits until the game has taken it in. Returns whether the project has one of that kind.
    fn reload(&mut self, kind: Edited, number: u32) -> Result<bool> {
        let paths = self.files_of(kind);
        let Some(path) = paths.get(number as usize / 4 * 7 % paths.len().max(1)) else { return Ok(false) };
        let (saves, start) = (self.game.saves_applied, Instant::now());
        write_file(&self.folder.join(path), novelty::edit(path, &self.originals.read(path)?, number)?)?;
        while self.game.saves_applied == saves || self.game.assets.is_reloading() {
            ensure!(start.elapsed() < PATIENCE, "the save of {path} never took effect");
            std::thread::sleep(Duration::from_millis(2));
            self.game.poll();
        }
        self.draw().map(|()| true)
    }

    fn change_level(&mut self, level: &str) {
        // From inside the tick, as a game's own changes are.
        let line = format!("local _ = require('engine.task').after(0, require('engine.levels').load, {level:?})");
        self.game.vm.run_console_line(&line);
    }

    fn rest(&mut self, seconds: u32) -> Result<()> {
        let rate = self.game.vm.host().world.settings().tick_rate;
        for _ in 0..seconds {
            (0..rate).for_each(|_| self.game.tick(InputFrame::default()));
            self.draw()?;
        }
        Ok(())
    }

    /// What the soak's own lists take of the heap, where they count as `Category::Other`.
    fn own_bytes(&self) -> usize {
        (self.tick_times.capacity() + self.collecting_times.capacity()) * size_of::<f64>()
    }

    /// The bytes of each of `PARTS` in the last of some levels, once all that is on its way out has gone.
    fn measure(&mut self, levels: &[&String]) -> Result<[usize; PARTS.len()]> {
        self.rest(SECONDS_TO_ARRIVE)?;
        // A world keeps slots for the largest level that it has held, and the player may have loaded a game into a new one.
        for level in levels {
            self.change_level(level);
            self.rest(1)?;
        }
        // Until the past that is kept for rewinding holds this level alone, and no replaced asset.
        let seconds = self.game.vm.host().config.rewind_seconds as u32 + 2;
        self.rest(seconds)?;
        self.game.assets.wait_for_all();
        self.game.vm.live_bytes();
        self.game.vm.release_assets();
        self.game.assets.unload_unused(Duration::ZERO);
        (0..SETTLING_FRAMES).try_for_each(|_| self.draw())?;
        let (lua, gpu) = (self.game.vm.live_bytes(), self.display.gpu.memory());
        let host = memory::total_bytes() - Category::GameScripts.bytes() - self.own_bytes();
        let sum = |has_spare| gpu.iter().filter(|it| has_spare || it.0 != "spare").map(|it| it.1 as usize).sum();
        // As happens every few seconds.
        allocator::return_memory();
        let [pages, process] = [platform::resident_heap_bytes(), platform::resident_bytes().map(|[now, _]| now)];
        Ok([host, lua, sum(false), pages.unwrap_or(0), process.unwrap_or(0), sum(true)])
    }
}

fn report(tenths: &[[usize; PARTS.len()]], part: usize) -> Value {
    let all: Vec<f64> = tenths.iter().map(|tenth| megabytes(tenth[part])).collect();
    let growth = tenths[tenths.len() - 1][part] as f64 / tenths[0][part] as f64 - 1.0;
    json!({ "mb_after_each_tenth": all, "growth_percent": (growth * 1e3).round() / 10.0 })
}

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (reloads, ticks) = (arguments.count.unwrap_or(1000), arguments.frames.unwrap_or(216));
    ensure!(reloads.is_multiple_of(10 * RELOADS_A_LEVEL), "this scene takes a multiple of 100 reloads");
    let (layer, folder) = (super::replay::project_folder(arguments)?, tempfile::tempdir()?);
    let originals = project::files([layer.map_or(Layer::Embedded(embedded::TEMPLATE), Layer::folder)]);
    for path in FOLDERS.iter().flat_map(|name| originals.list(name)) {
        let bytes = originals.read(&path)?;
        // An edit of a prefab replaces an entity that the last edit added, so each has one from the start.
        let bytes = if path.ends_with(".prefab") { novelty::edit(&path, &bytes, 0)?.into() } else { bytes };
        write_file(&folder.path().join(&path), bytes)?;
    }
    let watcher = Some(Watcher::new(folder.path(), WatchMode::Native)?);
    let options = GameOptions { watcher, is_attended: true, level: arguments.level.clone(), ..GameOptions::default() };
    let game = Game::start(project::open(folder.path(), []), options)?;
    let first_level = arguments.level.clone().or(game.vm.host().config.level.clone());
    let first_level = first_level.context("the project has no first level; name one with --level")?;
    let (display, size) =
        (Display::new(&game, &arguments.picture, None)?, arguments.picture.size.unwrap_or([1280, 720]));
    let (player, tick_times, collecting_times, most_heap, most_heap_pages) = Default::default();
    let folder = folder.path();
    let mut soak = Soak {
        game,
        display,
        size,
        player,
        originals,
        folder,
        tick_times,
        collecting_times,
        most_heap,
        most_heap_pages,
    };
    log::set_max_level(log::LevelFilter::Error);

    let levels: Vec<&String> = arguments.through.iter().chain([&first_level]).collect();
    let (mut tenths, mut coming) = (Vec::new(), levels.iter().cycle());
    let mut by_category = Vec::new();
    let mut kinds = [Edited::Script, Edited::Prefab, Edited::Shader, Edited::Asset].into_iter().cycle();
    for number in 1..=reloads {
        let (ends_level, ends_tenth) = (number.is_multiple_of(RELOADS_A_LEVEL), number.is_multiple_of(reloads / 10));
        while let Some(kind) = kinds.next()
            && !soak.reload(kind, number)?
        {}
        if ends_level {
            coming.next().into_iter().for_each(|level| soak.change_level(level));
        }
        soak.play(ticks)?;
        if ends_tenth {
            let bytes = soak.measure(&levels)?;
            let parts = PARTS.iter().zip(bytes).map(|(name, bytes)| format!(" {name} {} MB", megabytes(bytes)));
            _ = writeln!(std::io::stderr(), "after {number} reloads:{}", parts.collect::<Vec<_>>().join(","));
            tenths.push(bytes);
            let own = |category| if category == Category::Other { soak.own_bytes() } else { 0 };
            by_category.push(Category::ALL.map(|(category, _)| megabytes(category.bytes() - own(category))));
        }
    }
    let Soak { game, mut display, tick_times, collecting_times, most_heap, most_heap_pages, .. } = soak;
    let mut figures = Figures::new("soak", reloads, &tick_times, &game)?;
    figures.add("ticks", tick_times.len()).add("level_changes", reloads / RELOADS_A_LEVEL + 10 * levels.len() as u32);
    PARTS.iter().zip(0..).for_each(|(name, part)| _ = figures.add(name, report(&tenths, part)));
    let tenths_of = |(name, at): (&(_, &str), usize)| (name.1.into(), by_category.iter().map(|it| it[at]).collect());
    figures.add("heap_mb_by_category", Category::ALL.iter().zip(0..).map(tenths_of).collect::<Map<_, _>>());
    figures.add("collecting_p99_ms", quantile(&collecting_times, 0.99));
    figures.add("collecting_longest_ms", quantile(&[collecting_times.iter().copied().fold(0.0, f64::max)], 0.0));
    figures.add("ticks_collecting_over_1_ms", collecting_times.iter().filter(|time| **time > 1.0).count());
    figures.add("peak_heap_mb", megabytes(most_heap)).add("peak_heap_pages_mb", megabytes(most_heap_pages));
    figures.add("size", size).add("gpu", display.gpu.name());
    arguments.picture.screenshot.as_ref().map_or(Ok(()), |path| display.save_picture(path))?;
    display.close().map(|()| figures)
}
