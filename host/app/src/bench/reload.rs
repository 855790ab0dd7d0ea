//! Times real saves in a large project that is running in real time, from the write to the first tick of new code.

use super::{Figures, milliseconds_since};
use crate::{
    cli::BenchArguments,
    game::{Game, GameOptions},
    project::{self, write_file},
};
use anyhow::{Result, ensure};
use moonseed_assets::{WatchMode, Watcher};
use moonseed_base::Layer;
use moonseed_world::input::InputFrame;
use std::{
    path::Path,
    time::{Duration, Instant},
};

const ASSETS_PER_SCRIPT: u32 = 40;
const METHODS_PER_SCRIPT: u32 = 12;
const IDLE_POLLS: u32 = 100_000;
const PATIENCE: Duration = Duration::from_secs(10);

fn module_name(script: u32) -> String {
    format!("game.area_{}.thing_{script}", script / 20)
}

fn script_path(root: &Path, script: u32) -> std::path::PathBuf {
    root.join(format!("scripts/{}.lua", module_name(script).replace('.', "/")))
}

/// A behaviour of about 80 lines that names its entity after the version of its code.
fn script_text(script: u32, version: u32) -> String {
    let method = |number| {
        format!(
            "function Thing:step_{number}(amount)\n    self.total = (self.total + amount * Thing.weights[1]) % 1000\n    \
             return self.total > limits.high and \"high\" or \"low\"\nend\n\n"
        )
    };
    format!(
        "local behaviour = require(\"engine.behaviour\")\nlocal events = require(\"engine.events\")\n\n\
         local Thing = behaviour.define({{ properties = {{ speed = 3 }}, state = {{ total = 0, seen = {{}} }} }})\n\
         Thing.weights = {{ 1, 2, 3 }}\nlocal limits = {{ high = 500 }}\n\n{}\
         function Thing:update(dt)\n    self:step_1(dt)\n    if self.version ~= {version} then\n        \
         self.version, self.entity.name = {version}, \"thing {script} version {version}\"\n    end\nend\n\n\
         events.on(\"ping\", function()\n    Thing.pinged = true\nend)\n\nreturn Thing\n",
        (1..=METHODS_PER_SCRIPT).map(method).collect::<String>()
    )
}

fn write_project(root: &Path, scripts: u32) -> Result<()> {
    let spawn = |script| format!("    world.spawn({{ components = {{ [\"{}\"] = {{}} }} }})\n", module_name(script));
    let spawns: String = (0..scripts).map(spawn).collect();
    let head = "local world = require(\"engine.world\")\nlocal Main = require(\"engine.behaviour\").define()\n";
    write_file(&root.join("scripts/main.lua"), format!("{head}function Main:start()\n{spawns}end\nreturn Main\n"))?;
    write_file(&root.join("scripts/conf.lua"), "return { script_time_limit = 600 }\n")?;
    (0..scripts).try_for_each(|script| write_file(&script_path(root, script), script_text(script, 0)))?;
    (0..scripts * ASSETS_PER_SCRIPT)
        .try_for_each(|asset| write_file(&root.join(format!("assets/set_{}/{asset}.glb", asset / 100)), "glTF"))
}

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (scripts, folder) = (arguments.count.unwrap_or(500), tempfile::tempdir()?);
    ensure!(scripts <= 10_000, "this scene takes at most 10000 scripts");
    write_project(folder.path(), scripts)?;
    let options = GameOptions {
        watcher: Some(Watcher::new(folder.path(), WatchMode::Native)?),
        is_attended: true,
        ..GameOptions::default()
    };
    let mut game = Game::start(project::assets([Layer::folder(folder.path())]), options)?;
    log::set_max_level(log::LevelFilter::Warn);

    let mut times = Vec::new();
    for version in 1..=arguments.frames.unwrap_or(30) {
        // Saves come at every moment of a tick, as a person's do.
        std::thread::sleep(Duration::from_micros(u64::from(version) * 7919 % 16_667));
        let script = version * 37 % scripts;
        let (text, name) = (script_text(script, version), format!("thing {script} version {version}"));
        let start = Instant::now();
        write_file(&script_path(folder.path(), script), text)?;
        loop {
            game.poll();
            game.keep_pace(|_| InputFrame::default());
            if game.vm.host().world.find(&name).is_some() {
                break;
            }
            ensure!(start.elapsed() < PATIENCE, "a save never took effect");
            game.wait_for_tick();
        }
        times.push(milliseconds_since(start));
    }
    let start = Instant::now();
    (0..IDLE_POLLS).for_each(|_| game.apply_saves());
    let idle = [milliseconds_since(start) / f64::from(IDLE_POLLS)];
    let mut figures = Figures::new("reload", scripts, &times, &game)?;
    figures.add("assets", scripts * ASSETS_PER_SCRIPT).add("idle_watch_ms", super::quantile(&idle, 0.5));
    Ok(figures)
}
