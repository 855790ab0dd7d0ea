//! The log's latest entries, in memory.

use log::Level;
use std::{
    collections::{BTreeSet, VecDeque},
    sync::{Mutex, MutexGuard},
};

pub const MAX_LINES: usize = 100_000;
const MAX_BYTES: usize = 32 << 20;

pub struct Entry {
    pub level: Level,
    /// `engine`, `script`, `native`, or `mods/NAME`.
    pub source: Box<str>,
    /// The script that wrote it and the line there, like `scripts/main.lua:3`; or empty.
    pub place: Box<str>,
    pub text: Box<str>,
    /// Since the program started.
    pub seconds: f64,
}

impl Entry {
    /// An empty text is a line too.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.split('\n')
    }

    fn bytes(&self) -> usize {
        self.source.len() + self.place.len() + self.text.len()
    }
}

pub struct Book {
    entries: VecDeque<Entry>,
    /// The number of the oldest entry. Numbers count all that there have been.
    first: u64,
    lines: usize,
    bytes: usize,
    by_level: [usize; 6],
    sources: BTreeSet<Box<str>>,
}

/// Nothing may be logged while this is held.
pub fn open() -> MutexGuard<'static, Book> {
    static BOOK: Mutex<Book> = Mutex::new(Book::new());
    crate::lock(&BOOK)
}

impl Book {
    pub(crate) const fn new() -> Self {
        Self { entries: VecDeque::new(), first: 0, lines: 0, bytes: 0, by_level: [0; 6], sources: BTreeSet::new() }
    }

    pub(crate) fn add(&mut self, entry: Entry) {
        self.lines += entry.lines().count();
        self.bytes += entry.bytes();
        self.by_level[entry.level as usize] += 1;
        if !self.sources.contains(&entry.source) {
            self.sources.insert(entry.source.clone());
        }
        self.entries.push_back(entry);
        while (self.lines > MAX_LINES || self.bytes > MAX_BYTES)
            && let Some(oldest) = self.entries.pop_front()
        {
            self.first += 1;
            self.lines -= oldest.lines().count();
            self.bytes -= oldest.bytes();
            self.by_level[oldest.level as usize] -= 1;
        }
    }

    pub fn clear(&mut self) {
        *self = Self { first: self.numbers().end, sources: std::mem::take(&mut self.sources), ..Self::new() };
    }

    pub fn numbers(&self) -> std::ops::Range<u64> {
        self.first..self.first + self.entries.len() as u64
    }

    pub fn get(&self, number: u64) -> Option<&Entry> {
        self.entries.get(number.checked_sub(self.first)? as usize)
    }

    pub fn count(&self, level: Level) -> usize {
        self.by_level[level as usize]
    }

    /// All that have written so far, sorted.
    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().map(|source| &**source)
    }
}
