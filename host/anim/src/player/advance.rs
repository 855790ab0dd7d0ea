//! The first half of a tick: transitions are taken, clocks move, and the layers make their tasks.

use super::{
    Player, events,
    layer::Facts,
    run::Run,
    step::{Outcome, Scratch, Step},
};
use crate::{binding::SILENT, tasks::Task};
use glam::Affine3;
use std::cell::RefCell;

/// The transitions that a layer takes by itself in one tick.
const MAX_HOPS: usize = 8;
/// Weights that are meant to sum to 1 may fall this short.
const WHOLE: f32 = 0.99999;

thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());

impl Player {
    /// Takes a layer's first open transition that has a name, or else none, unless that leads to one of `avoided`.
    pub(super) fn take_transition(&mut self, index: usize, name: Option<&str>, avoided: &[usize]) -> bool {
        let (layer, definition) = (&mut self.layers[index], &self.binding.graph.layers[index]);
        let facts = Facts { variables: &self.variables, occurrences: &self.occurrences };
        let Some(found) = layer.find_open(definition, name, &facts).filter(|it| !avoided.contains(&it.to)) else {
            return false;
        };
        let run = Run::new(found.to, &definition.states[found.to].tree, &mut self.serials);
        layer.enter(
            definition,
            run,
            if self.has_begun { found.description.duration } else { 0.0 },
            found.description.synced,
        );
        true
    }

    fn take_automatic_transitions(&mut self) {
        for index in self.binding.own_layers() {
            let mut entered = [0; MAX_HOPS];
            for hop in 0..MAX_HOPS {
                if !self.take_transition(index, None, &entered[..hop]) {
                    break;
                }
                entered[hop] = self.layers[index].run.state;
            }
        }
        let top = self.layers.len() - 1;
        let (run, has_come) = (&self.layers[top].run, self.layers[top].fade.is_none());
        if let Some(fade) = run.cue.fade_out
            && has_come
            && run.is_over(&self.binding.graph.layers[top].states[run.state].tree)
            && (!run.cue.waits_for_base || self.has_base())
        {
            self.cue(top, SILENT, fade);
        }
    }

    /// Moves on by some seconds. Then [`Player::motion`] and the events are this tick's, and [`Player::pose`] is due.
    pub fn advance(&mut self, seconds: f64, world_from_model: Affine3) {
        self.forget_glances();
        self.take_automatic_transitions();
        self.has_begun = true;
        self.step(seconds, world_from_model, true);
    }

    /// Makes the tasks for how it stands, as one that is new or has been restored needs.
    pub fn glance(&mut self, world_from_model: Affine3) {
        self.forget_glances();
        self.step(0.0, world_from_model, false);
    }

    /// Until its first tick, scripts may still change the variables that its nodes start from.
    fn forget_glances(&mut self) {
        if !self.has_begun {
            let runs = self.layers.iter_mut().map(|layer| &mut layer.run).chain(&mut self.finishing);
            runs.for_each(|run| run.memories.fill_with(Default::default));
            self.clock_serials = 0;
        }
    }

    fn step(&mut self, seconds: f64, world_from_model: Affine3, is_tick: bool) {
        SCRATCH.with_borrow_mut(|scratch| {
            let graph = &self.binding.graph;
            self.seconds = seconds as f32;
            self.tasks.clear();
            let mut step = Step {
                binding: &self.binding,
                variables: &self.variables,
                slots: &self.slots,
                world_from_model,
                seconds,
                serials: &mut self.clock_serials,
                tasks: &mut self.tasks,
                scratch,
                layer: 0,
                is_current: true,
                first_sighting: 0,
                below: Outcome::default(),
            };
            let mut below = Outcome::default();
            for (index, (layer, definition)) in self.layers.iter_mut().zip(&graph.layers).enumerate() {
                if layer.is_silent(definition) {
                    layer.run.seconds += seconds;
                    continue;
                }
                let weight = step.number(definition.weight).clamp(0.0, 1.0);
                let (is_first, earlier) = (step.tasks.is_empty(), step.scratch.sightings.len());
                step.layer = index;
                let outcome = layer.play(definition, weight, &mut step);
                let hidden = Some(outcome.cover * weight).filter(|it| *it < WHOLE).unwrap_or(1.0);
                if !is_first || hidden < 1.0 {
                    is_first.then(|| step.tasks.insert(0, Task::Rest));
                    step.tasks.push(if definition.is_additive { Task::Add(weight) } else { Task::LayOver(weight) });
                }
                step.scratch.sightings[..earlier].iter_mut().for_each(|sighting| sighting.weight *= 1.0 - hidden);
                below = Outcome::default()
                    .plus(below, if outcome.is_warped { 0.0 } else { 1.0 - hidden })
                    .plus(outcome, weight);
            }
            if step.tasks.is_empty() {
                step.tasks.push(Task::Rest);
            }

            let [finish, cosmetic] = &mut self.finishing;
            (step.below, step.first_sighting, step.layer, step.is_current) = (below, 0, 0, true);
            step.prepare(&graph.finish, finish, true);
            let motion = step.finish(&graph.finish, finish).motion;
            (self.first_cosmetic, step.is_current) = (step.tasks.len(), false);
            step.prepare(&graph.cosmetic, cosmetic, true);
            step.finish(&graph.cosmetic, cosmetic);
            if is_tick {
                self.motion = motion;
                events::gather(&mut self.occurrences, &mut scratch.sightings, &scratch.clocks, &self.labels);
            }
            scratch.members.clear();
            scratch.sightings.clear();
            scratch.clocks.clear();
        });
    }
}

impl Step<'_> {
    fn finish(&mut self, tree: &moonseed_assets::graph::Tree, run: &mut Run) -> Outcome {
        if tree.nodes.len() > 1 { self.play_tree(tree, run, 1.0, None) } else { self.below }
    }
}
