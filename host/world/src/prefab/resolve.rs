//! Turns the value of one prefab file into a blueprint, given the blueprints of the prefabs that it uses.

use super::{
    ROOT,
    blueprint::{Blueprint, Node},
    layer::{Layer, Problems},
    library::Declared,
    names::{Address, Entry, Names},
};
use moonseed_base::{ENTITY_WORD, Error, Result, Value, did_you_mean, fail, patch};
use std::{
    collections::{BTreeSet, HashMap},
    rc::Rc,
};

pub const FORMAT: u32 = 1;
/// With all that is nested. A few small files that each hold the next many times could otherwise fill the memory.
const MAX_ENTITIES: usize = 1_000_000;

/// The blueprint of each prefab that a file uses, by its path as the file spells it.
pub(super) type Bases<'a> = HashMap<&'a str, Rc<Blueprint>>;

/// The id and path of each instance in a file.
pub(super) fn instances(file: &Value) -> impl Iterator<Item = (&str, &str)> {
    let entries = file.get("entities").as_table().into_iter().flatten();
    entries.filter_map(|(id, entry)| Some((id.as_str(), entry.get("prefab").as_str()?)))
}

pub(super) fn read_names<'a>(file: &'a Value, bases: &Bases) -> Result<Names<'a>> {
    let Some(entities) = file.get("entities").as_table().filter(|entities| entities.contains_key(ROOT)) else {
        let error = Error::new("a prefab has its entities by id, one of them the root: { entities = { root = {} } }");
        return Err(error.within("entities"));
    };
    let (mut entries, mut first) = (Vec::with_capacity(entities.len()), 0);
    for (id, fields) in entities {
        let base = fields.get("prefab").as_str().map(|path| bases[path].clone());
        let count = base.as_ref().map_or(1, |base| base.nodes.len());
        entries.push(Entry { id, fields, base, first });
        first += count;
    }
    if first > MAX_ENTITIES {
        fail!("a prefab holds at most {MAX_ENTITIES} entities, with all that is nested in it; this one has {first}");
    }
    Ok(Names { entries, node_count: first })
}

/// What is wrong with a file's tree of entities, as far as that can be told without the files that it uses.
pub fn structure_problems(file: &Value) -> Vec<Error> {
    let Some(entities) = file.get("entities").as_table() else { return Vec::new() };
    let is_variant = file.get_path(&["entities", ROOT, "prefab"]).as_str().is_some();
    let parent_of = |id: &str| entities.get(id)?.get("parent").as_str()?.split('/').next();
    let problem = |id: &String| {
        let parent = parent_of(id)?;
        let mut lineage = std::iter::successors(Some(parent), |id| parent_of(id)).take(crate::spatial::MAX_DEPTH);
        let message = match entities.contains_key(parent) {
            false if !is_variant => format!("there is no entity '{parent}'"),
            _ if lineage.any(|above| above == id) => "the entity is its own ancestor".into(),
            _ => return None,
        };
        Some(Error::new(message).within_path(&["entities", id, "parent"]))
    };
    let dangling = |(id, entry): (&String, &Value)| {
        let checked =
            entry.check_each(&mut |value| match value.get(ENTITY_WORD).as_str().and_then(|it| it.split('/').next()) {
                Some(target) if !is_variant && !entities.contains_key(target) => fail!("there is no entity '{target}'"),
                _ => Ok(()),
            });
        Some(checked.err()?.within_path(&["entities", id]))
    };
    entities.keys().filter_map(problem).chain(entities.iter().filter_map(dangling)).collect()
}

struct Draft {
    node: Node,
    is_removed: bool,
}

struct Resolver<'a> {
    names: &'a Names<'a>,
    behaviours: &'a HashMap<String, Declared>,
    root: usize,
    /// By [`Names::number`].
    drafts: Vec<Draft>,
}

/// The blueprint is of no use if there are errors.
pub(super) fn resolve(
    file: &Value,
    bases: &Bases,
    behaviours: &HashMap<String, Declared>,
    problems: &mut Problems,
) -> Blueprint {
    let mut nodes = Vec::new();
    problems.inside(&[], |problems| {
        let names = read_names(file, bases)?;
        for key in file.as_table().into_iter().flatten().map(|(key, _)| key) {
            if !["format", "entities"].contains(&key.as_str()) {
                problems.warnings.push(Error::new("a prefab has just 'format' and 'entities'").within(key));
            }
        }
        let root = names.find(ROOT).map_or(0, |root| names.number(root));
        let mut resolver = Resolver { names: &names, behaviours, root, drafts: Vec::with_capacity(names.node_count) };
        for (index, entry) in names.entries.iter().enumerate() {
            problems.inside(&["entities", entry.id], |problems| resolver.add_entry(index, problems));
        }
        nodes = resolver.arrange()?;
        Ok(())
    });
    Blueprint::new(nodes, bases.values().flat_map(|base| base.files.iter().cloned()).collect::<BTreeSet<_>>())
}

