//! `moonseed bench`. `docs/performance.md` describes the scenes.

mod assets;
mod console;
mod editor;
mod level;
mod mods;
mod novelty;
mod physics;
mod play;
mod reload;
mod replay;
mod scenes;
mod soak;
mod sprites;

use crate::{
    cli::{BenchArguments, BenchScene},
    game::Game,
    platform, say,
};
use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};
use std::time::Instant;

pub fn run(arguments: &BenchArguments) -> Result<()> {
    arguments.workers.start()?;
    let mut figures = match arguments.scene {
        BenchScene::Movers => scenes::movers(arguments, "movers")?,
        BenchScene::MoversBulk => scenes::movers(arguments, "movers-bulk")?,
        BenchScene::Crowd => scenes::crowd(arguments)?,
        BenchScene::City => scenes::city(arguments)?,
        BenchScene::Stack => physics::stack(arguments)?,
        BenchScene::Cloth => physics::cloth(arguments)?,
        BenchScene::Sprites => sprites::run(arguments)?,
        BenchScene::Reload => reload::run(arguments)?,
        BenchScene::Replay => replay::run(arguments)?,
        BenchScene::Play => play::run(arguments)?,
        BenchScene::Soak => soak::run(arguments)?,
        BenchScene::Level => level::run(arguments)?,
        BenchScene::Assets => assets::run(arguments)?,
        BenchScene::Mods => mods::run(arguments)?,
        BenchScene::Editor => editor::run(arguments)?,
        BenchScene::Console => console::run(arguments)?,
    };
    figures.add("peak_resident_mb", platform::resident_bytes().map(|[_, most]| megabytes(most)));
    figures.add("build", if cfg!(debug_assertions) { "debug" } else { "release" });
    say(Value::Object(figures.0));
    Ok(())
}

struct Figures(Map<String, Value>);

impl Figures {
    /// Starts with what every scene reports. `times` are in milliseconds.
    fn new(scene: &str, count: u32, times: &[f64], game: &Game) -> Result<Self> {
        ensure!(
            game.vm.host().error_count == 0 && game.assets.problems().is_empty(),
            "the scene did not run without errors"
        );
        Ok(Self::timed(scene, count, times, game.vm.state_hash().into()))
    }

    fn timed(scene: &str, count: u32, times: &[f64], hash: Value) -> Self {
        let mut figures = Self(Map::new());
        figures.add("scene", scene).add("count", count);
        figures.add("median_ms", quantile(times, 0.5)).add("p99_ms", quantile(times, 0.99)).add("hash", hash);
        figures
    }

    fn add(&mut self, name: &str, value: impl Into<Value>) -> &mut Self {
        self.0.insert(name.into(), value.into());
        self
    }
}

/// To six decimals, which is a nanosecond.
fn quantile(times: &[f64], share: f64) -> Value {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    json!(sorted.get((sorted.len() as f64 * share) as usize).map(|time| (time * 1e6).round() / 1e6))
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

/// In millions of bytes, to two decimals.
fn megabytes(bytes: usize) -> f64 {
    (bytes as f64 / 1e4).round() / 100.0
}
