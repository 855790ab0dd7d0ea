//! The scenes that are timed frame by frame. Each is built by its script in `tests/benchmarks/scenes/`.

use super::{Figures, milliseconds_since, quantile};
use crate::{
    cli::BenchArguments,
    display::{Display, Shot},
    embedded,
    game::{Game, GameOptions},
    project,
};
use anyhow::Result;
use moonseed_base::{Layer, Reflect, Table};
use moonseed_diagnostics::{
    memory::{self, Category},
    profile,
};
use moonseed_render::FrameStats;
use moonseed_world::input::InputFrame;
use serde_json::Map;
use std::{ops::Range, time::Instant};

const WARM_UP_FRAMES: u32 = 100;
const TIMED_FRAMES: u32 = 300;
const PROFILED_FRAMES: usize = 60;
/// The profiler starts with the next frame, and hears from the GPU two later.
const FRAMES_UNTIL_PROFILED: usize = 3;
const CITY_KIT: &str = "corpus/kit/dungeon";
pub const KNIGHT: &str = "corpus/characters/Knight.glb";

/// Frames with negative numbers warm up.
pub fn frames(arguments: &BenchArguments) -> Range<i64> {
    let timed = arguments.frames.unwrap_or(TIMED_FRAMES);
    -i64::from(WARM_UP_FRAMES.min(timed))..timed.into()
}

pub fn start(layers: Vec<Layer>, scene: &str, properties: Table) -> Result<Game> {
    let assets = project::assets(layers.into_iter().chain([Layer::Embedded(embedded::BENCHMARKS)]));
    let mut game = Game::start(assets, GameOptions { main: Some((scene, properties)), ..GameOptions::default() })?;
    game.assets.wait_for_all();
    game.poll();
    Ok(game)
}

/// The time of each, and the blocks that all threads have allocated in them all.
pub fn time_ticks(game: &mut Game, arguments: &BenchArguments) -> (Vec<f64>, usize) {
    let (mut times, mut allocations) = (Vec::new(), 0);
    for frame in frames(arguments) {
        let (before, start) = (memory::allocation_count(), Instant::now());
        game.tick(InputFrame::default());
        let (time, allocated) = (milliseconds_since(start), memory::allocation_count() - before);
        if frame >= 0 {
            times.push(time);
            allocations += allocated;
        }
    }
    (times, allocations)
}

/// The corpus and the models that stand in for it, and the knight or its stand-in.
pub fn model_layers(arguments: &BenchArguments) -> (Vec<Layer>, &'static str) {
    let corpus = Layer::Folder { root: arguments.corpus.clone(), mount: "corpus/" };
    let layers = vec![corpus, Layer::Embedded(embedded::STAND_INS)];
    let knight = if project::files(layers.clone()).exists(KNIGHT) { KNIGHT } else { "stand_ins/knight.glb" };
    (layers, knight)
}

pub fn crowd(arguments: &BenchArguments) -> Result<Figures> {
    let (count, (layers, knight)) = (arguments.count.unwrap_or(1000), model_layers(arguments));
    if knight != KNIGHT {
        log::warn!("{} has no characters/Knight.glb, so another model stands in", arguments.corpus.display());
    }
    let properties = [("count".into(), count.to_value()), ("knight".into(), knight.to_owned().to_value())];
    let mut game = start(layers, "scenes.crowd", properties.into())?;
    let (times, allocations) = time_ticks(&mut game, arguments);
    let mut figures = Figures::new("crowd", count, &times, &game)?;
    figures.add("allocations", allocations).add("lua_bytes_per_tick", lua_bytes_per_tick(&game));
    figures.add("models", if knight == KNIGHT { "corpus" } else { "stand-ins" });
    Ok(figures)
}

fn lua_bytes_per_tick(game: &Game) -> usize {
    const SAMPLED_TICKS: usize = 10;
    game.vm.measure_allocation(|| (0..SAMPLED_TICKS).for_each(|_| game.vm.tick())).div_ceil(SAMPLED_TICKS)
}

/// The bytes that the host and Lua hold, and the same with the free room in Lua's pages.
fn held_bytes(game: &Game) -> [usize; 2] {
    let (of_lua, all) = (game.vm.live_bytes(), memory::total_bytes());
    [all - Category::GameScripts.bytes() + of_lua, all]
}

