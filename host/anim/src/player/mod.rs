//! One character's place in its graph, and what scripts do to that.

mod advance;
mod clock;
mod events;
mod layer;
mod overruling;
mod posing;
mod run;
mod saving;
mod step;
mod timing;
mod warp;
mod weights;

pub use events::AnimationEvent;
pub use overruling::Ruling;
pub use run::Cue;

use crate::{
    Binding, Clip, Motion, Rig,
    binding::{LOOPING, ONCE, SILENT},
    pose::Pose,
    skeleton::Matrix,
    tasks::Task,
};
use events::{Label, Occurrence};
use glam::Vec3;
use layer::{Layer, Source};
use moonseed_assets::graph::find_named;
use moonseed_base::{Reflect, Result, fail};
use run::Run;
use std::sync::Arc;

/// How far a layer or a clip has got.
#[derive(Reflect)]
pub struct AnimationState {
    /// The state that it is in, or the clip.
    pub name: String,
    /// Since it began, at the animator's speed.
    #[field(unit = "s")]
    pub seconds: f64,
    /// How far through its clip it is, from 0 to 1. With sync markers it counts from the first.
    pub phase: f32,
    /// Whether its clip has ended, or has looped once.
    pub ended: bool,
    /// How far the blend into it has got, from 0 to 1.
    pub blend: f32,
    /// What it blends from; nil when it is done, or when that is an interrupted blend.
    pub previous: Option<String>,
}

#[derive(Clone)]
pub struct Player {
    binding: Arc<Binding>,
    variables: Vec<Vec3>,
    slots: Vec<Option<Arc<Clip>>>,
    /// Weights that take the place of animated ones.
    morphs: Vec<(usize, f32)>,
    layers: Vec<Layer>,
    labels: Arc<[Label]>,
    /// Of the graph's `finish` and its `cosmetic`.
    finishing: [Run; 2],
    /// The last ids given to a run and to a clock.
    serials: u32,
    clock_serials: u32,
    /// Before its first tick it has shown nothing to blend from.
    has_begun: bool,
    occurrences: Vec<Occurrence>,
    motion: Motion,

    /// What the last step took, and what it has left to do.
    seconds: f32,
    tasks: Vec<Task>,
    first_cosmetic: usize,
    local: Pose,
    matrices: Vec<Matrix>,
    /// Empty where they would be the same.
    drawn_matrices: Vec<Matrix>,
    /// What those are of.
    drawn_local: Pose,
    /// Whether the matrices no longer follow from the poses alone.
    is_overruled: bool,
}

impl Player {
    pub fn new(binding: Arc<Binding>) -> Self {
        let (graph, mut serials) = (&binding.graph, 0);
        let layers =
            graph.layers.iter().map(|it| Layer::new(Run::new(it.initial, &it.states[it.initial].tree, &mut serials)));
        Self {
            variables: graph.variables.iter().map(|variable| variable.first).collect(),
            slots: vec![None; graph.slots.len()],
            morphs: Vec::new(),
            layers: layers.collect(),
            labels: graph.layers.iter().map(|layer| Label(layer.name.as_str().into())).collect(),
            finishing: [&graph.finish, &graph.cosmetic].map(|tree| Run::new(0, tree, &mut serials)),
            serials,
            clock_serials: 0,
            has_begun: false,
            occurrences: Vec::new(),
            motion: Motion::default(),
            seconds: 0.0,
            tasks: vec![Task::Rest],
            first_cosmetic: 1,
            local: binding.skeleton.rest.clone(),
            matrices: binding.skeleton.rest_matrices.clone(),
            drawn_matrices: Vec::new(),
            drawn_local: Pose::default(),
            is_overruled: false,
            binding,
        }
    }

