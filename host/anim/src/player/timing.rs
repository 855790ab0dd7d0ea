//! Finds the clips that a node keeps in step, and moves their clock.

use super::{
    clock::{Beat, Clock, Member},
    run::{Run, next},
    step::Step,
};
use crate::{Binding, Clip, clip::least_common_multiple};
use moonseed_assets::graph::{Blend, ClipSource, Node, Timing, Tree};
use std::sync::Arc;

/// Within a blend, a speed makes its clip longer or shorter, and cannot stop the clock.
const SLOWEST_MEMBER: f32 = 1e-3;

pub(super) fn timing_of(node: &Node) -> Option<&Timing> {
    match node {
        Node::Clip(_, timing) | Node::Blend(_, timing) => Some(timing),
        _ => None,
    }
}

/// The nodes that a blend plays now, with their weights.
pub(super) fn weigh(blend: &Blend, run: &Run, index: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
    let weights = blend.space.weigh(run.memories[index].eased.unwrap_or_default().truncate());
    weights.map(|(point, weight)| (blend.inputs[point], weight)).into_iter().filter(|(_, weight)| *weight > 0.0)
}

pub(super) fn clip_of<'a>(
    binding: &'a Binding,
    source: ClipSource,
    run: &'a Run,
    index: usize,
) -> Option<&'a Arc<Clip>> {
    match source {
        ClipSource::Named(clip) => Some(&binding.clips[clip]),
        _ => run.clips[index].as_ref(),
    }
}

/// Calls `found` for each clip that keeps in step with a node, whatever its weight.
pub(super) fn each_clip(binding: &Binding, tree: &Tree, run: &Run, index: usize, found: &mut impl FnMut(&Arc<Clip>)) {
    match &tree.nodes[index] {
        Node::Below => {}
        Node::Clip(source, _) => clip_of(binding, *source, run, index).into_iter().for_each(found),
        Node::Modifier { input, .. } => each_clip(binding, tree, run, *input, found),
        Node::Blend(blend, _) => {
            let is_synced = |input: &&usize| timing_of(&tree.nodes[**input]).is_none_or(|it| it.is_synced);
            blend.inputs.iter().filter(is_synced).for_each(|input| each_clip(binding, tree, run, *input, found));
        }
    }
}

/// A clock that counts as a node's clips have it. `None` for a node that keeps no time.
pub(super) fn measured(clock: Clock, binding: &Binding, tree: &Tree, run: &Run, index: usize) -> Option<Clock> {
    let (mut period, mut is_marked, mut has_length) = (1, false, false);
    each_clip(binding, tree, run, index, &mut |clip| {
        period = least_common_multiple(period, clip.track.marker_count().max(1));
        (is_marked, has_length) = (is_marked || clip.track.marker_count() > 0, has_length || clip.duration() > 0.0);
    });
    let loops = timing_of(&tree.nodes[index])?.loops && has_length;
    let (period, is_marked) = if loops { (f64::from(period), is_marked) } else { (1.0, false) };
    if (clock.loops, clock.is_marked) == (loops, is_marked) {
        return Some(Clock { period, ..clock });
    }
    let position = clock.phase() * period;
    Some(Clock { position, origin: position, earliest: position, period, loops, is_marked, has_ended: false, ..clock })
}

