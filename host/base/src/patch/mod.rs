//! The difference between two values, as a value. `docs/data.md` has the format. `Nil` stands for what is absent.

mod alignment;
mod list;
mod merge;
mod merge_edits;

pub(crate) use alignment::Alignment;
pub use merge::{Conflict, merge};

use crate::{Error, Result, Table, Value, fail};

const REMOVE: &str = "$remove";
const SET: &str = "$set";
const LIST: &str = "$list";

/// The patch that removes whatever it is applied to.
pub fn removal() -> Value {
    Value::table([(REMOVE, Value::Bool(true))])
}

pub fn is_removal(patch: &Value) -> bool {
    matches!(word_of(patch), Some((REMOVE, Value::Bool(true))))
}

/// Whether a change stands for all that lies inside its target, and is not a table of changes to single fields.
pub fn replaces(patch: &Value) -> bool {
    *patch != Value::Nil && as_field_patches(patch).is_none()
}

pub fn is_list_edit(patch: &Value) -> bool {
    matches!(word_of(patch), Some((LIST, _)))
}

/// The key and value of a table like `{ ["$remove"] = true }`.
fn word_of(value: &Value) -> Option<(&str, &Value)> {
    let Value::Table(table) = value else { return None };
    let (key, inner) = table.iter().next().filter(|_| table.len() == 1)?;
    (key.starts_with('$') && !key.starts_with("$$")).then_some((key, inner))
}

/// A table that is patched field by field. A tagged value such as `{ ["$entity"] = "door" }` is not.
fn as_record(value: &Value) -> Option<&Table> {
    value.as_table().filter(|_| word_of(value).is_none_or(|(word, _)| [REMOVE, SET, LIST].contains(&word)))
}

/// A list that is patched element by element. One of numbers alone is not.
fn as_elements(value: &Value) -> Option<&[Value]> {
    value.as_list().filter(|_| !value.is_number_list())
}

/// The fields that a patch changes, unless it replaces, removes or edits a list.
fn as_field_patches(patch: &Value) -> Option<&Table> {
    patch.as_table().filter(|_| word_of(patch).is_none())
}

fn escape(key: &str) -> String {
    if key.starts_with('$') { format!("${key}") } else { key.to_owned() }
}

/// The patch that turns `from` into `to`. It is an empty table if they are the same.
pub fn diff(from: &Value, to: &Value) -> Value {
    match change(from, to) {
        None => Value::table([]),
        Some(patch) if patch.is_empty() => Value::table([(SET, patch)]),
        Some(patch) => patch,
    }
}

/// What stands for a change inside a patch, where no change needs no entry and so `{}` can mean an empty table.
pub fn change(from: &Value, to: &Value) -> Option<Value> {
    if let (Some(old), Some(new)) = (as_record(from), as_record(to)) {
        let changes = changed_fields(old, new);
        return (!changes.is_empty()).then_some(Value::Table(changes));
    } else if from.is_same(to) {
        return None;
    }
    let edits = as_elements(from).zip(as_elements(to)).and_then(|(old, new)| list::diff(old, new));
    Some(edits.map_or_else(|| literal(to), |edits| Value::table([(LIST, Value::List(edits))])))
}

/// The patch that gives `value` where there was nothing.
fn literal(value: &Value) -> Value {
    match as_record(value) {
        Some(fields) => Value::Table(changed_fields(&Table::new(), fields)),
        None if *value == Value::Nil => removal(),
        None => value.clone(),
    }
}

fn changed_fields(old: &Table, new: &Table) -> Table {
    let removed = old.keys().filter(|key| !new.contains_key(key)).map(|key| (escape(key), removal()));
    let changed = |(key, value)| Some((escape(key), change(old.get(key).unwrap_or(&Value::Nil), value)?));
    new.iter().map(|(key, value)| (key.as_str(), value)).filter_map(changed).chain(removed).collect()
}

/// Applies a whole patch. List edits whose elements are gone do nothing, and are described in `orphans`.
pub fn apply(base: &Value, patch: &Value, orphans: &mut Vec<Error>) -> Result<Value> {
    let mut value = base.clone();
    if !patch.is_empty() {
        apply_change(&mut value, patch, orphans)?;
    }
    Ok(value)
}

