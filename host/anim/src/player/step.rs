//! One step through the nodes of a state, which yields root motion, sightings of events, and tasks.

use super::{
    clock::{Beat, Member},
    events::{self, Role, Sighting},
    run::Run,
    timing::{clip_of, each_clip, timing_of, weigh},
};
use crate::{
    Binding, Clip, Motion,
    motion::{approach, easing},
    tasks::{Address, Task},
};
use glam::{Affine3, Vec3};
use moonseed_assets::graph::{Change, ClipSource, Gate, Node, Operand, Tree};
use std::sync::Arc;

/// Lists that a step fills and empties.
#[derive(Default)]
pub(super) struct Scratch {
    pub members: Vec<Member>,
    pub sightings: Vec<Sighting>,
    pub clocks: Vec<(u32, f64)>,
}

pub(super) struct Step<'a> {
    pub binding: &'a Binding,
    pub variables: &'a [Vec3],
    pub slots: &'a [Option<Arc<Clip>>],
    pub world_from_model: Affine3,
    pub seconds: f64,
    pub serials: &'a mut u32,
    pub tasks: &'a mut Vec<Task>,
    pub scratch: &'a mut Scratch,
    /// The rest is about the state that is being played. Its nodes see the sightings from `first_sighting` on.
    pub layer: usize,
    pub is_current: bool,
    pub first_sighting: usize,
    pub below: Outcome,
}

/// What comes with the pose that a node has left on the stack.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub motion: Motion,
    /// How far it hides the whole body of the layers below.
    pub cover: f32,
    pub is_warped: bool,
}

impl Outcome {
    pub fn plus(self, other: Self, weight: f32) -> Self {
        let (motion, cover) = (self.motion + other.motion * weight, self.cover + other.cover * weight);
        Self { motion, cover, is_warped: self.is_warped || other.is_warped }
    }
}