impl Step<'_> {
    /// `speed` is `None` for the node that has the clock.
    fn enlist(&mut self, tree: &Tree, run: &Run, index: usize, weight: f32, speed: Option<f32>) {
        let speed = match (timing_of(&tree.nodes[index]), speed) {
            (Some(timing), Some(_)) if !timing.is_synced => return,
            (Some(timing), Some(above)) => {
                let own = self.number(timing.speed);
                (above * own).abs().clamp(SLOWEST_MEMBER, 1e6).copysign(if own < 0.0 { -above } else { above })
            }
            (_, above) => above.unwrap_or(1.0),
        };
        match &tree.nodes[index] {
            Node::Below => {}
            Node::Clip(source, _) => {
                let clip = clip_of(self.binding, *source, run, index).cloned();
                self.scratch.members.extend(clip.map(|clip| Member { clip, weight, speed }));
            }
            Node::Modifier { input, .. } => self.enlist(tree, run, *input, weight, Some(speed)),
            Node::Blend(blend, _) => {
                weigh(blend, run, index)
                    .for_each(|(input, it)| self.enlist(tree, run, input, weight * it, Some(speed)));
            }
        }
    }

    fn new_clock(&mut self, tree: &Tree, run: &mut Run, index: usize, timing: &Timing, first_member: usize) -> Clock {
        let forerunner = run.forerunner.take_if(|_| tree.main() == Some(index));
        let mut clock = measured(forerunner.unwrap_or_default(), self.binding, tree, run, index).unwrap_or_default();
        if forerunner.is_some_and(|other| other.loops && clock.loops && other.is_marked == clock.is_marked) {
            return Clock { origin: clock.position, is_shared: true, ..clock };
        } else if forerunner.is_none() {
            let (start, members) = (self.number(timing.start) + run.cue.start, &self.scratch.members[first_member..]);
            let leader = members.iter().max_by(|a, b| a.weight.total_cmp(&b.weight));
            clock.position = leader.map_or(0.0, |it| it.clip.track.position_at(0.0, clock.measure()));
            clock.advance(start.into(), members);
            if !clock.loops && self.speed_of(run, timing) < 0.0 && start == 0.0 {
                clock.position = 1.0;
            }
        }
        let (id, is_shared) = (next(self.serials), matches!(tree.nodes[index], Node::Blend(..)));
        Clock { id, is_shared, origin: clock.position, earliest: clock.position, has_ended: false, ..clock }
    }

    fn speed_of(&self, run: &Run, timing: &Timing) -> f32 {
        self.number(timing.speed) * run.cue.speed
    }

    /// A node's clock as it stands, and the seconds by which it is to move.
    fn wind(&mut self, tree: &Tree, run: &mut Run, index: usize) -> (Beat, f64) {
        let (timing, first) =
            (timing_of(&tree.nodes[index]).expect("only such nodes keep time"), self.scratch.members.len());
        self.enlist(tree, run, index, 1.0, None);
        let clock = run.memories[index].clock.unwrap_or_else(|| self.new_clock(tree, run, index, timing, first));
        let beat = Beat { before: clock, after: clock, members: first..self.scratch.members.len(), is_reversed: false };
        (beat, self.seconds * f64::from(self.speed_of(run, timing)))
    }

    fn keep(&mut self, run: &mut Run, index: usize, beat: Beat) -> Beat {
        run.memories[index].clock = Some(beat.after);
        self.scratch.clocks.push((beat.after.id, beat.after.position));
        beat
    }

    pub fn tick(&mut self, tree: &Tree, run: &mut Run, index: usize) -> Beat {
        let (mut beat, seconds) = self.wind(tree, run, index);
        beat.after.advance(seconds, &self.scratch.members[beat.members.clone()]);
        self.keep(run, index, beat)
    }

    /// Moves the clocks of two states that blend by `share`. If the new one carries on from the old, they go as one.
    pub fn tick_both(&mut self, [old, new]: [(&Tree, &mut Run); 2], share: f32) -> [Option<Beat>; 2] {
        let (Some(old_main), Some(new_main)) = (old.0.main(), new.0.main()) else { return [None, None] };
        let mut wound = [self.wind(old.0, old.1, old_main), self.wind(new.0, new.1, new_main)];
        if wound[0].0.after.id == wound[1].0.after.id {
            // Each says how far it would go alone.
            let alone = wound.each_ref().map(|(beat, seconds)| {
                let mut clock = beat.after;
                clock.advance(*seconds, &self.scratch.members[beat.members.clone()]);
                clock.position
            });
            wound
                .iter_mut()
                .for_each(|(beat, _)| beat.after.position = alone[0] + (alone[1] - alone[0]) * f64::from(share));
        } else {
            wound
                .iter_mut()
                .for_each(|(beat, seconds)| beat.after.advance(*seconds, &self.scratch.members[beat.members.clone()]));
        }
        let [(old_beat, _), (new_beat, _)] = wound;
        [Some(self.keep(old.1, old_main, old_beat)), Some(self.keep(new.1, new_main, new_beat))]
    }
}
