//! Makes a graph of its description: its variables, masks, layers and transitions.

use super::*;
use moonseed_base::{Error, Record, table_text::Document};

const MAX_LAYERS: usize = 32;

pub(super) struct Reader<'a> {
    document: &'a Document,
    /// Of the field that is being read.
    path: Vec<String>,
    pub graph: AnimGraph,
}

pub(super) fn step_to(index: usize) -> String {
    format!("[{}]", index + 1)
}

impl AnimGraph {
    pub(crate) fn new(description: &AnimGraphDescription, document: &Document) -> Result<Self> {
        let mut reader = Reader { document, path: Vec::new(), graph: Self::default() };
        reader.read(description).map(|()| reader.graph)
    }
}

impl AnimNames {
    pub(crate) fn new(set: AnimSet, document: &Document) -> Self {
        let placed = |field: &str, entries: BTreeMap<String, String>| {
            let mention = |key: &str, name| Mention { name, place: document.place([field, key]) };
            entries.into_iter().map(|(key, name)| (key.clone(), mention(&key, name))).collect()
        };
        Self {
            source: set.source.map(|name| Mention { name, place: document.place(["source"]) }),
            clips: placed("clips", set.clips),
            joints: placed("joints", set.joints),
        }
    }
}

/// The numbers that a variable must lie between.
#[derive(Reflect)]
struct Condition {
    /// The lower.
    #[field(default = f32::MIN)]
    above: f32,
    /// The upper.
    #[field(default = f32::MAX)]
    below: f32,
}

