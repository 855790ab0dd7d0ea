//! A graph joined to a rig: all its names have been found.

use crate::{Clip, Rig, Skeleton, pose::Mask};
use glam::Vec3;
use moonseed_assets::{
    Assets,
    graph::{AnimGraph, ClipSource, Layer, Mention, Node, Operand, State, Timing, Tree, find_named},
};
use moonseed_base::{Error, Result};
use std::sync::Arc;

/// The states of the two layers that every graph is given: one below its own for `Animator.clip`, and one above them
/// for `play`.
pub(crate) const SILENT: usize = 0;
pub(crate) const ONCE: usize = 1;
pub(crate) const LOOPING: usize = 2;

pub struct Binding {
    pub(crate) graph: AnimGraph,
    pub(crate) skeleton: Arc<Skeleton>,
    pub(crate) forward: Vec3,
    /// In the order of the graph's lists.
    pub(crate) clips: Vec<Arc<Clip>>,
    pub(crate) joints: Vec<usize>,
    pub(crate) masks: Vec<Arc<Mask>>,
}

fn cued_layer(name: &str) -> Layer {
    let playing = |name: &str, loops| {
        let timing = Timing { speed: Operand::Number(1.0), start: Operand::Number(0.0), loops, is_synced: true };
        let tree = Tree { nodes: vec![Node::Clip(ClipSource::Given, timing)], keys: vec!["clip_1".to_owned()] };
        State { name: name.to_owned(), tree, ..State::default() }
    };
    let states =
        vec![State { name: "silent".to_owned(), ..State::default() }, playing("once", false), playing("looping", true)];
    Layer {
        name: name.to_owned(),
        initial: SILENT,
        states,
        global: Vec::new(),
        weight: Operand::Number(1.0),
        is_additive: false,
    }
}

fn find_all<T>(mentions: &[Mention], errors: &mut Vec<Error>, find: impl Fn(&str) -> Result<T>) -> Vec<T> {
    let found = mentions.iter().map(|it| find(&it.name).map_err(|error| errors.push(error.context(&it.place))));
    found.flatten().collect()
}

impl Binding {
    /// Fails with every name that is wrong, each after its place.
    pub fn new(graph: &AnimGraph, rig: &Rig, assets: &Assets) -> std::result::Result<Self, Vec<Error>> {
        let mut errors = Vec::new();
        let joints = find_all(&graph.joints, &mut errors, |name| rig.joint(name));
        for pair in
            graph.chains.iter().flat_map(|chain| chain.windows(2)).filter(|_| joints.len() == graph.joints.len())
        {
            let (upper, Mention { name, place }) = (&graph.joints[pair[0]].name, &graph.joints[pair[1]]);
            if !rig.skeleton.lineage(joints[pair[1]]).skip(1).any(|above| above == joints[pair[0]]) {
                errors.push(Error::new(format!("{place}: the joint '{name}' is not below '{upper}'")));
            }
        }
        let clips = find_all(&graph.clips, &mut errors, |name| rig.clip(name, assets));
        // What a slot will be filled with may have any.
        if clips.len() == graph.clips.len() && graph.slots.is_empty() {
            let events = || clips.iter().flat_map(|clip| &clip.events).map(|event| event.name.as_str());
            let locators = || clips.iter().flat_map(|clip| &clip.locators).map(|(name, _)| name.as_str());
            find_all(&graph.events, &mut errors, |name| find_named("event", name, events()));
            find_all(&graph.locators, &mut errors, |name| find_named("locator", name, locators()));
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let masks = graph.masks.iter().map(|(_, weights)| {
            Arc::new(rig.skeleton.mask(&weights.iter().map(|&(joint, it)| (joints[joint], it)).collect::<Vec<_>>()))
        });
        let (masks, mut graph) = (masks.collect(), graph.clone());
        graph.layers.insert(0, cued_layer("(clip)"));
        graph.layers.push(cued_layer("(play)"));
        let forward = graph.forward.unwrap_or(Vec3::NEG_Z);
        Ok(Self { graph, skeleton: rig.skeleton.clone(), forward, clips, joints, masks })
    }

    pub fn graph(&self) -> &AnimGraph {
        &self.graph
    }

    /// Those that the file has.
    pub(crate) fn own_layers(&self) -> std::ops::Range<usize> {
        1..self.graph.layers.len() - 1
    }

    /// One of the graph's masks, or else all from a joint down.
    pub(crate) fn mask_named(&self, name: &str, rig: &Rig) -> Result<Arc<Mask>> {
        let masks = self.graph.masks.iter().map(|(name, _)| name.as_str());
        match (masks.clone().position(|other| other == name), rig.joint(name)) {
            (Some(index), _) => Ok(self.masks[index].clone()),
            (_, Ok(joint)) => Ok(Arc::new(self.skeleton.mask(&[(joint, 1.0)]))),
            _ => {
                let hint = moonseed_base::did_you_mean(name, masks.chain(self.skeleton.names()));
                Err(Error::new(format!("there is no mask or joint '{name}'{hint}")))
            }
        }
    }
}
