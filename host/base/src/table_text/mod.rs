//! The text in which prefabs, game data and saves are kept: a Lua table that is parsed and never run. `docs/data.md`
//! has the format.

mod notes;
mod parser;
mod scanner;
mod strings;
mod writer;

use crate::{
    Error, Files, Result, Value, fail,
    patch::{self, Conflict},
    text,
};
use notes::Notes;
use std::sync::OnceLock;

pub const MAX_BYTES: usize = 128 << 20;

/// A file's value, with its comments. Its errors start with the file, the line and the column.
pub struct Document {
    name: String,
    value: Value,
    notes: Notes,
    /// As it was read, or else as it would be written.
    source: OnceLock<String>,
    /// Where each value starts. It takes a second reading, so it waits for an error that needs it.
    offsets: OnceLock<(Notes, Vec<usize>)>,
}

impl Document {
    /// `name` is for errors.
    pub fn new(name: &str, value: Value) -> Self {
        Self { name: name.into(), value, notes: Notes::default(), source: OnceLock::new(), offsets: OnceLock::new() }
    }

    pub fn read(files: &Files, path: &str) -> Result<Self> {
        Self::check_size(path, files.size(path).unwrap_or(0))?;
        Self::parse(path, &files.read(path)?)
    }

    pub fn check_size(name: &str, bytes: u64) -> Result<()> {
        if bytes > MAX_BYTES as u64 {
            fail!("{name}:1:1: the file is over the limit of {} MiB", MAX_BYTES >> 20);
        }
        Ok(())
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::check_size(name, bytes.len() as u64)?;
        let source = text::decode(bytes);
        let (value, notes) = parser::parse(&source, false).map_err(|(offset, message)| {
            let (line, column) = line_and_column(&source, &line_starts(&source), offset);
            Error::new(format!("{name}:{line}:{column}: {message}"))
        })?;
        Ok(Self { notes, source: source.into(), ..Self::new(name, value) })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    pub fn into_value(self) -> Value {
        self.value
    }

    /// The text that it was read from, with plain line ends.
    pub fn source(&self) -> &str {
        self.source.get_or_init(|| self.to_text())
    }

    /// The one way in which this value and these comments are written.
    pub fn to_text(&self) -> String {
        writer::write(&self.value, &self.notes)
    }

    /// Another value, with the comments of all that it still has.
    pub fn with_value(&self, value: Value) -> Self {
        Self { notes: self.notes.follow(&self.value, &value), ..Self::new(&self.name, value) }
    }

    /// Gives a field another key, with its comments.
    pub fn rename(&mut self, table: &[&str], from: &str, to: &str) {
        let fields = table.iter().try_fold(&mut self.value, |value, key| value.make_table().get_mut(key));
        if let Some(Value::Table(fields)) = fields
            && let Some(value) = fields.remove(from)
        {
            *fields.slot(to) = value;
            self.notes.rename(table, from, to);
            (self.source, self.offsets) = Default::default();
        }
    }

    /// Refuses a file whose `format` this version cannot read. One that names none has format 1.
    pub fn check_format(&self, newest: u32) -> Result<()> {
        let problem = match self.value.get("format") {
            Value::Nil => return Ok(()),
            Value::Number(format) if *format > f64::from(newest) => {
                format!("the file has format {format}, and this Moonseed reads up to {newest}; it needs a newer one")
            }
            Value::Number(format) if *format >= 1.0 && format.fract() == 0.0 => return Ok(()),
            other => format!("format: expected a version number from 1 up, got {other}"),
        };
        fail!("{}: {problem}", self.place(["format"]))
    }

    /// The line and column of the value at a path, or else of the nearest one that holds it.
    pub fn position<'a>(&self, path: impl IntoIterator<Item = &'a str>) -> (usize, usize) {
        let source = self.source();
        let (offsets, starts) = self.offsets.get_or_init(|| {
            (parser::parse(source, true).map(|(_, notes)| notes).unwrap_or_default(), line_starts(source))
        });
        line_and_column(source, starts, offsets.nearest(path).offset)
    }

    /// Like `prefabs/door.prefab:12:5`.
    pub fn place<'a>(&self, path: impl IntoIterator<Item = &'a str>) -> String {
        let (line, column) = self.position(path);
        format!("{}:{line}:{column}", self.name)
    }

    /// Puts before an error the place of the field that it is about.
    pub fn blame(&self, error: Error) -> Error {
        let place = self.place(error.path());
        error.context(place)
    }

    /// Merges values and comments, and returns the conflicts' paths. With `marks`, the text holds both sides of each
    /// between git's markers; without, ours wins.
    pub fn merge(base: &Self, ours: &Self, theirs: &Self, marks: bool) -> (Self, Vec<Vec<String>>) {
        let mut conflicts = Vec::new();
        let value = patch::merge(&base.value, &ours.value, &theirs.value, &mut |conflict: Conflict| {
            conflicts.push(conflict.path.to_vec());
            if marks { writer::conflict(conflict.ours, conflict.theirs) } else { conflict.ours.clone() }
        });
        let [base, our_notes, theirs] = [base, ours, theirs].map(|it| it.notes.follow(&it.value, &value));
        (Self { notes: Notes::merge(&base, &our_notes, &theirs), ..Self::new(&ours.name, value) }, conflicts)
    }
}

fn line_starts(source: &str) -> Vec<usize> {
    [0].into_iter().chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect()
}

fn line_and_column(source: &str, starts: &[usize], offset: usize) -> (usize, usize) {
    let line = starts.partition_point(|&start| start <= offset);
    let before = source.as_bytes()[starts[line - 1]..offset].iter();
    (line, before.filter(|byte| **byte & 0xc0 != 0x80).count() + 1)
}