impl Step<'_> {
    pub fn number(&self, operand: Operand) -> f32 {
        match operand {
            Operand::Number(number) => number,
            Operand::Variable(index) => self.variables[index].x,
        }
    }

    fn ease(&self, eased: &mut Option<Vec3>, wanted: Vec3, lag: f32) -> Vec3 {
        // It must arrive, or a blend would go on sampling clips of next to no weight.
        let next = eased.map(|last| last.lerp(wanted, easing(self.seconds as f32, lag)));
        *eased.insert(next.filter(|next| lag > 0.0 && next.distance_squared(wanted) > 1e-8).unwrap_or(wanted))
    }

    /// Has blends follow their variables. A state that fades out keeps the clips that its slots had.
    pub fn prepare(&self, tree: &Tree, run: &mut Run, is_current: bool) {
        run.seconds += self.seconds;
        for (index, node) in tree.nodes.iter().enumerate() {
            match node {
                Node::Blend(blend, _) => {
                    let [x, y] = blend.by.map(|operand| self.number(operand));
                    self.ease(&mut run.memories[index].eased, Vec3::new(x, y, 0.0), blend.smoothing);
                }
                Node::Clip(ClipSource::Slot(slot), _)
                    if is_current
                        && run.clips[index].as_ref().map(Arc::as_ptr)
                            != self.slots[*slot].as_ref().map(Arc::as_ptr) =>
                {
                    (run.clips[index], run.memories[index].clock) = (self.slots[*slot].clone(), None);
                }
                _ => {}
            }
        }
    }

    /// `beat` is that of its main clock, if that has been moved already.
    pub fn play_tree(&mut self, tree: &Tree, run: &mut Run, weight: f32, beat: Option<Beat>) -> Outcome {
        let Some(root) = tree.nodes.len().checked_sub(1) else {
            self.tasks.push(Task::Nothing);
            return Outcome::default();
        };
        let beat = beat.or_else(|| tree.main().map(|main| self.tick(tree, run, main)));
        self.play(tree, run, root, weight, beat.as_ref().map(|beat| (beat, weight)), tree.main())
    }

    /// `beat` comes with the weight of the node that has its clock. `keeper` is that node, if it lies further down.
    fn play(
        &mut self,
        tree: &Tree,
        run: &mut Run,
        index: usize,
        weight: f32,
        beat: Option<(&Beat, f32)>,
        keeper: Option<usize>,
    ) -> Outcome {
        let own = match (timing_of(&tree.nodes[index]).filter(|_| keeper != Some(index)), beat) {
            (Some(timing), Some((beat, whole))) if timing.is_synced => (self.number(timing.speed) < 0.0)
                .then(|| (Beat { is_reversed: !beat.is_reversed, ..beat.clone() }, whole)),
            (timing, _) => timing.map(|_| (self.tick(tree, run, index), weight)),
        };
        let beat = own.as_ref().map(|(own, whole)| (own, *whole)).or(beat);
        match &tree.nodes[index] {
            Node::Below => self.below,
            Node::Clip(source, _) => match clip_of(self.binding, *source, run, index).zip(beat) {
                Some((clip, (beat, whole))) => self.play_clip(clip, beat, [weight, whole]),
                None => {
                    self.tasks.push(Task::Nothing);
                    Outcome::default()
                }
            },
            Node::Blend(blend, _) => {
                let (mut outcome, mut sum) = (Outcome::default(), 0.0);
                for (input, share) in weigh(blend, run, index) {
                    outcome = outcome.plus(self.play(tree, run, input, weight * share, beat, None), share);
                    self.tasks.extend((sum > 0.0).then(|| Task::Blend(share / (sum + share))));
                    sum += share;
                }
                outcome
            }
            Node::Modifier { input, gate, change } => {
                let outcome = self.play(tree, run, *input, weight, beat, keeper);
                if let Change::Warp(warp) = change {
                    return self.warp(warp, gate, &mut run.memories[index], outcome);
                }
                let strength = self.open(gate, &mut run.memories[index].gate, weight);
                self.modify(tree, run, index, change, [strength, weight]);
                outcome
            }
        }
    }

    fn play_clip(&mut self, clip: &Arc<Clip>, beat: &Beat, weights: [f32; 2]) -> Outcome {
        let measure = beat.after.measure();
        let times = [beat.before.position, beat.after.position].map(|it| clip.track.time_at(beat.follow(it), measure));
        self.tasks.push(Task::Sample(clip.clone(), clip.track.wrap(times[1], measure.loops) as f32));
        if !clip.events.is_empty() {
            let members = &self.scratch.members[beat.members.clone()];
            let role = Role { layer: self.layer, is_current: self.is_current, weights, members };
            events::sight(clip, beat, times, role, &mut self.scratch.sightings);
        }
        Outcome { motion: clip.travel(times[0], times[1]).0, cover: 1.0, is_warped: false }
    }

    /// Within the pose of a node that has this weight.
    fn level(&self, event: &str, weight: f32) -> f32 {
        (events::level(&self.scratch.sightings[self.first_sighting..], event) / weight.max(1e-6)).min(1.0)
    }

    fn open(&self, gate: &Gate, last: &mut Option<f32>, weight: f32) -> f32 {
        let wanted =
            self.number(gate.weight).clamp(0.0, 1.0) * gate.event.as_ref().map_or(1.0, |it| self.level(it, weight));
        *last.insert(last.map_or(wanted, |last| approach(last, wanted, self.seconds as f32, gate.fade)))
    }

    /// Leaves how the pose of a node differs from the first frame of a clip.
    pub fn subtract_reference(&mut self, tree: &Tree, run: &Run, index: usize, reference: Option<usize>) {
        let mut clip = reference.map(|reference| self.binding.clips[reference].clone());
        each_clip(self.binding, tree, run, index, &mut |first| _ = clip.get_or_insert_with(|| first.clone()));
        self.tasks.extend([clip.map_or(Task::Nothing, |clip| Task::Sample(clip, 0.0)), Task::Subtract]);
    }

    fn modify(&mut self, tree: &Tree, run: &mut Run, index: usize, change: &Change, [strength, weight]: [f32; 2]) {
        let first_task = self.tasks.len();
        let task = match change {
            Change::Add { node, reference, mask } => {
                self.play(tree, run, *node, weight * strength, None, None);
                self.subtract_reference(tree, run, *node, *reference);
                self.tasks.extend(mask.map(|mask| Task::Mask(self.binding.masks[mask].clone())));
                Task::Add(strength)
            }
            Change::LookAt(look) => {
                let target = self.ease(&mut run.memories[index].eased, self.variables[look.target], look.smoothing);
                Task::LookAt { look: look.clone(), target, weight: strength }
            }
            Change::TwoBone { joints, target, pole } => Task::Reach {
                joints: joints.map(|joint| self.binding.joints[joint]),
                target: self.variables[*target],
                pole: pole.map(|pole| self.variables[pole]),
                weight: strength,
            },
            Change::Feet(feet) => {
                let event = |foot: usize| feet.feet.get(foot)?.event.as_ref();
                let levels = std::array::from_fn(|foot| event(foot).map_or(1.0, |event| self.level(event, weight)));
                run.memories[index].stance.take_if(|_| strength == 0.0);
                Task::Feet {
                    feet: feet.clone(),
                    levels,
                    weight: strength,
                    memory: Address { run: run.id, node: index },
                }
            }
            Change::Warp(_) => return,
        };
        if strength > 0.0 { self.tasks.push(task) } else { self.tasks.truncate(first_task) }
    }
}