impl Resolver<'_> {
    fn add_entry(&mut self, index: usize, problems: &mut Problems) -> Result<()> {
        let (names, entry) = (self.names, &self.names.entries[index]);
        let own = entry.base.is_none().then(|| Node { id: entry.id.into(), parent: 0, contents: Rc::default() });
        let inherited = entry.base.iter().flat_map(|base| &base.nodes).map(|node| Node {
            id: names.outer_id(index, &node.id),
            parent: entry.first + node.parent,
            contents: node.contents.with_references(|id| names.outer_id(index, id)),
        });
        self.drafts.extend(own.into_iter().chain(inherited).map(|node| Draft { node, is_removed: false }));
        self.drafts[entry.first].node.parent = self.root;

        if entry.id.is_empty() || entry.id.contains('/') || entry.id.starts_with(['$', '#']) {
            fail!("an id is not empty, has no '/', and starts with neither '$' nor '#'");
        }
        self.apply(Address { entry: index, node: 0 }, entry.fields, problems)?;
        match (&entry.base, entry.fields.get("prefab"), entry.fields.get("overrides")) {
            (Some(base), _, overrides) if *overrides != Value::Nil => {
                problems.inside(&["overrides"], |problems| self.apply_overrides(index, base, overrides, problems));
            }
            (Some(_), ..) | (None, Value::Nil, Value::Nil) => {}
            (None, Value::Nil, _) => {
                problems.warnings.push(Error::new("it has no 'prefab' to override").within("overrides"))
            }
            (None, other, _) => return Err(other.mismatch("a path").within("prefab")),
        }
        Ok(())
    }

    fn apply_overrides(&mut self, entry: usize, base: &Blueprint, all: &Value, problems: &mut Problems) -> Result<()> {
        for (id, fields) in all.as_table().ok_or_else(|| all.mismatch("a table of overrides by id"))? {
            problems.inside(&[id], |problems| {
                match self.names.inside(entry, id) {
                    None => {
                        let path = self.names.entries[entry].fields.get("prefab").as_str().unwrap_or_default();
                        let hint = did_you_mean(id, base.ids().take(500).map(|id| &**id));
                        problems.warn(format!("{path} has no entity '{id}' to override{hint}"));
                    }
                    Some(address) if patch::is_removal(fields) && address.node > 0 => {
                        self.drafts[self.names.number(address)].is_removed = true;
                    }
                    Some(_) if [fields.get("prefab"), fields.get("overrides")] != [&Value::Nil; 2] => {
                        fail!(
                            "an override has no 'prefab' or 'overrides'; a nested entity is named like [\"{id}/gem\"]"
                        )
                    }
                    Some(address) => self.apply(address, fields, problems)?,
                }
                Ok(())
            });
        }
        Ok(())
    }

    fn apply(&mut self, address: Address, fields: &Value, problems: &mut Problems) -> Result<()> {
        let table = fields.as_table().ok_or_else(|| fields.mismatch("a table that describes an entity"))?;
        if patch::is_removal(fields) {
            fail!("only an override can remove an entity, and not the instance itself");
        }
        let (names, number) = (self.names, self.names.number(address));
        let layer = Layer { names, entry: address.entry, behaviours: self.behaviours };
        let node = &mut self.drafts[number].node;
        layer.apply(&mut node.contents, table, problems);
        let Some(parent) = table.get("parent") else { return Ok(()) };
        problems.inside(&["parent"], |problems| {
            let id = parent.as_str().or(parent.get(ENTITY_WORD).as_str()).ok_or_else(|| parent.mismatch("an id"))?;
            if number == self.root {
                fail!("the root has no parent");
            }
            let found = names.find_from(address.entry, id).or_else(|| {
                problems.warn(names.explain_unknown(id));
                names.find(id.split_once('/')?.0)
            });
            node.parent = found.map_or(node.parent, |found| names.number(found));
            Ok(())
        });
        Ok(())
    }

    /// Puts the nodes in the order of spawning, and leaves out those that are removed.
    fn arrange(self) -> Result<Vec<Node>> {
        let (drafts, root) = (self.drafts, self.root);
        let mut by_parent: Vec<usize> = (0..drafts.len()).filter(|&number| number != root).collect();
        by_parent.sort_by_key(|&number| drafts[number].node.parent);
        let mut children: Vec<&[usize]> = vec![&[]; drafts.len()];
        for siblings in by_parent.chunk_by_mut(|a, b| drafts[*a].node.parent == drafts[*b].node.parent) {
            let mut keys: Vec<_> = siblings.iter().map(|&number| (sort_key(&drafts[number].node), number)).collect();
            keys.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
            siblings.iter_mut().zip(keys).for_each(|(place, (_, number))| *place = number);
            children[drafts[siblings[0]].node.parent] = siblings;
        }
        let blame = |number: usize, message: String| {
            let id = &drafts[number].node.id;
            Error::new(message).within_path(&["entities", id.split('/').next().unwrap_or_default(), "parent"])
        };
        let (mut nodes, mut is_reached) = (Vec::with_capacity(drafts.len()), vec![false; drafts.len()]);
        let mut waiting = vec![(root, Some(0), 1)];
        while let Some((number, parent, depth)) = waiting.pop() {
            let Draft { node: Node { id, contents, .. }, is_removed } = &drafts[number];
            if depth > crate::spatial::MAX_DEPTH {
                return Err(blame(number, format!("entities nest at most {} deep", crate::spatial::MAX_DEPTH)));
            }
            let position = parent.filter(|_| !is_removed).map(|parent| {
                nodes.push(Node { id: id.clone(), parent, contents: contents.clone() });
                nodes.len() - 1
            });
            is_reached[number] = true;
            waiting.extend(children[number].iter().rev().map(|&child| (child, position, depth + 1)));
        }
        let Some(stray) = is_reached.iter().position(|is_reached| !is_reached) else { return Ok(nodes) };
        let in_circle = (0..drafts.len()).fold(stray, |number, _| drafts[number].node.parent);
        Err(blame(in_circle, format!("'{}' is its own ancestor", drafts[in_circle].node.id)))
    }
}

/// By the last step of the id first, so that an instance's children keep their order whatever the instance is called.
fn sort_key(node: &Node) -> (f64, Option<&str>, &str) {
    (node.contents.order, node.id.rsplit('/').next(), &node.id)
}
