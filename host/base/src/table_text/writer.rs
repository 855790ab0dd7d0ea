//! Writes a value in its one canonical form: a field a line, in a fixed order, with the shortest exact numbers.

use super::{
    notes::{Notes, Spot, item_step},
    strings,
};
use crate::Value;
use std::fmt::Write;

/// These keys come first, since they say what a table is. The rest follow in byte order.
const LEADING_KEYS: &str = "format root id edit insert move remove name prefab parent order position rotation scale \
    enabled tags";
const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return \
    then true until while";
const CONFLICT: Value = Value::Opaque("conflict");

/// Stands for both sides of a conflict, to be written between git's markers.
pub(super) fn conflict(ours: &Value, theirs: &Value) -> Value {
    Value::List(vec![CONFLICT, ours.clone(), theirs.clone()])
}

fn as_conflict(value: &Value) -> Option<[&Value; 2]> {
    match value.as_list()? {
        [mark, ours, theirs] if *mark == CONFLICT => Some([ours, theirs]),
        _ => None,
    }
}

pub(super) fn write(value: &Value, notes: &Notes) -> String {
    let mut writer = Writer { out: String::new(), leading_keys: LEADING_KEYS.split_whitespace().collect() };
    writer.entry(None, value, notes, 0);
    writer.lines(notes.at(Spot::Below), 0);
    writer.out
}

struct Writer {
    out: String,
    leading_keys: Vec<&'static str>,
}

impl Writer {
    fn indent(&mut self, depth: usize) {
        (0..depth).for_each(|_| self.out.push_str("    "));
    }

    fn lines(&mut self, comments: &[String], depth: usize) {
        for comment in comments {
            self.indent(depth);
            let _ = writeln!(self.out, "{comment}");
        }
    }

    fn end_line(&mut self, comments: &[String]) {
        for comment in comments {
            let _ = write!(self.out, " {comment}");
        }
        self.out.push('\n');
    }

    fn entry(&mut self, key: Option<&str>, value: &Value, notes: &Notes, depth: usize) {
        self.lines(notes.at(Spot::Above), depth);
        let Some(sides) = as_conflict(value) else { return self.field(key, value, notes, depth) };
        for (marker, side) in ["<<<<<<< ours\n", "=======\n"].into_iter().zip(sides) {
            self.out.push_str(marker);
            if *side != Value::Nil {
                self.field(key, side, notes, depth);
            }
        }
        self.out.push_str(">>>>>>> theirs\n");
    }

    fn field(&mut self, key: Option<&str>, value: &Value, notes: &Notes, depth: usize) {
        self.indent(depth);
        key.inspect(|key| self.key(key));
        let has_inner_comments =
            !notes.inner.is_empty() || [Spot::Opening, Spot::Closing].iter().any(|spot| !notes.at(*spot).is_empty());
        match value {
            Value::List(_) | Value::Table(_) if has_inner_comments || !fits_a_line(value) => {
                self.table(value, notes, depth)
            }
            _ => self.inline(value),
        }
        self.out.extend((depth > 0).then_some(','));
        self.end_line(notes.at(Spot::Beside));
    }

    fn key(&mut self, key: &str) {
        let is_name = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && key.starts_with(|first: char| !first.is_ascii_digit())
            && !KEYWORDS.split_ascii_whitespace().any(|word| word == key);
        if is_name {
            self.out.push_str(key);
        } else {
            self.out.push('[');
            strings::write(&mut self.out, key);
            self.out.push(']');
        }
        self.out.push_str(" = ");
    }

    fn table(&mut self, value: &Value, notes: &Notes, depth: usize) {
        self.out.push('{');
        self.end_line(notes.at(Spot::Opening));
        for (index, item) in value.as_list().unwrap_or_default().iter().enumerate() {
            self.entry(None, item, notes.of(&item_step(index)), depth + 1);
        }
        let mut fields: Vec<_> = value.as_table().into_iter().flatten().collect();
        fields.sort_by_cached_key(|(key, _)| self.leading_keys.iter().position(|it| it == key).unwrap_or(usize::MAX));
        for (key, field) in fields {
            self.entry(Some(key), field, notes.of(key), depth + 1);
        }
        self.lines(notes.at(Spot::Closing), depth + 1);
        self.indent(depth);
        self.out.push('}');
    }

    fn inline(&mut self, value: &Value) {
        match value {
            Value::Bool(value) => self.out.push_str(if *value { "true" } else { "false" }),
            Value::Number(number) => self.number(*number),
            Value::String(text) => strings::write(&mut self.out, text),
            Value::Vector(_) | Value::Quat(_) => self.inline(&value.with_number_lists()),
            Value::List(_) | Value::Table(_) if value.is_empty() => self.out.push_str("{}"),
            Value::List(_) | Value::Table(_) => {
                let items = value.as_list().unwrap_or_default().iter().map(|item| (None, item));
                let fields = value.as_table().into_iter().flatten().map(|(key, field)| (Some(key), field));
                for (index, (key, item)) in items.chain(fields).enumerate() {
                    self.out.push_str(if index == 0 { "{ " } else { ", " });
                    key.inspect(|key| self.key(key));
                    self.inline(item);
                }
                self.out.push_str(" }");
            }
            // Whoever writes a file has refused these, with `Value::check_text`.
            Value::Nil | Value::Entity(_) | Value::Component(_) | Value::Opaque(_) => self.out.push_str("nil"),
        }
    }

    fn number(&mut self, number: f64) {
        let _ = match number.abs() {
            f64::INFINITY => write!(self.out, "{}math.huge", if number < 0.0 { "-" } else { "" }),
            size if size.is_nan() => write!(self.out, "0/0"),
            size if size == 0.0 || (1e-6..1e16).contains(&size) => write!(self.out, "{number}"),
            _ => write!(self.out, "{number:e}"),
        };
    }
}

/// What a patch takes for one value is on one line: a list of numbers, or a word like `{ ["$remove"] = true }`.
fn fits_a_line(value: &Value) -> bool {
    match value {
        Value::List(items) => items.is_empty() || value.is_number_list(),
        Value::Table(table) => {
            let is_word = |(key, inner): (&String, &Value)| key.starts_with('$') && fits_a_line(inner);
            table.len() <= 1 && table.iter().all(is_word)
        }
        _ => true,
    }
}
