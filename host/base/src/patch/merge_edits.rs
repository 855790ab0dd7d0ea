//! Merges two stored edits of one list, as when two branches have both overridden it.

use super::{alignment::Identity, merge::Merger};
use crate::Value;
use std::collections::HashMap;

const VERBS: [&str; 4] = ["edit", "remove", "move", "insert"];

fn verb_of(edit: &Value) -> Option<&'static str> {
    VERBS.into_iter().find(|verb| *edit.get(verb) != Value::Nil)
}

/// Each edit under what it is about. To edit an element and to remove it are two minds about one thing.
fn by_subject(edits: &[Value]) -> Vec<(String, &Value)> {
    let mut counts = HashMap::<String, usize>::new();
    let keyed = edits.iter().map(|edit| {
        let subject = match verb_of(edit).map(|verb| (verb, Identity::of(edit.get(verb)))) {
            Some(("edit" | "remove", element)) => format!("at {}", element.selector()),
            Some((verb, element)) => format!("{verb} {}", element.selector()),
            None => edit.to_string(),
        };
        let count = counts.entry(subject.clone()).and_modify(|count| *count += 1).or_default();
        (format!("{subject} {count}"), edit)
    });
    keyed.collect()
}

impl Merger<'_> {
    pub(super) fn merge_edits(&mut self, versions: [&[Value]; 3]) -> Vec<Value> {
        let keyed = versions.map(by_subject);
        let found =
            keyed.each_ref().map(|edits| edits.iter().map(|(key, edit)| (key, *edit)).collect::<HashMap<_, _>>());
        let theirs_alone = keyed[2].iter().filter(|(key, _)| !found[1].contains_key(key));
        let merged = keyed[1].iter().chain(theirs_alone).zip(1..).filter_map(|((key, _), number)| {
            let [base, ours, theirs] = found.each_ref().map(|edits| edits.get(key).copied().unwrap_or(&Value::Nil));
            let are_at_odds = verb_of(ours) != verb_of(theirs) && !base.is_same(ours) && !base.is_same(theirs);
            self.inside(format!("[{number}]"), |merger| match are_at_odds {
                true => merger.conflict(base, ours, theirs),
                false => merger.merge(base, ours, theirs),
            })
        });
        merged.collect()
    }
}
