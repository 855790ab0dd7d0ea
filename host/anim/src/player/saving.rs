//! A player's state as plain data. It goes by names, so it serves a saved game and a reloaded graph alike: what the graph
//! no longer has starts afresh.

use super::{
    Cue, Player,
    clock::Clock,
    events::Occurrence,
    layer::{Fade, Layer, Source},
    run::{Memory, Run},
    timing::measured,
};
use crate::{Motion, Rig, binding::SILENT, pose::Pose};
use moonseed_assets::{
    Assets,
    graph::{self, ClipSource, Node, Tree},
};
use moonseed_base::{Reflect, Result, Type, Value, fail};
use std::collections::BTreeMap;

const FORMAT: u32 = 1;
/// Beyond this a clock would lose its fractions.
const MAX_POSITION: f64 = 1e12;

/// A run.
#[derive(Reflect)]
struct SavedRun {
    /// The state's name.
    state: String,
    /// In that state.
    seconds: f64,
    /// By the nodes' keys.
    memories: BTreeMap<String, Memory>,
    /// Likewise.
    clips: BTreeMap<String, String>,
    /// As in a run.
    cue: Cue,
    /// Likewise.
    forerunner: Option<Clock>,
}

/// A layer.
#[derive(Reflect)]
struct SavedLayer {
    /// The current one.
    run: SavedRun,
    /// The blend into it.
    fade: Option<Fade>,
    /// What that is from.
    source: Option<SavedRun>,
    /// Or else the numbers of the pose that it is from.
    cached: Vec<f32>,
}

/// A player.
#[derive(Reflect)]
struct Saved {
    /// Its version.
    format: u32,
    /// By their names.
    layers: BTreeMap<String, SavedLayer>,
    /// Of the graph's `finish`. What is cosmetic is no part of the simulation.
    finish: SavedRun,
    /// The last id given to one.
    clocks: u32,
    /// As in a player.
    has_begun: bool,
    /// Likewise.
    occurrences: Vec<Occurrence>,
    /// Likewise.
    motion: Motion,
}

fn save_run(run: &Run, state: &str, tree: &Tree) -> SavedRun {
    let has_any = |it: &Memory| it.clock.is_some() || it.eased.is_some() || it.gate.is_some() || it.spent > 0.0;
    let memories = tree.keys.iter().zip(&run.memories).filter(|(_, memory)| has_any(memory));
    let clips =
        tree.keys.iter().zip(&run.clips).filter_map(|(key, clip)| Some((key.clone(), clip.as_ref()?.name.clone())));
    SavedRun {
        state: state.to_owned(),
        seconds: run.seconds,
        memories: memories.map(|(key, memory)| (key.clone(), memory.clone())).collect(),
        clips: clips.collect(),
        cue: run.cue.clone(),
        forerunner: run.forerunner,
    }
}

fn save_layer(layer: &Layer, definition: &graph::Layer) -> SavedLayer {
    let save = |run: &Run| save_run(run, &definition.states[run.state].name, &definition.states[run.state].tree);
    let numbers = |pose: &Pose| pose.0.as_flattened().iter().flat_map(|row| row.to_array()).collect();
    let (source, cached) = match &layer.fade {
        None => (None, Vec::new()),
        Some((_, Source::Run(run))) => (Some(save(run)), Vec::new()),
        Some((_, Source::Cached { is_fetched })) => {
            (None, numbers(if *is_fetched { &layer.cached } else { &layer.kept }))
        }
    };
    SavedLayer { run: save(&layer.run), fade: layer.fade.as_ref().map(|(fade, _)| *fade), source, cached }
}

/// Recordings hash what is saved, so a field that is added later must not show while it has its default.
fn without_defaults(value: Value, ty: Type) -> Value {
    match (value, ty) {
        (value, Type::Optional(inner)) => without_defaults(value, *inner),
        (Value::List(items), Type::List(inner)) => {
            Value::List(items.into_iter().map(|it| without_defaults(it, *inner)).collect())
        }
        (Value::Table(items), Type::Map(inner)) => {
            Value::Table(items.into_iter().map(|(key, it)| (key, without_defaults(it, *inner))).collect())
        }
        (Value::Table(fields), Type::Record(record)) => {
            let kept = fields.into_iter().filter_map(|(name, it)| {
                let index = record.field_index(&name).ok().filter(|&index| !it.is_same(&(record.default)(index)))?;
                Some((name, without_defaults(it, record.fields[index].ty)))
            });
            Value::Table(kept.collect())
        }
        (other, _) => other,
    }
}