    pub fn binding(&self) -> &Arc<Binding> {
        &self.binding
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Roughly what a copy takes, with what is drawn of it.
    pub fn estimate_bytes(&self) -> usize {
        1000 * self.layers.len() + 200 * self.matrices.len()
    }

    /// In the order of the graph's.
    pub fn variables(&mut self) -> &mut [Vec3] {
        &mut self.variables
    }

    /// Likewise.
    pub fn slots(&mut self) -> &mut [Option<Arc<Clip>>] {
        &mut self.slots
    }

    pub fn morphs(&mut self) -> &mut Vec<(usize, f32)> {
        &mut self.morphs
    }

    /// That of the last tick.
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// Whether any layer has taken it.
    pub fn request(&mut self, name: &str) -> Result<bool> {
        let all = self
            .binding
            .graph
            .layers
            .iter()
            .flat_map(|it| it.states.iter().flat_map(|it| &it.transitions).chain(&it.global));
        find_named("transition", name, all.filter_map(|it| it.description.name.as_deref()))?;
        Ok(self.binding.own_layers().filter(|&layer| self.take_transition(layer, Some(name), &[])).count() > 0)
    }

    /// Puts one of the two added layers into a state.
    fn cue(&mut self, index: usize, state: usize, fade: f32) -> &mut Run {
        let (layer, definition) = (&mut self.layers[index], &self.binding.graph.layers[index]);
        if state != SILENT || layer.run.state != SILENT {
            let run = Run::new(state, &definition.states[state].tree, &mut self.serials);
            layer.enter(definition, run, if self.has_begun { fade } else { 0.0 }, false);
        }
        &mut layer.run
    }

    /// Loops a clip below all else, unless that one is looping there already.
    pub fn set_clip(&mut self, clip: Option<Arc<Clip>>, fade: f32) {
        let playing = self.layers[0].run.clips.first().and_then(Option::as_ref);
        if playing.map(|it| &it.name) != clip.as_ref().map(|it| &it.name) {
            self.cue(0, if clip.is_some() { LOOPING } else { SILENT }, fade).clips.fill(clip);
        }
    }

    /// Whether anything plays below what [`Player::play`] starts.
    fn has_base(&self) -> bool {
        self.layers[0].run.state != SILENT || !self.binding.own_layers().is_empty()
    }

    pub fn play(&mut self, clip: Arc<Clip>, loops: bool, fade: f32, cue: Cue, rig: &Rig) -> Result<()> {
        let mask = cue.mask.as_ref().map(|name| self.binding.mask_named(name, rig)).transpose()?;
        let run = self.cue(self.layers.len() - 1, if loops { LOOPING } else { ONCE }, fade);
        (run.clips[0], run.mask, run.cue) = (Some(clip), mask, cue);
        Ok(())
    }

    pub fn stop(&mut self, fade: f32) {
        self.cue(self.layers.len() - 1, SILENT, fade);
    }

    /// Without a name, the first.
    fn find_layer(&self, name: Option<&str>) -> Result<usize> {
        let layers = &self.binding.graph.layers[self.binding.own_layers()];
        match name {
            Some(name) => find_named("layer", name, layers.iter().map(|layer| layer.name.as_str())).map(|at| at + 1),
            None if layers.is_empty() => fail!("it has no graph, or one with no layer"),
            None => Ok(1),
        }
    }

    fn describe(&self, index: usize) -> AnimationState {
        let (Layer { run, fade, .. }, states) = (&self.layers[index], &self.binding.graph.layers[index].states);
        let name_of = |run: &Run| match self.binding.own_layers().contains(&index) {
            true => Some(states[run.state].name.clone()),
            false => Some(run.clips.first()?.as_ref()?.name.clone()),
        };
        let tree = &states[run.state].tree;
        let phase = run.leading_clock(tree).map_or(0.0, |clock| clock.phase());
        AnimationState {
            name: name_of(run).unwrap_or_default(),
            seconds: run.seconds,
            phase: phase as f32,
            ended: run.is_over(tree),
            blend: fade.as_ref().map_or(1.0, |(fade, _)| fade.share()),
            previous: if let Some((_, Source::Run(old))) = fade { name_of(old) } else { None },
        }
    }

    pub fn state(&self, layer: Option<&str>) -> Result<AnimationState> {
        self.find_layer(layer).map(|index| self.describe(index))
    }

    /// The topmost clip that plays outside the graph.
    pub fn playing(&self) -> Option<AnimationState> {
        [self.layers.len() - 1, 0]
            .into_iter()
            .find(|&at| self.layers[at].run.state != SILENT)
            .map(|at| self.describe(at))
    }

    /// Those of the last tick, with one name or with any.
    pub fn events(&self, name: Option<&str>) -> impl Iterator<Item = AnimationEvent> {
        let heard =
            self.occurrences.iter().filter(move |it| it.is_heard && name.is_none_or(|name| it.event.0.name == name));
        heard.map(Occurrence::describe)
    }
}
