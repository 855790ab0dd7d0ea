//! The scenes of bodies and of cloth.

use super::{
    Figures, milliseconds_since, quantile,
    scenes::{frames, start},
};
use crate::cli::BenchArguments;
use anyhow::Result;
use moonseed_base::Reflect;
use moonseed_world::input::InputFrame;
use std::time::Instant;

/// The two take turns of this many frames, so that both meet the same moods of the machine and neither cools the other's cache.
const TURN: usize = 20;

fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    milliseconds_since(start)
}

pub fn stack(arguments: &BenchArguments) -> Result<Figures> {
    let count = arguments.count.unwrap_or(4000);
    let mut game = start(Vec::new(), "scenes.stack", [("count".into(), count.to_value())].into())?;
    let mut step_bare = game.vm.host().world.physics().bare_stepper();
    let (mut times, mut baseline) = (Vec::new(), Vec::new());
    for turn in frames(arguments).collect::<Vec<_>>().chunks(TURN) {
        let counted = |(frame, time): (&i64, f64)| (*frame >= 0).then_some(time);
        times.extend(turn.iter().map(|it| (it, time(|| game.tick(InputFrame::default())))).filter_map(counted));
        baseline.extend(turn.iter().map(|it| (it, time(&mut step_bare))).filter_map(counted));
    }
    let mut figures = Figures::new("stack", count, &times, &game)?;
    figures.add("baseline_median_ms", quantile(&baseline, 0.5));
    figures.add("awake", game.vm.host().world.physics().awake_bodies().count());
    Ok(figures)
}