pub fn movers(arguments: &BenchArguments, scene: &str) -> Result<Figures> {
    let (count, script) = (arguments.count.unwrap_or(10_000), format!("scenes.{}", scene.replace('-', "_")));
    let start_with = |count: u32| start(Vec::new(), &script, [("count".into(), count.to_value())].into());
    let empty = held_bytes(&start_with(0)?);
    let mut game = start_with(count)?;
    let (times, _) = time_ticks(&mut game, arguments);
    let mut figures = Figures::new(scene, count, &times, &game)?;
    figures.add("lua_bytes_per_tick", lua_bytes_per_tick(&game));
    let full = held_bytes(&game);
    let [live, with_room] = [0, 1].map(|which| full[which].saturating_sub(empty[which]) / count as usize);
    figures.add("bytes_per_entity", live).add("bytes_per_entity_with_free_room", with_room);
    let world = &game.vm.host().world;
    let sum_of_places: glam::DVec3 =
        world.query(&[], None).iter().map(|it| world.matrix(*it).translation.as_dvec3()).sum();
    figures.add("sum_of_places", sum_of_places.to_array());
    Ok(figures)
}

pub fn city(arguments: &BenchArguments) -> Result<Figures> {
    let (count, size) = (arguments.count.unwrap_or(11_375), arguments.picture.size.unwrap_or([1920, 1080]));
    let (layers, knight) = model_layers(arguments);
    let files = project::files(layers.clone());
    let models_in = |folder| files.list(folder).into_iter().filter(|path| path.ends_with(".glb")).collect::<Vec<_>>();
    let has_kit = !models_in(CITY_KIT).is_empty();
    if !has_kit {
        log::warn!("{} has no kit/dungeon/*.glb, so other models stand in", arguments.corpus.display());
    }
    let models = models_in(if has_kit { CITY_KIT } else { "stand_ins/kit" });
    let mut game = start(
        layers,
        "scenes.city",
        [
            ("count".into(), count.to_value()),
            ("models".into(), models.to_value()),
            ("knight".into(), knight.to_owned().to_value()),
        ]
        .into(),
    )?;
    let mut display = Display::new(&game, &arguments.picture, None)?;

    let (mut times, mut cpu_times, mut stats) = (Vec::new(), Vec::new(), FrameStats::default());
    for frame in frames(arguments) {
        let start = Instant::now();
        game.tick(InputFrame::default());
        stats = display.draw(&game, Shot::still(size))?.unwrap_or_default();
        let cpu_time = milliseconds_since(start);
        display.gpu.wait_until_idle()?;
        if frame >= 0 {
            times.push(milliseconds_since(start));
            cpu_times.push(cpu_time);
        }
    }
    let mut figures = Figures::new("city", count, &times, &game)?;
    figures.add("cpu_median_ms", quantile(&cpu_times, 0.5)).add("draw_calls_per_view", stats.draw_calls_per_view);
    figures.add("instances_uploaded_per_frame", stats.uploaded_instances);
    let drawn = game.vm.host().drawing.stats.clone();
    figures.add("instances_drawn", drawn.instances).add("triangles", drawn.triangles);
    figures.add("shadow_triangles", drawn.shadow_triangles).add("lights_in_view", drawn.lights);
    figures
        .add("size", size)
        .add("gpu", display.gpu.name())
        .add("models", if has_kit { "corpus" } else { "stand-ins" });
    arguments.picture.screenshot.as_ref().map_or(Ok(()), |path| display.save_picture(path))?;
    let rows = profile_frames(&mut game, &mut display, size, times.len().min(PROFILED_FRAMES))?;
    for (name, kind) in [("gpu_pass_ms", profile::Kind::Gpu), ("cpu_scope_ms", profile::Kind::Host)] {
        // The GPU's times come two frames late, so fewer frames have them.
        let mean = |row: &profile::Row| if kind == profile::Kind::Gpu { row.mean / row.calls } else { row.mean };
        let of_kind = rows.iter().filter(|row| row.kind == kind);
        figures
            .add(name, of_kind.map(|row| (row.name.clone(), quantile(&[mean(row) * 1e3], 0.0))).collect::<Map<_, _>>());
    }
    display.close().map(|()| figures)
}

/// Profiling takes time, so it has frames of its own.
fn profile_frames(game: &mut Game, display: &mut Display, size: [u32; 2], count: usize) -> Result<Vec<profile::Row>> {
    for _ in 0..count + FRAMES_UNTIL_PROFILED {
        profile::report();
        game.tick(InputFrame::default());
        display.draw(game, Shot::still(size))?;
        display.gpu.wait_until_idle()?;
    }
    Ok(profile::report().0)
}
