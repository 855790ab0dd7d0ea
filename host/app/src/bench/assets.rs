//! Times cooking the corpus, starting on its cache, and overwriting its files under a running game.

use super::{Figures, milliseconds_since, quantile};
use crate::{
    cli::BenchArguments,
    display::{Display, Shot},
    game::{Game, GameOptions},
    project::{self, write_file},
};
use anyhow::{Context, Result, ensure};
use moonseed_assets::{WatchMode, Watcher};
use moonseed_base::{Files, Layer};
use moonseed_world::input::InputFrame;
use serde_json::json;
use std::{
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

const FRAME: Duration = Duration::from_micros(16_667);
const PATIENCE: Duration = Duration::from_secs(60);
const WARM_RUNS: usize = 9;
const COLOUR_MAP: &str = "kit/platformer/Textures/colormap.png";

/// It has every asset in memory by the end of its first tick.
const LOAD_ALL: &str = r#"local assets = require("engine.assets")
local Main = require("engine.behaviour").define()
function Main:start()
    self.held = {}
    for _, path in ipairs(assets.list("assets")) do
        table.insert(self.held, assets.kind_of(path) and assets.load(path))
    end
    assets.wait()
end
return Main
"#;

/// Ten solid copies of each file that is overwritten, and one of each model that shares the image.
const SHOW_KIT: &str = r#"local assets, world = require("engine.assets"), require("engine.world")
local Main = require("engine.behaviour").define()
function Main:start()
    for row, path in ipairs(assets.list("assets", "model")) do
        for column = 1, path:find("saved") and 10 or 1 do
            local components = { Model = { source = path }, Collider = {} }
            world.spawn({ position = { column * 5 - 25, 0, row * 4 - 60 }, components = components })
        end
    end
    require("engine.events").on("asset_changed", function()
        self.entity.name = "changed " .. require("engine.time").ticks()
    end)
end
return Main
"#;

/// The milliseconds that a whole process takes.
fn time_command(project: &Path, arguments: &[&str]) -> Result<f64> {
    let (mut command, start) = (Command::new(std::env::current_exe()?), Instant::now());
    let output = command.args(arguments).current_dir(project).stdout(Stdio::null()).output()?;
    ensure!(output.status.success(), "moonseed {} failed: {}", arguments[0], String::from_utf8_lossy(&output.stderr));
    Ok(milliseconds_since(start))
}

fn time_cooking(corpus: &Files, figures: &mut Figures) -> Result<()> {
    let folder = tempfile::tempdir()?;
    for path in corpus.list("").iter().filter(|path| !path.contains("Draco")) {
        write_file(&folder.path().join("assets").join(path), corpus.read(path)?)?;
    }
    write_file(&folder.path().join("scripts/main.lua"), LOAD_ALL)?;
    figures.add("cold_cook_ms", time_command(folder.path(), &["cook"])?.round());
    let start = ["run", "--headless", "--frames", "1"];
    // It cooks as colours the images that the cook needed only as other maps.
    figures.add("first_start_ms", time_command(folder.path(), &start)?.round());
    for (name, arguments) in [("warm_cook_ms", &["cook"][..]), ("warm_start_ms", &start)] {
        let times = (0..WARM_RUNS).map(|_| time_command(folder.path(), arguments)).collect::<Result<Vec<_>>>()?;
        figures.add(name, quantile(&times, 0.5));
    }
    Ok(())
}

/// Plays until a save has reached scripts, colliders and the finished picture. Returns the longest that the main thread
/// spent in one frame on anything but drawing and waiting for the GPU.
fn play_until_changed(game: &mut Game, display: &mut Display, size: [u32; 2]) -> Result<f64> {
    let name = |game: &Game| Some(game.vm.host()).map(|host| host.world.name(host.world.root()).to_owned());
    let (before, start, mut longest) = (name(game), Instant::now(), 0.0_f64);
    loop {
        let frame_start = Instant::now();
        game.poll();
        game.keep_pace(|_| InputFrame::default());
        let playing = milliseconds_since(frame_start);
        let stats = display.draw(game, Shot::still(size))?.unwrap_or_default();
        display.gpu.wait_until_idle()?;
        longest = longest.max(playing + stats.upload_time.as_secs_f64() * 1e3);
        if name(game) != before && stats.is_up_to_date {
            return Ok(longest);
        }
        ensure!(start.elapsed() < PATIENCE, "a save never took effect");
        std::thread::sleep(FRAME.saturating_sub(frame_start.elapsed()));
    }
}

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (corpus, folder) = (Files::new(vec![Layer::folder(&arguments.corpus)]), tempfile::tempdir()?);
    ensure!(corpus.exists(COLOUR_MAP), "{} is not the corpus; name that with --corpus", arguments.corpus.display());
    let saves = [
        ("vox", "assets/saved.vox", corpus.list("vox")),
        ("glb", "assets/saved.glb", corpus.list("kit/dungeon")),
        ("png", &format!("assets/{COLOUR_MAP}"), vec![COLOUR_MAP.to_owned()]),
    ];
    let kit = corpus.list("kit/platformer").into_iter().map(|path| (format!("assets/{path}"), path));
    for (to, from) in kit.chain(saves.iter().flat_map(|(_, to, from)| Some((to.to_string(), from.last()?.clone())))) {
        write_file(&folder.path().join(to), corpus.read(&from)?)?;
    }
    write_file(&folder.path().join("scripts/main.lua"), SHOW_KIT)?;
    let watcher = Some(Watcher::new(folder.path(), WatchMode::Native)?);
    let mut game = Game::start(
        project::open(folder.path(), []),
        GameOptions { watcher, is_attended: true, ..GameOptions::default() },
    )?;
    let (mut display, size) =
        (Display::new(&game, &arguments.picture, None)?, arguments.picture.size.unwrap_or([1280, 720]));
    game.assets.wait_for_all();
    (0..3).try_for_each(|_| display.draw(&game, Shot::still(size)).map(|_| game.tick(InputFrame::default())))?;
    display.pace_like_a_window()?;
    log::set_max_level(log::LevelFilter::Warn);

    let (count, mut all_times, mut by_kind) = (arguments.frames.unwrap_or(33), Vec::new(), Vec::new());
    for (kind, to, sources) in &saves {
        let (mut times, mut stalls) = (Vec::new(), Vec::new());
        for (round, from) in (0..count).zip(sources.iter().cycle()) {
            // Bytes after its end make it a file that the cache has never seen.
            let bytes = [&corpus.read(from)?[..], &round.to_le_bytes()].concat();
            game.keep_pace(|_| InputFrame::default());
            let start = Instant::now();
            write_file(&folder.path().join(to), bytes)?;
            stalls.push(play_until_changed(&mut game, &mut display, size).with_context(|| format!("saving {from}"))?);
            times.push(milliseconds_since(start));
        }
        let [median, longest, stall, longest_stall] =
            [(&times, 0.5), (&times, 0.9999), (&stalls, 0.5), (&stalls, 0.9999)]
                .map(|(all, share)| quantile(all, share));
        by_kind.push((
            kind,
            json!({ "median_ms": median, "longest_ms": longest, "stall_ms": stall, "longest_stall_ms": longest_stall }),
        ));
        all_times.extend(times);
    }
    let mut figures = Figures::new("assets", count, &all_times, &game)?;
    by_kind.into_iter().for_each(|(kind, of_kind)| _ = figures.add(kind, of_kind));
    figures.add("size", size).add("gpu", display.gpu.name());
    arguments.picture.screenshot.as_ref().map_or(Ok(()), |path| display.save_picture(path))?;
    display.close()?;
    time_cooking(&corpus, &mut figures).map(|()| figures)
}
