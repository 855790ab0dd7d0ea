//! Comments, in a tree of the same shape as the value that they are about.

use crate::{Value, patch::Alignment};
use std::collections::{BTreeMap, BTreeSet};

/// Where a comment stands.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    /// On lines of its own before the value.
    Above,
    /// After the value, on its last line.
    Beside,
    /// After a table's opening brace, on that line.
    Opening,
    /// On lines of its own before a table's closing brace.
    Closing,
    /// After all else in the file.
    Below,
}

#[derive(Clone, Default)]
pub(super) struct Notes {
    /// By [`Spot`]. Each comment has its dashes.
    pub comments: [Vec<String>; 5],
    /// By key, or by [`item_step`].
    pub inner: BTreeMap<String, Notes>,
    /// Where in the text the value's key starts, if the parser was asked.
    pub offset: usize,
}

static NO_NOTES: Notes = Notes { comments: [const { Vec::new() }; 5], inner: BTreeMap::new(), offset: 0 };

/// Names a list's element as the path of an error does.
pub(super) fn item_step(index: usize) -> String {
    format!("[{}]", index + 1)
}

impl Notes {
    pub fn at(&self, spot: Spot) -> &[String] {
        &self.comments[spot as usize]
    }

    pub fn at_mut(&mut self, spot: Spot) -> &mut Vec<String> {
        &mut self.comments[spot as usize]
    }

    pub fn of(&self, step: &str) -> &Self {
        self.inner.get(step).unwrap_or(&NO_NOTES)
    }

    pub fn is_empty(&self) -> bool {
        self.inner.is_empty() && self.comments.iter().all(Vec::is_empty)
    }

    pub fn nearest<'a>(&self, path: impl IntoIterator<Item = &'a str>) -> &Self {
        let mut notes = self;
        for step in path {
            let Some(inner) = notes.inner.get(step) else { break };
            notes = inner;
        }
        notes
    }

    pub fn rename(&mut self, table: &[&str], from: &str, to: &str) {
        if let Some(notes) = table.iter().try_fold(self, |notes, key| notes.inner.get_mut(*key))
            && let Some(moved) = notes.inner.remove(from)
        {
            notes.inner.insert(to.into(), moved);
        }
    }

    /// The comments of `old`, for what `new` still has of it.
    pub fn follow(&self, old: &Value, new: &Value) -> Self {
        let inner = match (old, new) {
            _ if self.inner.is_empty() => BTreeMap::new(),
            (Value::List(old), Value::List(new)) => {
                let sources = Alignment::new(old, new).sources.into_iter().enumerate();
                let followed = sources.filter_map(|(at, source)| {
                    Some((item_step(at), self.inner.get(&item_step(source?))?.follow(&old[source?], &new[at])))
                });
                followed.collect()
            }
            _ => {
                let kept = self.inner.iter().filter(|(key, _)| *new.get(key) != Value::Nil);
                kept.map(|(key, notes)| (key.clone(), notes.follow(old.get(key), new.get(key)))).collect()
            }
        };
        Self { comments: self.comments.clone(), inner, offset: 0 }
    }

    /// Where both sides have changed the comments in one spot, those of both stay.
    pub fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let comments = std::array::from_fn(|spot| {
            let [base, ours, theirs] = [base, ours, theirs].map(|notes| &notes.comments[spot]);
            let kept = ours.iter().filter(|comment| theirs.contains(comment) || !base.contains(comment));
            let added = theirs.iter().filter(|comment| !ours.contains(comment) && !base.contains(comment));
            if ours == base { theirs.clone() } else { kept.chain(added).cloned().collect() }
        });
        let steps: BTreeSet<&String> = ours.inner.keys().chain(theirs.inner.keys()).collect();
        let merged = |step: &String| (step.clone(), Self::merge(base.of(step), ours.of(step), theirs.of(step)));
        Self { comments, inner: steps.into_iter().map(merged).collect(), offset: 0 }
    }
}
