//! Turns table text into a value and its comments. It takes what people type, and runs nothing.

use super::{
    notes::{Notes, Spot, item_step},
    scanner::{Scanned, Scanner, is_name_byte},
    strings,
};
use crate::{MAX_DEPTH, MAX_VALUES, Value};

struct Parser<'a> {
    scanner: Scanner<'a>,
    notes_offsets: bool,
    values: usize,
}

/// With `notes_offsets`, the notes have every value and where it starts.
pub(super) fn parse(text: &str, notes_offsets: bool) -> Scanned<(Value, Notes)> {
    let mut parser = Parser { scanner: Scanner { text, at: 0, comments: Vec::new() }, notes_offsets, values: 0 };
    let mut notes = Notes::default();
    parser.scanner.skip()?;
    if parser.scanner.rest().strip_prefix("return").is_some_and(|rest| !rest.bytes().next().is_some_and(is_name_byte)) {
        parser.scanner.name();
        parser.scanner.skip()?;
    }
    if parser.scanner.peek() != Some(b'{') {
        return parser.scanner.unexpected("a table, which starts with '{'");
    }
    notes.offset = parser.scanner.at;
    parser.claim_all(&mut notes, Spot::Above);
    let value = parser.value(&mut notes, 0)?;
    parser.separator()?;
    parser.claim_line(&mut notes, Spot::Beside);
    parser.claim_all(&mut notes, Spot::Below);
    match parser.scanner.peek() {
        None => Ok((value, notes)),
        Some(_) => parser.scanner.unexpected("nothing after the table"),
    }
}