/// Applies what [`change`] gave.
pub fn apply_change(value: &mut Value, patch: &Value, orphans: &mut Vec<Error>) -> Result<()> {
    match (word_of(patch), patch.as_table()) {
        (Some((REMOVE, Value::Bool(true))), _) => *value = Value::Nil,
        (Some((REMOVE, other)), _) => fail!("{REMOVE} must be true, got {other}"),
        (Some((SET, whole)), _) => value.clone_from(whole),
        (Some((LIST, edits)), _) => {
            let edits = edits.as_list().ok_or_else(|| edits.mismatch("a list of edits").within(LIST))?;
            let base = value.as_list().unwrap_or_default();
            *value = Value::List(inside(LIST, orphans, |orphans| list::apply(base, edits, orphans))?);
        }
        (None, Some(changes)) => apply_to_fields(value, changes, orphans)?,
        _ => value.clone_from(patch),
    }
    Ok(())
}

fn apply_to_fields(value: &mut Value, changes: &Table, orphans: &mut Vec<Error>) -> Result<()> {
    if as_record(value).is_none() {
        *value = Value::Nil;
    }
    let (fields, mut added) = (value.make_table(), Vec::new());
    for (key, patch) in changes {
        let name = match key.strip_prefix('$') {
            Some(escaped) if escaped.starts_with('$') => escaped,
            Some(_) => fail!("'{key}' must be the only key of its table; a field of that name is spelt '${key}'"),
            None => key,
        };
        let field = match fields.get_mut(name) {
            Some(field) => field,
            None => &mut added.push_mut((name.to_owned(), Value::Nil)).1,
        };
        inside(key, orphans, |orphans| apply_change(field, patch, orphans))?;
    }
    fields.extend(added);
    fields.retain(|_, field| *field != Value::Nil);
    Ok(())
}

/// Puts `step` before the paths of the error and the orphans that `work` gives.
fn inside<T>(step: &str, orphans: &mut Vec<Error>, work: impl FnOnce(&mut Vec<Error>) -> Result<T>) -> Result<T> {
    let mut inner = Vec::new();
    let outcome = work(&mut inner).map_err(|error| error.within(step));
    orphans.extend(inner.into_iter().map(|orphan| orphan.within(step)));
    outcome
}

/// The patch that takes the result of `patch` on `base` back to `base`.
pub fn invert(base: &Value, patch: &Value) -> Result<Value> {
    Ok(diff(&apply(base, patch, &mut Vec::new())?, base))
}

/// Changes a stored change so that it gives `wanted` on `base`. What the edit does not touch stays in it, even where
/// that equals the base or has lost its target.
pub fn amend(base: &Value, stored: Option<&Value>, wanted: &Value) -> Result<Option<Value>> {
    let Some(stored) = stored else { return Ok(change(base, wanted)) };
    let mut current = base.clone();
    apply_change(&mut current, stored, &mut Vec::new())?;
    if current.is_same(wanted) {
        return Ok(Some(stored.clone()));
    }
    if let (Some(changes), Some(wanted)) = (as_field_patches(stored), as_record(wanted)) {
        let (base, mut amended) = (as_record(base).cloned().unwrap_or_default(), Vec::new());
        for name in base.keys().chain(wanted.keys()).chain(current.make_table().keys()) {
            let [old, new] = [&base, wanted].map(|fields| fields.get(name).unwrap_or(&Value::Nil));
            amended.extend(amend(old, changes.get(&escape(name)), new)?.map(|patch| (escape(name), patch)));
        }
        let idle = |(key, patch): &(&String, &Value)| {
            is_removal(patch) && !wanted.contains_key(key.strip_prefix('$').unwrap_or(key))
        };
        amended.extend(changes.iter().filter(idle).map(|(key, patch)| (key.clone(), patch.clone())));
        return Ok(Some(Value::Table(amended.into_iter().collect())));
    }
    let lists = as_elements(base).zip(as_elements(wanted));
    if let (Some((LIST, Value::List(stored))), Some((base, wanted))) = (word_of(stored), lists)
        && let Some(edits) = list::amend(base, stored, wanted)?
    {
        return Ok((!edits.is_empty()).then(|| Value::table([(LIST, Value::List(edits))])));
    }
    Ok(match (as_record(base), as_record(wanted)) {
        (_, None) if *wanted == Value::Nil => change(base, wanted),
        (Some(_), Some(_)) => Some(Value::table([(SET, wanted.clone())])),
        _ => Some(literal(wanted)),
    })
}
