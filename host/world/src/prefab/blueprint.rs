//! A prefab with all that is nested in it flattened, and every override applied.

use super::ROOT;
use crate::{Transform, components::Kind};
use moonseed_base::{ENTITY_WORD, Reflect, Value};
use std::{
    cell::OnceCell,
    collections::{BTreeSet, HashMap},
    rc::Rc,
};

/// One component or behaviour.
#[derive(Clone)]
pub(super) struct Part {
    pub name: Rc<str>,
    /// `None` for a behaviour.
    pub kind: Option<Kind>,
    /// Those that some file has set, checked and converted.
    pub fields: Value,
    pub has_references: bool,
}

/// All that a prefab says of one entity, apart from its id and its parent.
#[derive(Clone)]
pub(super) struct Contents {
    pub name: String,
    pub transform: Transform,
    pub is_enabled: bool,
    pub tags: Vec<String>,
    pub order: f64,
    /// Sorted by name.
    pub parts: Vec<Rc<Part>>,
}

impl Default for Contents {
    fn default() -> Self {
        let (name, tags, parts) = Default::default();
        Self { name, transform: Transform::IDENTITY, is_enabled: true, tags, order: 0.0, parts }
    }
}

impl Contents {
    pub fn part(&self, name: &str) -> Option<&Rc<Part>> {
        self.parts.iter().find(|part| *part.name == *name)
    }

    /// A field other than `components`, or `Nil` if there is none of that name.
    pub fn field(&self, name: &str) -> Value {
        match name {
            "name" => self.name.to_value(),
            "position" => self.transform.position.to_value(),
            "rotation" => self.transform.rotation.to_value(),
            "scale" => self.transform.scale.to_value(),
            "enabled" => self.is_enabled.to_value(),
            "tags" => self.tags.to_value(),
            "order" => self.order.to_value(),
            _ => Value::Nil,
        }
    }

    /// The same contents with other ids in their references, for a prefab that is nested in another.
    pub fn with_references(self: &Rc<Self>, rename: impl Fn(&str) -> Rc<str>) -> Rc<Self> {
        if self.parts.iter().all(|part| !part.has_references) {
            return self.clone();
        }
        let mut contents = Self::clone(self);
        for part in contents.parts.iter_mut().filter(|part| part.has_references) {
            let fields = map_references(&part.fields, |id| reference(&rename(id)));
            *part = Rc::new(Part { name: part.name.clone(), fields, ..**part });
        }
        Rc::new(contents)
    }
}

pub(super) fn reference(id: &str) -> Value {
    Value::table([(ENTITY_WORD, Value::String(id.to_owned()))])
}

pub(super) fn map_references(value: &Value, mut replace: impl FnMut(&str) -> Value) -> Value {
    value.map(&mut |inner| inner.get(ENTITY_WORD).as_str().map(&mut replace))
}

pub(super) struct Node {
    /// Like `guard/sword`.
    pub id: Rc<str>,
    /// A position among the nodes. The root has its own.
    pub parent: usize,
    pub contents: Rc<Contents>,
}

pub struct Blueprint {
    /// In the order of spawning: depth first, from the root.
    pub(super) nodes: Vec<Node>,
    /// The files that it was made from.
    pub(super) files: BTreeSet<String>,
    /// [`Library::revision`](super::Library) when it was made.
    pub(super) revision: u64,
    by_id: OnceCell<HashMap<Rc<str>, usize>>,
}

impl Blueprint {
    pub(super) fn new(nodes: Vec<Node>, files: BTreeSet<String>) -> Self {
        Self { nodes, files, revision: 0, by_id: OnceCell::new() }
    }

    pub(super) fn find(&self, id: &str) -> Option<usize> {
        self.find_exactly(id).or_else(|| self.find_exactly(&without_roots(id)))
    }

    pub(super) fn find_exactly(&self, id: &str) -> Option<usize> {
        self.by_id.get_or_init(|| self.ids().cloned().zip(0..).collect()).get(id).copied()
    }

    pub fn ids(&self) -> impl Iterator<Item = &Rc<str>> {
        self.nodes.iter().map(|node| &node.id)
    }

    /// The model files that it draws.
    pub fn models(&self) -> BTreeSet<&str> {
        let sources = self.nodes.iter().filter_map(|node| node.contents.part("Model")?.fields.get("source").as_str());
        sources.filter(|source| !source.is_empty()).collect()
    }

    /// The id of each entity that has a `Model`, with that one's fields.
    pub fn model_fields(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.nodes.iter().filter_map(|node| Some((&*node.id, &node.contents.part("Model")?.fields)))
    }
}

/// An instance is its prefab's root, and a variant adds no step to an id, so `root` can be left out of a path.
pub(super) fn without_roots(id: &str) -> String {
    let steps: Vec<&str> = id.split('/').filter(|step| *step != ROOT).collect();
    if steps.is_empty() { ROOT.to_owned() } else { steps.join("/") }
}
