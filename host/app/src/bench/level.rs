//! Times loading a level of many instances, a save of their base, and rewinding a project.

use super::{Figures, milliseconds_since, quantile, replay};
use crate::{
    cli::BenchArguments,
    game::{Game, GameOptions},
    project::{self, write_file},
};
use anyhow::{Result, ensure};
use moonseed_base::{Layer, table_text::Document};
use moonseed_world::input::InputFrame;
use std::{
    fmt::Write,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

const BASE: &str = "prefabs/lamp.prefab";
const MAIN: &str = "local Main = require('engine.behaviour').define()\n\
    function Main.count_following(speed, range)\n\
        local count = 0\n\
        for _, lamp in ipairs(require('engine.world').query('lamp')) do\n\
            local follows = lamp:get('lamp').speed == speed and lamp:find('Light'):get('PointLight').range == range\n\
            count = count + (follows and 1 or 0)\n\
        end\n\
        require('engine.world').root().name = tostring(count)\n\
    end\n\
    return Main\n";
const LAMP: &str = "return require('engine.behaviour').define({ properties = { speed = 1, fuel = 10 } })\n";

/// Five entities: a behaviour, three shapes and a light.
fn base_text(version: u32) -> String {
    format!(
        "{{ entities = {{
            root = {{ name = 'Lamp', components = {{ lamp = {{ speed = {version} }} }} }},
            foot = {{ name = 'Foot', components = {{ Shape = {{ size = {{ 0.6, 0.2, 0.6 }} }} }} }},
            post = {{ name = 'Post', position = {{ 0, 1, 0 }}, components = {{ Shape = {{ kind = 'cylinder' }} }} }},
            bulb = {{ name = 'Bulb', parent = 'post', components = {{ Shape = {{ kind = 'sphere' }} }} }},
            light = {{ name = 'Light', parent = 'bulb', components = {{ PointLight = {{ range = {version} }} }} }},
        }} }}"
    )
}

/// Each instance has its own place, and overrides a field of an entity inside it.
fn write_project(root: &Path, count: u32) -> Result<()> {
    let mut level = "{ format = 1, entities = { root = {},\n".to_owned();
    for index in 0..count {
        let (x, z, glow) = (index % 100, index / 100, f64::from(index % 97) / 10.0);
        let overrides = format!("{{ bulb = {{ components = {{ Shape = {{ glow = {glow} }} }} }} }}");
        let id = index.wrapping_mul(0x9e37_79b9);
        writeln!(level, "k{id:08x} = {{ prefab = '{BASE}', position = {{ {x}, 0, {z} }}, overrides = {overrides} }},")?;
    }
    write_file(&root.join("prefabs/level.prefab"), Document::parse("level", (level + "} }").as_bytes())?.to_text())?;
    write_file(&root.join("scripts/conf.lua"), "return { script_time_limit = 600 }\n")?;
    write_file(&root.join("scripts/main.lua"), MAIN)?;
    write_file(&root.join("scripts/lamp.lua"), LAMP)
}

/// The time that some work takes, with the tick after it.
fn time(game: &mut Game, work: impl FnOnce(&Game)) -> f64 {
    let start = Instant::now();
    work(game);
    game.tick(InputFrame::default());
    milliseconds_since(start)
}

/// Times one load in a new game, and one edit after it.
fn measure(folder: &Path, count: u32) -> Result<Figures> {
    write_file(&folder.join(BASE), base_text(1))?;
    let mut game = Game::start(project::assets([Layer::folder(folder)]), GameOptions::default())?;
    let line = "local _ = require('engine.levels').load('prefabs/level.prefab')";
    let load = time(&mut game, |game| game.vm.run_console_line(line));
    write_file(&folder.join(BASE), base_text(2))?;
    let edit = time(&mut game, |game| _ = game.vm.reload(&[BASE.to_owned()]));
    game.vm.run_console_line("require('main').count_following(2, 2)");
    ensure!(game.vm.host().world.find(&count.to_string()).is_some(), "the edit did not reach every instance");
    let mut figures = Figures::new("level", count, &[load], &game)?;
    figures.add("load", load).add("base_edit", edit);
    Ok(figures)
}

/// A player's game starts with no memory to reuse. In one process, a small level would find a large one's.
fn measure_in_new_process(folder: &Path, count: u32) -> Result<Figures> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["bench", "level", "--count", &count.to_string(), "--one-round-in"]).arg(folder);
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "a round of the scene failed");
    Ok(Figures(serde_json::from_slice(&output.stdout)?))
}

/// The time of going back five seconds, after one minute of busy play and after ten.
fn measure_rewinds(arguments: &BenchArguments) -> Result<[f64; 2]> {
    let mut game = replay::start(arguments, GameOptions { is_attended: true, ..GameOptions::default() })?;
    let mut times = [0.0; 2];
    for (minutes, time) in [1, 9].into_iter().zip(&mut times) {
        replay::RestlessPlayer::default().play(&mut game, minutes * 3600);
        let before = game.vm.host().world.ticks();
        *time = self::time(&mut game, |game| game.vm.run_console_line("rewind 5"));
        ensure!(game.vm.host().world.ticks() + 299 <= before && game.vm.host().error_count == 0, "the rewind failed");
    }
    Ok(times)
}

pub fn run(arguments: &BenchArguments) -> Result<Figures> {
    let (count, rounds) = (arguments.count.unwrap_or(10_000), arguments.frames.unwrap_or(9));
    log::set_max_level(log::LevelFilter::Warn);
    if let Some(folder) = &arguments.one_round_in {
        return measure(folder, count);
    }
    ensure!(count < 20_000, "this scene takes under 20000 instances, as it also runs with ten times as many");
    let (small_folder, large_folder) = (tempfile::tempdir()?, tempfile::tempdir()?);
    write_project(small_folder.path(), count)?;
    write_project(large_folder.path(), count * 10)?;
    // By turns, so that whatever else the machine does weighs on both sizes alike.
    let (mut small, mut large) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        small.push(measure_in_new_process(small_folder.path(), count)?);
        large.push(measure_in_new_process(large_folder.path(), count * 10)?);
    }
    let times = |rounds: &[Figures], name: &str| rounds.iter().filter_map(|it| it.0[name].as_f64()).collect::<Vec<_>>();
    let mut figures = Figures::timed("level", count, &times(&small, "load"), small[0].0["hash"].clone());
    for name in ["load", "base_edit"] {
        figures.add(&format!("{name}_ms"), quantile(&times(&small, name), 0.5));
        figures.add(&format!("{name}_ten_times_ms"), quantile(&times(&large, name), 0.5));
        // Of the fastest rounds, since what a virtual machine asks for fresh memory varies tenfold from run to run.
        let [few, many] = [&small, &large].map(|rounds| times(rounds, name).into_iter().fold(f64::MAX, f64::min));
        figures.add(&format!("{name}_growth"), (many / few * 10.0).round() / 10.0);
    }
    let [early, late] = measure_rewinds(arguments)?.map(|time| quantile(&[time], 0.5));
    figures.add("rewind_after_one_minute_ms", early).add("rewind_after_ten_minutes_ms", late);
    Ok(figures)
}
