//! Works out which elements of two versions of a list are the same ones.

use super::as_record;
use crate::Value;
use std::{
    collections::HashMap,
    hash::{Hash, Hasher},
};

/// What an element is known by: its `id`, or else all of it.
#[derive(Clone, Copy)]
pub(super) struct Identity<'a> {
    pub is_id: bool,
    value: &'a Value,
}

impl<'a> Identity<'a> {
    pub fn of(element: &'a Value) -> Self {
        match element.get("id") {
            id @ (Value::String(_) | Value::Number(_)) => Self { is_id: true, value: id },
            _ => Self { is_id: false, value: element },
        }
    }

    /// What stands for the element in a patch.
    pub fn selector(self) -> Value {
        if self.is_id { Value::table([("id", self.value.clone())]) } else { self.value.clone() }
    }
}

impl PartialEq for Identity<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.is_id == other.is_id && self.value.is_same(other.value)
    }
}

impl Eq for Identity<'_> {}

impl Hash for Identity<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.value.hash_into(hasher);
    }
}

pub(super) type Positions<'a> = HashMap<Identity<'a>, Vec<usize>>;

pub(super) fn positions(list: &[Value]) -> Positions<'_> {
    let mut positions = Positions::new();
    list.iter().enumerate().for_each(|(at, element)| positions.entry(Identity::of(element)).or_default().push(at));
    positions
}

/// The share of their fields in which two records without ids agree. `None` for anything else.
pub(super) fn likeness(a: &Value, b: &Value) -> Option<f32> {
    let [a, b] = [a, b].map(|it| as_record(it).filter(|fields| !fields.is_empty() && !Identity::of(it).is_id));
    let (a, b) = a.zip(b)?;
    let agreeing = a.iter().filter(|(key, value)| b.get(key).is_some_and(|other| other.is_same(value))).count();
    Some(agreeing as f32 / a.len().max(b.len()) as f32)
}

pub(crate) struct Alignment {
    /// For each new element, where it was in the old list.
    pub sources: Vec<Option<usize>>,
    /// For each new element, whether it is an old one that has kept its order.
    pub stays: Vec<bool>,
}

impl Alignment {
    pub fn new(old: &[Value], new: &[Value]) -> Self {
        let matches = |(a, b): &(&Value, &Value)| Identity::of(a) == Identity::of(b);
        let head = old.iter().zip(new).take_while(matches).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(matches).count();
        let mut unclaimed = positions(&old[head..old.len() - tail]);
        unclaimed.values_mut().for_each(|positions| positions.reverse());
        let source = |at: usize| match new.len() - at {
            _ if at < head => Some(at),
            from_end if from_end <= tail => Some(old.len() - from_end),
            _ => Some(head + unclaimed.get_mut(&Identity::of(&new[at]))?.pop()?),
        };
        let sources: Vec<_> = (0..new.len()).map(source).collect();
        let mut alignment = Self { stays: longest_rising_run(&sources), sources };
        alignment.pair_edited_records(old, new);
        alignment
    }

    /// For each old element, where it is in the new list.
    pub fn targets(&self, old_length: usize) -> Vec<Option<usize>> {
        let mut targets = vec![None; old_length];
        for (at, source) in self.sources.iter().enumerate() {
            source.inspect(|&source| targets[source] = Some(at));
        }
        targets
    }

    /// For each new element, the old position of the next one that stays, itself included.
    pub(super) fn gaps(&self, old_length: usize) -> Vec<usize> {
        let (mut gaps, mut next) = (vec![0; self.sources.len()], old_length);
        for at in (0..gaps.len()).rev() {
            next = self.sources[at].filter(|_| self.stays[at]).unwrap_or(next);
            gaps[at] = next;
        }
        gaps
    }

    /// For a merge: an element without an id that stands where such a one has gone is that one, changed. Two sides
    /// that each replace it are then in conflict.
    pub(super) fn pair_replacements(&mut self, old: &[Value], new: &[Value]) {
        let (targets, gaps, mut next) = (self.targets(old.len()), self.gaps(old.len()), 0);
        for (at, element) in new.iter().enumerate() {
            let is_gone = next < gaps[at] && targets[next].is_none() && !Identity::of(&old[next]).is_id;
            if self.sources[at].is_none() && is_gone && !Identity::of(element).is_id {
                (self.sources[at], self.stays[at]) = (Some(next), true);
            }
            next = self.sources[at].filter(|_| self.stays[at]).map_or(next, |source| source + 1);
        }
    }

    /// A record that has taken the place of one like it is that one, edited.
    fn pair_edited_records(&mut self, old: &[Value], new: &[Value]) {
        const LOOK_AHEAD: usize = 16;
        let (targets, gaps, mut first) = (self.targets(old.len()), self.gaps(old.len()), 0);
        for (at, element) in new.iter().enumerate() {
            if self.sources[at].is_none() {
                let is_alone = gaps[at] == first + 1 && (at + 1 == new.len() || self.stays[at + 1]);
                let has_same_keys = |other: &Value| {
                    other.as_table().zip(element.as_table()).is_some_and(|(a, b)| a.keys().eq(b.keys()))
                };
                let fits = |&source: &usize| match likeness(&old[source], element) {
                    Some(share) if is_alone => share > 0.0 || has_same_keys(&old[source]),
                    share => share >= Some(0.5),
                };
                self.sources[at] = (first..gaps[at]).take(LOOK_AHEAD).filter(|&it| targets[it].is_none()).find(fits);
                self.stays[at] = self.sources[at].is_some();
            }
            first = self.sources[at].filter(|_| self.stays[at]).map_or(first, |source| source + 1);
        }
    }
}

/// Marks as many of the numbers as can be taken in rising order.
fn longest_rising_run(numbers: &[Option<usize>]) -> Vec<bool> {
    let (mut ends, mut previous) = (Vec::<usize>::new(), vec![None; numbers.len()]);
    for at in (0..numbers.len()).filter(|&at| numbers[at].is_some()) {
        let length = ends.partition_point(|&end| numbers[end] < numbers[at]);
        previous[at] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let mut marks = vec![false; numbers.len()];
    std::iter::successors(ends.last().copied(), |&at| previous[at]).for_each(|at| marks[at] = true);
    marks
}
