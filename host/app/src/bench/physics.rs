//! The scenes of bodies and of cloth.

use super::{
    Figures, milliseconds_since, quantile,
    scenes::{KNIGHT, frames, model_layers, start, time_ticks},
};
use crate::cli::BenchArguments;
use anyhow::{Result, ensure};
use moonseed_base::Reflect;
use moonseed_world::{components::Kind, input::InputFrame};
use std::time::Instant;

/// The two take turns of this many frames, so that both meet the same moods of the machine and neither cools the other's cache.
const TURN: usize = 20;
const PLANTS_A_CAPE: u32 = 200;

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
    let mut awake = 0;
    game.vm.host().world.physics().clone().visit_awake(|_, _| awake += 1);
    figures.add("awake", awake);
    Ok(figures)
}

/// The capes' time is of whole ticks, with all else that their scene does.
pub fn cloth(arguments: &BenchArguments) -> Result<Figures> {
    let (count, (layers, knight)) = (arguments.count.unwrap_or(50), model_layers(arguments));
    let properties = [("count".into(), count.to_value()), ("knight".into(), knight.to_owned().to_value())];
    let mut game = start(layers.clone(), "scenes.capes", properties.into())?;
    let mut figures = Figures::new("cloth", count, &time_ticks(&mut game, arguments).0, &game)?;
    let capes = game.vm.host().world.query(&[Kind::named("Cloth")?], None);
    let particles = capes.into_iter().map(|cape| Ok(game.vm.host().world.cloth_particles(cape)?.len()));
    figures.add("particles", particles.sum::<Result<usize>>()?);

    let plants = count.saturating_mul(PLANTS_A_CAPE);
    let mut game = start(layers, "scenes.meadow", [("count".into(), plants.to_value())].into())?;
    // The tick then leaves the plants out, for them to be timed apart: waking a worker for the walkers takes far longer.
    game.vm.host().is_unseen = true;
    let (mut ticks, mut times) = (Vec::new(), Vec::new());
    for frame in frames(arguments) {
        let (rest, plants) = (time(|| game.tick(InputFrame::default())), time(|| game.vm.host().world.step_cloth()));
        if frame >= 0 {
            ticks.push(rest + plants);
            times.push(plants);
        }
    }
    ensure!(
        game.vm.host().error_count == 0 && game.assets.problems().is_empty(),
        "the meadow did not run without errors"
    );
    figures.add("plants", plants).add("plants_median_ms", quantile(&times, 0.5));
    figures.add("plants_stirred", game.vm.host().world.stirred_count());
    figures.add("meadow_median_ms", quantile(&ticks, 0.5));
    figures.add("models", if knight == KNIGHT { "corpus" } else { "stand-ins" });
    Ok(figures)
}
