//! The lines of the book that pass a filter. Keeping a view up to date costs only as much as has been logged since.

use crate::book::{Book, Entry};
use log::Level;
use std::collections::VecDeque;

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub hidden_levels: Vec<Level>,
    pub hidden_sources: Vec<String>,
    /// Found in an entry's text or place, in any case.
    pub search: String,
    /// Shows equal entries that follow one another once.
    pub folds: bool,
}

struct Row {
    /// With folding, the newest of the equal ones, so that the row lasts as long as any of them.
    entry: u64,
    line: u32,
    repeats: u32,
}

pub struct Line<'a> {
    pub entry: &'a Entry,
    pub text: &'a str,
    pub is_first: bool,
    pub repeats: u32,
}

#[derive(Default)]
pub struct View {
    filter: Filter,
    rows: VecDeque<Row>,
    /// The number of the next entry to look at.
    next: u64,
    dropped: u64,
}

fn is_repeat(a: &Entry, b: &Entry) -> bool {
    (a.level, &a.text, &a.place, &a.source) == (b.level, &b.text, &b.place, &b.source)
}

impl View {
    pub fn update(&mut self, book: &Book, mut filter: Filter) {
        filter.search = filter.search.to_lowercase();
        if filter != self.filter {
            *self = Self { filter, dropped: self.dropped, ..Self::default() };
        }
        let numbers = book.numbers();
        let gone = self.rows.partition_point(|row| row.entry < numbers.start);
        self.rows.drain(..gone);
        self.dropped += gone as u64;
        for number in self.next.max(numbers.start)..numbers.end {
            if let Some(entry) = book.get(number).filter(|entry| self.admits(entry)) {
                self.add(book, number, entry);
            }
        }
        self.next = numbers.end;
    }

    fn admits(&self, entry: &Entry) -> bool {
        let Filter { hidden_levels, hidden_sources, search, .. } = &self.filter;
        !hidden_levels.contains(&entry.level)
            && hidden_sources.iter().all(|source| **source != *entry.source)
            && (search.is_empty() || [&entry.text, &entry.place].iter().any(|it| it.to_lowercase().contains(search)))
    }

    fn add(&mut self, book: &Book, number: u64, entry: &Entry) {
        let last = self.rows.back().and_then(|row| book.get(row.entry));
        let lines = entry.lines().count();
        if self.filter.folds && last.is_some_and(|last| is_repeat(last, entry)) {
            for row in self.rows.iter_mut().rev().take(lines) {
                (row.entry, row.repeats) = (number, row.repeats.saturating_add(1));
            }
        } else {
            self.rows.extend((0..lines as u32).map(|line| Row { entry: number, line, repeats: 1 }));
        }
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// How many lines have left at the top so far.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// `None` too for one that the book has dropped since the last update.
    pub fn line<'a>(&self, book: &'a Book, index: usize) -> Option<Line<'a>> {
        let row = self.rows.get(index)?;
        let entry = book.get(row.entry)?;
        Some(Line { entry, text: entry.lines().nth(row.line as usize)?, is_first: row.line == 0, repeats: row.repeats })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::book::MAX_LINES;

    fn entry(text: impl Into<Box<str>>) -> Entry {
        Entry { level: Level::Info, source: "script".into(), place: "".into(), text: text.into(), seconds: 0.0 }
    }

    #[test]
    fn a_view_follows_a_book_that_drops_its_oldest_lines() {
        let (mut book, mut view) = (Book::new(), View::default());
        (0..MAX_LINES).for_each(|number| book.add(entry(number.to_string())));
        view.update(&book, Filter::default());
        book.add(entry("two\nlines"));
        view.update(&book, Filter::default());
        assert_eq!((view.count(), view.dropped()), (MAX_LINES, 2));
        assert_eq!([0, MAX_LINES - 1].map(|index| view.line(&book, index).unwrap().text), ["2", "lines"]);
    }

    #[test]
    fn a_folded_line_goes_on_counting_when_its_first_entries_are_gone() {
        let (mut book, mut view) = (Book::new(), View::default());
        for _ in 0..3 {
            (0..MAX_LINES / 2).for_each(|_| book.add(entry("again")));
            view.update(&book, Filter { folds: true, ..Filter::default() });
        }
        assert_eq!((view.count(), view.line(&book, 0).unwrap().repeats), (1, 150_000));
    }

    #[test]
    fn long_entries_are_bounded_by_their_bytes() {
        let mut book = Book::new();
        (0..5000).for_each(|_| book.add(entry("x".repeat(16_000))));
        assert!((2000..2100).contains(&book.numbers().count()));
    }
}
