//! A layer's state machine, and the blend from one state into the next.

use super::{
    clock::Beat,
    events::Occurrence,
    run::Run,
    step::{Outcome, Step},
};
use crate::{Motion, pose::Pose, tasks::Task};
use glam::Vec3;
use moonseed_assets::graph::{self, Transition};
use moonseed_base::Reflect;

/// A blend into the current state.
#[derive(Reflect, Clone, Copy)]
pub(super) struct Fade {
    /// In seconds.
    pub elapsed: f32,
    /// Likewise.
    #[field(default = 1.0, above = 0.0)]
    pub duration: f32,
    /// Whether the two states keep in step.
    pub is_synced: bool,
    /// Whether a step has shown any of it.
    pub is_shown: bool,
    /// The root motion of a second, in the last step or in the pose that it fades from.
    pub pace: Motion,
    /// Likewise, as in an `Outcome`.
    pub cover: f32,
}

impl Fade {
    pub fn share(&self) -> f32 {
        let time = (self.elapsed / self.duration).clamp(0.0, 1.0);
        time * time * (3.0 - 2.0 * time)
    }
}

#[derive(Clone)]
pub(super) enum Source {
    Run(Box<Run>),
    /// The pose of a blend that was interrupted. Tasks may still be waiting to write it, so it is fetched in the next step.
    Cached {
        is_fetched: bool,
    },
}

#[derive(Clone)]
pub(super) struct Layer {
    pub run: Run,
    pub fade: Option<(Fade, Source)>,
    /// What the blend last came to, and what it fades from after an interruption.
    pub kept: Pose,
    pub cached: Pose,
}

/// What a transition's conditions look at.
pub(super) struct Facts<'a> {
    pub variables: &'a [Vec3],
    pub occurrences: &'a [Occurrence],
}

impl Layer {
    pub fn new(run: Run) -> Self {
        Self { run, fade: None, kept: Pose::default(), cached: Pose::default() }
    }

    /// The first open transition that has this name, or none.
    pub fn find_open<'a>(&self, layer: &'a graph::Layer, name: Option<&str>, facts: &Facts) -> Option<&'a Transition> {
        let state = &layer.states[self.run.state];
        let global = layer.global.iter().filter(|it| name.is_some() || it.to != self.run.state);
        state.transitions.iter().chain(global).find(|Transition { conditions, description: it, .. }| {
            let holds = |&(index, low, high): &(usize, f32, f32)| {
                low < facts.variables[index].x && facts.variables[index].x < high
            };
            let progress = || self.run.leading_clock(&state.tree).map_or(0.0, |clock| clock.progress());
            let is_during = |event: &String| {
                facts.occurrences.iter().any(|it| !it.ended && it.event.0.name == *event && *it.layer.0 == layer.name)
            };
            it.name.as_deref() == name
                && conditions.iter().all(holds)
                && self.run.seconds as f32 >= it.after
                && (!it.at_end || self.run.is_over(&state.tree))
                && (it.after_phase == 0.0 || progress() as f32 >= it.after_phase)
                && it.during.as_ref().is_none_or(|event| self.run.seconds > 0.0 && is_during(event))
        })
    }

    pub fn enter(&mut self, layer: &graph::Layer, mut run: Run, duration: f32, is_synced: bool) {
        if is_synced {
            run.forerunner = self.run.clock(&layer.states[self.run.state].tree).or(self.run.forerunner);
        }
        let old = std::mem::replace(&mut self.run, run);
        let (last, source) = match self.fade.take() {
            None => (Fade::default(), Source::Run(Box::new(old))),
            // A state that was only passed through is never seen.
            Some((fade, source)) if !fade.is_shown => (fade, source),
            Some((fade, _)) => (fade, Source::Cached { is_fetched: false }),
        };
        let fade = Fade { elapsed: 0.0, duration, is_synced, is_shown: false, ..last };
        self.fade = (duration > 0.0).then_some((fade, source));
    }

    pub fn is_silent(&self, layer: &graph::Layer) -> bool {
        self.fade.is_none() && layer.states[self.run.state].tree.nodes.is_empty()
    }

    pub fn runs(&mut self) -> impl Iterator<Item = &mut Run> {
        let old = if let Some((_, Source::Run(run))) = &mut self.fade { Some(&mut **run) } else { None };
        [&mut self.run].into_iter().chain(old)
    }

    pub fn play(&mut self, layer: &graph::Layer, weight: f32, step: &mut Step) -> Outcome {
        let seconds = step.seconds as f32;
        self.fade.iter_mut().for_each(|(fade, _)| fade.elapsed += seconds);
        self.fade.take_if(|(fade, _)| fade.elapsed >= fade.duration - 1e-5);
        let tree = &layer.states[self.run.state].tree;
        step.prepare(tree, &mut self.run, true);
        let Some((fade, source)) = &mut self.fade else {
            return step.play_state(layer, &mut self.run, weight, None, true);
        };

        let (share, mut beat) = (fade.share(), None);
        let old = match source {
            Source::Run(run) => {
                let (old_tree, mut old_beat) = (&layer.states[run.state].tree, None);
                step.prepare(old_tree, run, false);
                if fade.is_synced {
                    [old_beat, beat] = step.tick_both([(old_tree, run), (tree, &mut self.run)], share);
                }
                step.play_state(layer, run, weight * (1.0 - share), old_beat, false)
            }
            Source::Cached { is_fetched } => {
                if !std::mem::replace(is_fetched, true) {
                    std::mem::swap(&mut self.kept, &mut self.cached);
                }
                step.tasks.push(Task::Recall(step.layer));
                Outcome { motion: fade.pace * seconds, cover: fade.cover, is_warped: false }
            }
        };
        let new = step.play_state(layer, &mut self.run, weight * share, beat, true);
        step.tasks.extend([Task::Blend(share), Task::Keep(step.layer)]);
        let mut outcome = Outcome::default().plus(old, 1.0 - share).plus(new, share);
        // A warp must arrive even if its event ends before the blend does.
        if new.is_warped {
            outcome.motion = new.motion;
        }
        if seconds > 0.0 {
            fade.is_shown = true;
            if matches!(source, Source::Run(_)) {
                (fade.pace, fade.cover) = (outcome.motion * (1.0 / seconds), outcome.cover);
            }
        }
        outcome
    }
}

impl Step<'_> {
    fn play_state(
        &mut self,
        layer: &graph::Layer,
        run: &mut Run,
        weight: f32,
        beat: Option<Beat>,
        is_current: bool,
    ) -> Outcome {
        let state = &layer.states[run.state];
        (self.is_current, self.first_sighting) = (is_current, self.scratch.sightings.len());
        let outcome = self.play_tree(&state.tree, run, weight, beat);
        if let Some(root) = state.tree.nodes.len().checked_sub(1).filter(|_| layer.is_additive) {
            self.subtract_reference(&state.tree, run, root, state.reference);
        }
        let mask = run.mask.as_ref().or(state.mask.map(|mask| &self.binding.masks[mask]));
        self.tasks.extend(mask.cloned().map(Task::Mask));
        if mask.is_some() || layer.is_additive { Outcome::default() } else { outcome }
    }
}