impl Parser<'_> {
    fn claim_all(&mut self, notes: &mut Notes, spot: Spot) {
        notes.at_mut(spot).extend(self.scanner.comments.drain(..).map(|(comment, _)| comment.to_owned()));
    }

    /// Claims the comments on the line of what was read last.
    fn claim_line(&mut self, notes: &mut Notes, spot: Spot) {
        let count = self.scanner.comments.iter().take_while(|(_, is_same_line)| *is_same_line).count();
        notes.at_mut(spot).extend(self.scanner.comments.drain(..count).map(|(comment, _)| comment.to_owned()));
    }

    fn separator(&mut self) -> Scanned<bool> {
        self.scanner.skip()?;
        let is_there = self.scanner.take(b',') || self.scanner.take(b';');
        self.scanner.skip().map(|()| is_there)
    }

    fn value(&mut self, notes: &mut Notes, depth: usize) -> Scanned<Value> {
        self.values += 1;
        let (scanner, start) = (&mut self.scanner, self.values);
        if start > MAX_VALUES {
            return Err((scanner.at, format!("a file holds at most {MAX_VALUES} values")));
        }
        match scanner.peek() {
            Some(b'{') if depth >= MAX_DEPTH => Err((scanner.at, format!("tables nest at most {MAX_DEPTH} deep"))),
            Some(b'{') => self.table(notes, depth),
            Some(b'"' | b'\'') => strings::read(scanner).map(Value::String),
            Some(b'0'..=b'9' | b'.' | b'-' | b'+') => scanner.number().map(Value::Number),
            Some(b'm') if scanner.rest().starts_with("math.huge") => scanner.number().map(Value::Number),
            _ => match scanner.long_bracket()? {
                Some(text) => Ok(Value::String(text.to_owned())),
                None => self.word(),
            },
        }
    }

    fn word(&mut self) -> Scanned<Value> {
        let start = self.scanner.at;
        let word = self.scanner.name();
        let after = self.scanner.rest().trim_start_matches(|it: char| it.is_alphanumeric() || "._:".contains(it));
        let message = match word {
            "true" => return Ok(Value::Bool(true)),
            "false" => return Ok(Value::Bool(false)),
            "nil" => return Ok(Value::Nil),
            "" => return self.scanner.unexpected("a value"),
            "function" => "this file is data and is never run, so it cannot hold a function".into(),
            _ if after.trim_start().starts_with(['(', '{']) => {
                "this file is data and is never run, so it cannot call a function; a vector is { x, y, z }".into()
            }
            _ => format!("'{}' is no value; text needs quotes", word.chars().take(40).collect::<String>()),
        };
        Err((start, message))
    }

    /// Reads a key and its `=`, if they come next. `position` is that of the list element that would.
    fn key(&mut self, position: usize) -> Scanned<Option<String>> {
        let (start, comments) = (self.scanner.at, self.scanner.comments.len());
        let rest = self.scanner.rest();
        if rest.starts_with('[') && !rest[1..].starts_with(['[', '=']) {
            return self.bracketed_key(position);
        }
        let is_quoted = rest.starts_with(['"', '\'']);
        let name = if is_quoted { strings::read(&mut self.scanner)? } else { self.scanner.name().to_owned() };
        self.scanner.skip()?;
        if (is_quoted || !name.is_empty()) && self.scanner.take(b'=') {
            return self.scanner.skip().map(|()| Some(name));
        } else if !name.is_empty() && self.scanner.peek() == Some(b':') {
            return self.scanner.unexpected("'=' after a key");
        }
        self.scanner.at = start;
        self.scanner.comments.truncate(comments);
        Ok(None)
    }

    fn bracketed_key(&mut self, position: usize) -> Scanned<Option<String>> {
        let start = self.scanner.at;
        self.scanner.at += 1;
        self.scanner.skip()?;
        let key = match self.value(&mut Notes::default(), MAX_DEPTH)? {
            Value::String(name) => Some(name),
            Value::Number(number) if number == position as f64 => None,
            _ => return Err((start, "a key is a name or a quoted text, like [\"101\"]; a list is in { }".into())),
        };
        for (byte, expected) in [(b']', "']'"), (b'=', "'=' after a key")] {
            self.scanner.skip()?;
            if !self.scanner.take(byte) {
                return self.scanner.unexpected(expected);
            }
        }
        self.scanner.skip().map(|()| key)
    }

    fn table(&mut self, notes: &mut Notes, depth: usize) -> Scanned<Value> {
        let (opening, mut fields, mut items) = (self.scanner.at, Vec::new(), Vec::new());
        self.scanner.at += 1;
        self.scanner.skip()?;
        self.claim_line(notes, Spot::Opening);
        while !self.scanner.take(b'}') {
            let start = self.scanner.at;
            if self.scanner.peek().is_none() {
                return Err((opening, "this table is never closed".into()));
            }
            let mut inner = Notes { offset: start, ..Notes::default() };
            let key = self.key(items.len() + 1)?;
            self.claim_all(&mut inner, Spot::Above);
            let value = self.value(&mut inner, depth + 1)?;
            if !self.separator()? && self.scanner.peek().is_some_and(|next| next != b'}') {
                return self.scanner.unexpected("',' or '}'");
            }
            self.claim_line(&mut inner, Spot::Beside);
            if value == Value::Nil && key.is_some() {
                notes.at_mut(Spot::Closing).extend(inner.comments.into_iter().flatten());
                continue;
            } else if self.notes_offsets || !inner.is_empty() {
                notes.inner.insert(key.clone().unwrap_or_else(|| item_step(items.len())), inner);
            }
            match key {
                Some(key) => fields.push((key, start, value)),
                None if value == Value::Nil => return Err((start, "a list cannot hold nil".into())),
                None => items.push(value),
            }
            if !items.is_empty() && !fields.is_empty() {
                return Err((start, "a table is a list or has keys, not both; is a key missing?".into()));
            }
        }
        self.claim_all(notes, Spot::Closing);
        if items.is_empty() { to_table(fields) } else { Ok(Value::List(items)) }
    }
}

/// Each field comes with the byte at which its key starts.
fn to_table(mut fields: Vec<(String, usize, Value)>) -> Scanned<Value> {
    fields.sort_by(|a, b| a.0.cmp(&b.0));
    if let Some([_, (key, start, _)]) = fields.array_windows().find(|[a, b]| a.0 == b.0) {
        return Err((*start, format!("duplicate key '{key}': this table has it already")));
    }
    // Drained, so that the table takes just the memory that it needs and not this list's.
    Ok(Value::Table(fields.drain(..).map(|(key, _, value)| (key, value)).collect()))
}
