//! One visit to a state, with all that its nodes remember.

use super::{clock::Clock, timing::weigh};
use crate::{Clip, pose::Mask, tasks::Stance};
use glam::Vec3;
use moonseed_assets::graph::{Node, Tree};
use moonseed_base::Reflect;
use std::sync::Arc;

/// What one node remembers.
#[derive(Reflect, Clone)]
pub(super) struct Memory {
    /// For a clip or a blend that keeps time.
    pub clock: Option<Clock>,
    /// A blend's place or a target, as far as it has been followed.
    pub eased: Option<Vec3>,
    /// A modifier's weight.
    pub gate: Option<f32>,
    /// The metres that a warp has added.
    pub spent: f32,
    /// For foot IK.
    pub stance: Option<Stance>,
}

/// How a clip is played outside the graph.
#[derive(Reflect, Clone)]
pub struct Cue {
    /// A factor.
    #[field(default = 1.0)]
    pub speed: f32,
    /// The seconds into it.
    pub start: f32,
    /// A mask or a joint.
    pub mask: Option<String>,
    /// How long it takes to go once it has ended. With none, it stays.
    pub fade_out: Option<f32>,
    /// Whether it also stays while nothing plays below it.
    pub waits_for_base: bool,
}

#[derive(Clone, Default)]
pub(super) struct Run {
    /// Tasks find their memories by this, whatever has been requested since they were made.
    pub id: u32,
    pub state: usize,
    pub seconds: f64,
    pub memories: Vec<Memory>,
    /// For each node that is not tied to one clip, what it plays.
    pub clips: Vec<Option<Arc<Clip>>>,
    pub cue: Cue,
    pub mask: Option<Arc<Mask>>,
    /// The clock that its own is to carry on from.
    pub forerunner: Option<Clock>,
}

impl Run {
    pub fn new(state: usize, tree: &Tree, serials: &mut u32) -> Self {
        let (memories, clips) = (vec![Memory::default(); tree.nodes.len()], vec![None; tree.nodes.len()]);
        Self { id: next(serials), state, memories, clips, ..Self::default() }
    }

    pub fn clock(&self, tree: &Tree) -> Option<Clock> {
        self.memories[tree.main()?].clock
    }

    /// The clock that says how far it has got. That is a point's own, while that has all the weight and keeps its own time.
    pub fn leading_clock(&self, tree: &Tree) -> Option<Clock> {
        let (mut index, mut clock) = (tree.main()?, self.clock(tree));
        loop {
            index = match &tree.nodes[index] {
                Node::Modifier { input, .. } => *input,
                Node::Blend(blend, _)
                    if let Some((input, _)) = weigh(blend, self, index).find(|(_, it)| *it >= 1.0) =>
                {
                    input
                }
                _ => return clock,
            };
            clock = self.memories[index].clock.or(clock);
        }
    }

    /// A state that plays nothing has ended from the start.
    pub fn is_over(&self, tree: &Tree) -> bool {
        tree.main().is_none() || self.leading_clock(tree).is_some_and(|clock| clock.is_over())
    }
}

pub(super) fn next(serials: &mut u32) -> u32 {
    *serials = serials.wrapping_add(1);
    *serials
}