fn is_sound(clock: &Clock) -> bool {
    clock.position.abs() < MAX_POSITION && (clock.loops || (0.0..=1.0).contains(&clock.position))
}

struct Restorer<'a> {
    player: &'a mut Player,
    rig: &'a Rig,
    assets: &'a Assets,
}

impl Restorer<'_> {
    fn run(&mut self, mut saved: SavedRun, state: usize, tree: &Tree) -> Option<Run> {
        let mut run = Run::new(state, tree, &mut self.player.serials);
        for (index, (key, node)) in tree.keys.iter().zip(&tree.nodes).enumerate() {
            run.clips[index] = saved.clips.get(key).and_then(|name| self.rig.clip(name, self.assets).ok());
            if matches!(node, Node::Clip(ClipSource::Given, _)) && run.clips[index].is_none() {
                return None;
            }
            run.memories[index] = saved.memories.remove(key).unwrap_or_default();
            // The graph or a clip may have changed, and with them how its positions count.
            let clock = run.memories[index].clock.take().filter(is_sound);
            run.memories[index].clock =
                clock.and_then(|clock| measured(clock, &self.player.binding, tree, &run, index));
        }
        run.mask = saved.cue.mask.as_ref().and_then(|name| self.player.binding.mask_named(name, self.rig).ok());
        Some(Run { seconds: saved.seconds, cue: saved.cue, forerunner: saved.forerunner.filter(is_sound), ..run })
    }

    fn state(&mut self, saved: SavedRun, definition: &graph::Layer) -> Option<Run> {
        let state = definition.states.iter().position(|state| state.name == saved.state)?;
        self.run(saved, state, &definition.states[state].tree)
    }

    fn layer(&mut self, saved: SavedLayer, definition: &graph::Layer) -> Option<Layer> {
        let mut layer = Layer::new(self.state(saved.run, definition)?);
        let rows: Vec<_> = saved.cached.as_chunks().0.iter().copied().map(wide::f32x4::from_array).collect();
        layer.cached = Pose(rows.as_chunks().0.to_vec());
        let source = match saved.source {
            Some(run) => self.state(run, definition).map(|run| Source::Run(Box::new(run))),
            None => {
                (layer.cached.0.len() == self.rig.skeleton.rest.0.len()).then_some(Source::Cached { is_fetched: true })
            }
        };
        Some(Layer { fade: saved.fade.zip(source), ..layer })
    }
}

impl Player {
    pub fn save(&self) -> Value {
        let graph = &self.binding.graph;
        let layers = self.layers.iter().zip(&graph.layers).enumerate().filter(|(index, (layer, _))| {
            self.binding.own_layers().contains(index) || layer.run.state != SILENT || layer.fade.is_some()
        });
        let saved = Saved {
            format: FORMAT,
            layers: layers.map(|(_, (layer, it))| (it.name.clone(), save_layer(layer, it))).collect(),
            finish: save_run(&self.finishing[0], "", &graph.finish),
            clocks: self.clock_serials,
            has_begun: self.has_begun,
            occurrences: self.occurrences.clone(),
            motion: self.motion,
        };
        without_defaults(saved.to_value(), Saved::TYPE)
    }

    /// For one that is new.
    pub fn restore(&mut self, value: &Value, rig: &Rig, assets: &Assets) -> Result<()> {
        if u32::from_value(value.get("format")).is_ok_and(|format| format > FORMAT) {
            fail!("it was saved by a newer Moonseed");
        }
        let (mut saved, binding) = (Saved::from_value(value)?, self.binding.clone());
        let mut restorer = Restorer { player: self, rig, assets };
        for (index, definition) in binding.graph.layers.iter().enumerate() {
            if let Some(layer) = saved.layers.remove(&definition.name).and_then(|it| restorer.layer(it, definition)) {
                restorer.player.layers[index] = layer;
            }
        }
        let finish = restorer.run(saved.finish, 0, &binding.graph.finish);
        finish.into_iter().for_each(|run| self.finishing[0] = run);
        (self.has_begun, self.occurrences, self.motion) = (saved.has_begun, saved.occurrences, saved.motion);
        self.clock_serials = saved.clocks;
        Ok(())
    }
}
