//! The README and the manual, held against the product.

mod commands;
mod examples;
mod links;
mod map;
mod shell;

use crate::support::repository;
use std::fs;

struct Block {
    language: String,
    text: String,
}

struct Page {
    path: String,
    /// All that is outside its fenced blocks.
    prose: String,
    /// Those that no test has taken yet.
    blocks: Vec<Block>,
}

/// The paths of a folder's files.
fn files_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(repository().join(folder)).unwrap().map(Result::unwrap);
    entries.map(|entry| format!("{folder}/{}", entry.file_name().display())).collect()
}

fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// What stands between backticks.
fn spans(prose: &str) -> impl Iterator<Item = &str> {
    prose.split('`').skip(1).step_by(2)
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

impl Page {
    fn read(path: &str) -> Self {
        let text = read(path);
        let fenced = text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
        let blocks = fenced.map(|(language, text)| Block { language: language.into(), text: text.into() }).collect();
        Self { path: path.into(), prose: text.split("```").step_by(2).collect(), blocks }
    }

    fn all() -> Vec<Self> {
        let paths = files_in("docs").into_iter().filter(|path| path.ends_with(".md")).chain(["README.md".into()]);
        paths.map(|path| Self::read(&path)).collect()
    }

    /// Hands out the blocks of some languages, in the page's order, to a test that tries them.
    fn take(&mut self, languages: &[&str]) -> Vec<Block> {
        self.blocks.extract_if(.., |block| languages.contains(&block.language.as_str())).collect()
    }
}
