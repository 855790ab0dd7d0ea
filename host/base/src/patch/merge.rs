//! Three-way merging.

use super::{
    LIST,
    alignment::{Alignment, Identity},
    as_elements, as_record, word_of,
};
use crate::{Table, Value};
use std::collections::{BTreeSet, HashMap};

/// One place that both sides have changed, each in its own way. `Nil` is for a side that does not have it.
pub struct Conflict<'a> {
    /// Keys, and `[n]` for the nth element of a list.
    pub path: &'a [String],
    pub base: &'a Value,
    pub ours: &'a Value,
    pub theirs: &'a Value,
}

/// All that either side has changed since `base`. `settle` says what stands where they conflict.
pub fn merge(base: &Value, ours: &Value, theirs: &Value, settle: &mut dyn FnMut(Conflict) -> Value) -> Value {
    Merger { path: Vec::new(), settle }.merge(base, ours, theirs)
}

pub(super) struct Merger<'a> {
    path: Vec<String>,
    settle: &'a mut dyn FnMut(Conflict) -> Value,
}

/// What one side has done to a list.
struct Side<'a> {
    list: &'a [Value],
    alignment: Alignment,
    targets: Vec<Option<usize>>,
    /// For each place in the base, the positions of what this side has inserted or moved there.
    arrivals: Vec<Vec<usize>>,
}

impl<'a> Side<'a> {
    fn new(base: &[Value], list: &'a [Value]) -> Self {
        let (mut alignment, mut arrivals) = (Alignment::new(base, list), vec![Vec::new(); base.len() + 1]);
        alignment.pair_replacements(base, list);
        for (at, place) in alignment.gaps(base.len()).into_iter().enumerate().filter(|(at, _)| !alignment.stays[*at]) {
            arrivals[place].push(at);
        }
        Self { list, targets: alignment.targets(base.len()), alignment, arrivals }
    }

    fn version_of(&self, source: usize) -> &'a Value {
        self.targets[source].map_or(&Value::Nil, |at| &self.list[at])
    }

    fn has_moved(&self, source: usize) -> bool {
        self.targets[source].is_some_and(|at| !self.alignment.stays[at])
    }

    /// What it has inserted, by identity. Without an id, that counts only in the same place.
    fn insertions(&self) -> HashMap<(Identity<'a>, Option<usize>), Vec<usize>> {
        let mut found = HashMap::<_, Vec<usize>>::new();
        for (place, arrivals) in self.arrivals.iter().enumerate() {
            for &at in arrivals.iter().rev().filter(|&&at| self.alignment.sources[at].is_none()) {
                found.entry(insertion_key(&self.list[at], place)).or_default().push(at);
            }
        }
        found
    }
}

fn insertion_key(element: &Value, place: usize) -> (Identity<'_>, Option<usize>) {
    let identity = Identity::of(element);
    (identity, (!identity.is_id).then_some(place))
}

impl Merger<'_> {
    pub(super) fn merge(&mut self, base: &Value, ours: &Value, theirs: &Value) -> Value {
        if ours.is_same(theirs) || base.is_same(theirs) {
            return ours.clone();
        } else if base.is_same(ours) {
            return theirs.clone();
        }
        // Values may hold patches, as prefabs do, and one that removes cannot be mixed with one that sets a field.
        let [base_word, our_word, their_word] = [base, ours, theirs].map(|it| word_of(it).map(|(word, _)| word));
        let nothing = Value::table([]);
        let versions = [if *base == Value::Nil || base_word != our_word { &nothing } else { base }, ours, theirs];
        match (versions.map(as_record), versions.map(as_elements), versions.map(|it| it.get(LIST).as_list())) {
            _ if our_word != their_word => self.conflict(base, ours, theirs),
            (.., [base, Some(ours), Some(theirs)]) if our_word == Some(LIST) => {
                let edits =
                    |merger: &mut Self| Value::List(merger.merge_edits([base.unwrap_or_default(), ours, theirs]));
                Value::table([(LIST, self.inside(LIST.into(), edits).unwrap_or_default())])
            }
            ([Some(base), Some(ours), Some(theirs)], ..) => Value::Table(self.merge_records(base, ours, theirs)),
            (_, [Some(base), Some(ours), Some(theirs)], _) => Value::List(self.merge_lists(base, ours, theirs)),
            _ => self.conflict(base, ours, theirs),
        }
    }

    pub(super) fn conflict(&mut self, base: &Value, ours: &Value, theirs: &Value) -> Value {
        (self.settle)(Conflict { path: &self.path, base, ours, theirs })
    }

    /// `None` if what `work` gives is absent.
    pub(super) fn inside(&mut self, step: String, work: impl FnOnce(&mut Self) -> Value) -> Option<Value> {
        self.path.push(step);
        let merged = work(self);
        self.path.pop();
        Some(merged).filter(|merged| *merged != Value::Nil)
    }

    fn merge_inside(&mut self, step: String, [base, ours, theirs]: [&Value; 3]) -> Option<Value> {
        self.inside(step, |merger| merger.merge(base, ours, theirs))
    }

    fn merge_records(&mut self, base: &Table, ours: &Table, theirs: &Table) -> Table {
        let keys: BTreeSet<&String> = ours.keys().chain(theirs.keys()).collect();
        let merged = keys.into_iter().filter_map(|key| {
            let versions = [base, ours, theirs].map(|fields| fields.get(key).unwrap_or(&Value::Nil));
            Some((key.clone(), self.merge_inside(key.clone(), versions)?))
        });
        merged.collect()
    }

    fn merge_lists(&mut self, base: &[Value], ours: &[Value], theirs: &[Value]) -> Vec<Value> {
        let (ours, theirs) = (Side::new(base, ours), Side::new(base, theirs));
        let versions = |at: usize| [&base[at], ours.version_of(at), theirs.version_of(at)];
        let mut elements: Vec<_> =
            (0..base.len()).map(|at| self.merge_inside(format!("[{}]", at + 1), versions(at))).collect();

        // What both have inserted comes once, where we put it.
        let (mut unclaimed, mut twins, mut is_twin) =
            (theirs.insertions(), HashMap::new(), vec![false; theirs.list.len()]);
        for (place, arrivals) in ours.arrivals.iter().enumerate() {
            for &at in arrivals.iter().filter(|&&at| ours.alignment.sources[at].is_none()) {
                if let Some(twin) = unclaimed.get_mut(&insertion_key(&ours.list[at], place)).and_then(Vec::pop) {
                    twins.insert(at, &theirs.list[twin]);
                    is_twin[twin] = true;
                }
            }
        }

        let mut merged = Vec::new();
        for place in 0..=base.len() {
            for &at in &ours.arrivals[place] {
                let versions = [&Value::Nil, &ours.list[at], twins.get(&at).copied().unwrap_or(&Value::Nil)];
                merged.extend(match ours.alignment.sources[at] {
                    Some(source) => elements[source].take(),
                    None => self.merge_inside(format!("[{}]", at + 1), versions),
                });
            }
            for &at in theirs.arrivals[place].iter().filter(|&&at| !is_twin[at]) {
                merged.extend(match theirs.alignment.sources[at] {
                    Some(source) if ours.has_moved(source) => None,
                    Some(source) => elements[source].take(),
                    None => Some(theirs.list[at].clone()),
                });
            }
            if place < base.len() && !ours.has_moved(place) && !theirs.has_moved(place) {
                merged.extend(elements[place].take());
            }
        }
        merged
    }
}