impl Reader<'_> {
    /// Runs `read` for a field, so that errors and mentions name that.
    pub fn inside<T>(&mut self, steps: &[&str], read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.path.len();
        self.path.extend(steps.iter().map(|step| step.to_string()));
        let result = read(self).map_err(|error| error.within_path(steps));
        self.path.truncate(depth);
        result
    }

    pub fn each<I, T>(
        &mut self,
        field: &str,
        items: &[I],
        mut read: impl FnMut(&mut Self, &I) -> Result<T>,
    ) -> Result<Vec<T>> {
        items.iter().enumerate().map(|(at, item)| self.inside(&[field, &step_to(at)], |it| read(it, item))).collect()
    }

    /// Adds a name to one of the graph's lists, and returns its index.
    pub fn mention(&mut self, list: fn(&mut AnimGraph) -> &mut Vec<Mention>, steps: &[&str], name: &str) -> usize {
        let place = self.document.place(self.path.iter().map(String::as_str).chain(steps.iter().copied()));
        list(&mut self.graph).push(Mention { name: name.to_owned(), place });
        list(&mut self.graph).len() - 1
    }

    pub fn clip(&mut self, field: &str, name: &Option<String>) -> Option<usize> {
        name.as_ref().map(|name| self.mention(|graph| &mut graph.clips, &[field], name))
    }

    pub fn event(&mut self, field: &str, name: &Option<String>) -> Option<String> {
        name.clone().inspect(|name| _ = self.mention(|graph| &mut graph.events, &[field], name))
    }

    pub fn mask(&self, name: &Option<String>) -> Result<Option<usize>> {
        let find = |name| find_named("mask", name, self.graph.masks.iter().map(|(name, _)| name.as_str()));
        name.as_deref().map(find).transpose().map_err(|error| error.within("mask"))
    }

    fn variable(&self, name: &str, is_vector: bool) -> Result<usize> {
        let index = self.graph.find_variable(name)?;
        match (is_vector, self.graph.variables[index].kind == VariableKind::Vector) {
            (true, false) => fail!("the variable '{name}' must be a vector"),
            (false, true) => fail!("the variable '{name}' must be a number or a boolean"),
            _ => Ok(index),
        }
    }

    pub fn vector(&self, field: &str, name: &str) -> Result<usize> {
        self.variable(name, true).map_err(|error| error.within(field))
    }

    pub fn operand(&self, field: &str, value: &Value) -> Result<Operand> {
        let operand = match value {
            Value::String(name) => self.variable(name, false).map(Operand::Variable),
            Value::Number(_) => f32::from_value(value).map(Operand::Number),
            other => Err(other.mismatch("a number or the name of a variable")),
        };
        operand.map_err(|error| error.within(field))
    }

    fn read(&mut self, description: &AnimGraphDescription) -> Result<()> {
        for (name, value) in &description.variables {
            let kind = match value {
                Value::Number(_) => Ok(VariableKind::Number),
                Value::Bool(_) => Ok(VariableKind::Flag),
                Value::List(_) => Ok(VariableKind::Vector),
                other => Err(other.mismatch("a number, a boolean or a vector")),
            };
            let variable = kind.and_then(|kind| Ok(Variable { name: name.clone(), kind, first: kind.read(value)? }));
            self.graph.variables.push(variable.map_err(|error| error.within_path(&["variables", name]))?);
        }
        for (name, joints) in &description.masks {
            let weights = joints.iter().map(|(joint, weight)| match (0.0..=1.0).contains(weight) {
                true => Ok((self.mention(|graph| &mut graph.joints, &["masks", name, joint], joint), *weight)),
                false => {
                    Err(Error::new(format!("must be from 0 to 1, got {weight}")).within_path(&["masks", name, joint]))
                }
            });
            let weights = weights.collect::<Result<_>>()?;
            self.graph.masks.push((name.clone(), weights));
        }
        let level = description.forward.with_y(0.0).try_normalize();
        self.graph.forward = Some(level.ok_or_else(|| Error::new("it must point along the ground").within("forward"))?);
        if description.layers.len() > MAX_LAYERS {
            return Err(Error::new(format!("a graph has at most {MAX_LAYERS} layers")).within("layers"));
        }
        self.each("layers", &description.layers, |reader, layer| {
            reader.layer(layer).map(|layer| reader.graph.layers.push(layer))
        })?;
        self.graph.finish = self.finishing("finish", &description.finish)?;
        self.graph.cosmetic = self.finishing("cosmetic", &description.cosmetic)?;
        Ok(())
    }

    fn layer(&mut self, layer: &AnimLayer) -> Result<Layer> {
        if !layer.name.starts_with(char::is_alphanumeric) {
            fail!("a layer needs a name, which starts with a letter or a digit");
        } else if self.graph.layers.iter().any(|other| other.name == layer.name) {
            return Err(Error::new(format!("another layer is called '{}' too", layer.name)).within("name"));
        }
        let initial = match &layer.initial {
            Some(name) => find_state(layer, name).map_err(|error| error.within("initial"))?,
            None if layer.states.len() == 1 => 0,
            None if layer.states.is_empty() => fail!("a layer needs states"),
            None => fail!("a layer of several states needs `initial`"),
        };
        let states =
            layer.states.iter().map(|(name, state)| self.inside(&["states", name], |it| it.state(layer, name, state)));
        Ok(Layer {
            name: layer.name.clone(),
            initial,
            states: states.collect::<Result<_>>()?,
            global: self.each("global", &layer.global, |reader, it| reader.transition(layer, it))?,
            weight: self.operand("weight", &layer.weight)?,
            is_additive: layer.additive,
        })
    }

    fn state(&mut self, layer: &AnimLayer, name: &str, state: &AnimState) -> Result<State> {
        let mut tree = Tree::default();
        if state.node != Value::Nil {
            self.inside(&["node"], |reader| reader.node(&mut tree, &state.node, None))?;
        }
        let warps = tree.nodes.iter().any(|node| matches!(node, Node::Modifier { change: Change::Warp(_), .. }));
        if warps && (state.mask.is_some() || layer.additive) {
            fail!("a state with a mask or in an additive layer has no root motion to warp");
        }
        if state.reference.is_some() && !layer.additive {
            return Err(Error::new("only a state of an additive layer has one").within("reference"));
        }
        Ok(State {
            name: name.to_owned(),
            tree,
            mask: self.mask(&state.mask)?,
            reference: self.clip("reference", &state.reference),
            transitions: self.each("transitions", &state.transitions, |reader, it| reader.transition(layer, it))?,
        })
    }

    fn transition(&mut self, layer: &AnimLayer, transition: &AnimTransition) -> Result<Transition> {
        let condition = |name: &str, wanted: &Value| {
            let index = self.variable(name, false)?;
            if wanted.as_table().is_some() {
                let Condition { above, below } = Condition::from_table(wanted)?;
                return if above < below {
                    Ok((index, above, below))
                } else {
                    fail!("nothing is above {above} and below {below}")
                };
            }
            self.graph.variables[index].kind.read(wanted).map(|it| (index, it.x.next_down(), it.x.next_up()))
        };
        let conditions = transition
            .when
            .iter()
            .map(|(name, it)| condition(name, it).map_err(|error| error.within_path(&["when", name])));
        let conditions = conditions.collect::<Result<_>>()?;
        self.event("during", &transition.during);
        let to = find_state(layer, &transition.to).map_err(|error| error.within("to"))?;
        Ok(Transition { to, conditions, description: transition.clone() })
    }
}

fn find_state(layer: &AnimLayer, name: &str) -> Result<usize> {
    find_named("state", name, layer.states.keys().map(String::as_str))
}
