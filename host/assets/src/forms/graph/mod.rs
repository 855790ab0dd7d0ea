//! An animation graph, checked as far as it can be with no model. Its own names have become indices, and the names of
//! clips, joints, events and locators stand in lists, each with the place in the file that has it.

mod blend_space;
mod description;
mod nodes;
mod reader;

pub use blend_space::BlendSpace;
pub use description::*;

use glam::Vec3;
use moonseed_base::{Reflect, Result, Value, did_you_mean, fail};
use std::{collections::BTreeMap, sync::Arc};

/// A name that only a model or its clips can confirm.
#[derive(Clone, Debug)]
pub struct Mention {
    pub name: String,
    /// Like `assets/hero.animgraph:12:5`.
    pub place: String,
}

/// A set, with the places of its entries.
#[derive(Debug, Default)]
pub struct AnimNames {
    pub source: Option<Mention>,
    pub clips: BTreeMap<String, Mention>,
    pub joints: BTreeMap<String, Mention>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VariableKind {
    Number,
    Flag,
    Vector,
}

/// A number or a flag is the `x` of its value.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub kind: VariableKind,
    pub first: Vec3,
}

impl VariableKind {
    pub fn read(self, value: &Value) -> Result<Vec3> {
        match self {
            Self::Number => f32::from_value(value).map(|number| Vec3::X * number),
            Self::Flag => bool::from_value(value).map(|flag| Vec3::X * f32::from(flag)),
            Self::Vector => Vec3::from_value(value),
        }
    }

    pub fn write(self, value: Vec3) -> Value {
        match self {
            Self::Number => value.x.to_value(),
            Self::Flag => Value::Bool(value.x != 0.0),
            Self::Vector => Value::Vector(value),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Number(f32),
    Variable(usize),
}

#[derive(Clone, Debug, Default)]
pub struct AnimGraph {
    pub variables: Vec<Variable>,
    /// Each with its joints and their weights.
    pub masks: Vec<(String, Vec<(usize, f32)>)>,
    pub layers: Vec<Layer>,
    pub finish: Tree,
    pub cosmetic: Tree,
    /// `None` for -Z.
    pub forward: Option<Vec3>,
    pub slots: Vec<String>,
    pub clips: Vec<Mention>,
    pub joints: Vec<Mention>,
    /// Joints of which each must lie below the one before.
    pub chains: Vec<Vec<usize>>,
    pub events: Vec<Mention>,
    pub locators: Vec<Mention>,
}

impl AnimGraph {
    pub fn find_variable(&self, name: &str) -> Result<usize> {
        find_named("variable", name, self.variables.iter().map(|it| it.name.as_str()))
    }
}

pub fn find_named<'a>(noun: &str, name: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
    match names.clone().position(|other| other == name) {
        Some(index) => Ok(index),
        None => fail!("there is no {noun} '{name}'{}", did_you_mean(name, names)),
    }
}

#[derive(Clone, Debug)]
pub struct Layer {
    pub name: String,
    pub initial: usize,
    pub states: Vec<State>,
    pub global: Vec<Transition>,
    pub weight: Operand,
    pub is_additive: bool,
}

#[derive(Clone, Debug, Default)]
pub struct State {
    pub name: String,
    pub tree: Tree,
    pub mask: Option<usize>,
    pub reference: Option<usize>,
    pub transitions: Vec<Transition>,
}

#[derive(Clone, Debug)]
pub struct Transition {
    pub to: usize,
    /// Each variable, with the two numbers that it must lie strictly between.
    pub conditions: Vec<(usize, f32, f32)>,
    pub description: AnimTransition,
}

/// A node comes after those that it reads, so the last one is the root.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// For each node, its type and its number among those of that type. A reload keeps its state by this.
    pub keys: Vec<String>,
}

impl Tree {
    /// The clip or blend whose time is the whole tree's.
    pub fn main(&self) -> Option<usize> {
        let mut index = self.nodes.len().checked_sub(1)?;
        loop {
            match &self.nodes[index] {
                Node::Below => return None,
                Node::Modifier { input, .. } => index = *input,
                Node::Clip(..) | Node::Blend(..) => return Some(index),
            }
        }
    }
}

#[derive(Clone, Debug)]
pub enum Node {
    /// What the layers have made.
    Below,
    Clip(ClipSource, Timing),
    Blend(Blend, Timing),
    Modifier {
        input: usize,
        gate: Gate,
        change: Change,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum ClipSource {
    Named(usize),
    Slot(usize),
    /// By the script that starts the state.
    Given,
}

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub speed: Operand,
    pub start: Operand,
    pub loops: bool,
    pub is_synced: bool,
}

#[derive(Clone, Debug)]
pub struct Blend {
    pub by: [Operand; 2],
    pub smoothing: f32,
    pub space: BlendSpace,
    /// The node of each of its points.
    pub inputs: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Gate {
    pub weight: Operand,
    pub event: Option<String>,
    pub fade: f32,
}

#[derive(Clone, Debug)]
pub enum Change {
    Add { node: usize, reference: Option<usize>, mask: Option<usize> },
    LookAt(Arc<LookAt>),
    TwoBone { joints: [usize; 3], target: usize, pole: Option<usize> },
    Feet(Arc<Feet>),
    Warp(Warp),
}

#[derive(Debug)]
pub struct LookAt {
    pub joints: Vec<usize>,
    pub target: usize,
    pub max_angle: f32,
    pub smoothing: f32,
}

#[derive(Debug)]
pub struct Feet {
    pub hips: usize,
    pub feet: Vec<Foot>,
    pub reach: f32,
    pub smoothing: f32,
    pub hold: f32,
}

impl Feet {
    pub const MAX: usize = 8;
}

#[derive(Debug)]
pub struct Foot {
    pub joints: [usize; 3],
    pub toe: Option<usize>,
    pub event: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Warp {
    pub position: Option<usize>,
    pub direction: Option<usize>,
    pub towards: Option<usize>,
    pub locator: Option<String>,
    pub is_vertical: bool,
    pub limit: f32,
}
