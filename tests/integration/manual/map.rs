//! `docs/architecture.md`, held against the source.

use super::{Page, assert_none, files_in, read, spans};
use crate::support::repository;
use std::collections::BTreeSet;

fn names(group: &str) -> impl Iterator<Item = &str> {
    group.split(|letter: char| !letter.is_alphabetic()).filter(|name| !name.is_empty())
}

/// The crates that arrows lead to from one, in any number of steps.
fn below<'a>(diagram: &'a str, name: &str) -> BTreeSet<&'a str> {
    let arrows = diagram.lines().flat_map(|chain| chain.split("->").zip(chain.split("->").skip(1)));
    let next = arrows.filter(|(from, _)| names(from).any(|it| it == name)).flat_map(|(_, to)| names(to));
    next.flat_map(|next| below(diagram, next).into_iter().chain([next])).collect()
}

pub fn assert_crates_follow(diagram: &str) {
    let mut faults = Vec::new();
    for folder in files_in("host").into_iter().chain(["bindings".into()]) {
        let (name, manifest) = (folder.trim_start_matches("host/"), read(&format!("{folder}/Cargo.toml")));
        let used = manifest.lines().filter_map(|line| names(line.strip_prefix("moonseed-")?).next());
        let allowed = below(diagram, name);
        let undrawn = used.filter(|other| *other != "diagnostics" && !allowed.contains(*other));
        faults.extend(undrawn.map(|other| format!("{name} uses {other}, and no arrows lead there")));
    }
    assert_none(&faults);
}

#[test]
fn each_file_of_the_map_exists_and_has_what_its_row_names() {
    let (page, mut faults) = (Page::read("docs/architecture.md"), Vec::new());
    let is_whole =
        |path: &str| path.split_once('/').is_some_and(|(top, _)| top != "." && repository().join(top).is_dir());
    let gone = spans(&page.prose).filter(|path| is_whole(path) && !repository().join(path).exists());
    faults.extend(gone.map(|path| format!("there is no {path}")));
    for row in page.prose.lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<&str> = row.split('|').collect();
        let path = spans(cells[1]).next().unwrap();
        if repository().join(path).is_file() {
            let source = read(path);
            faults.extend(spans(cells[2]).filter(|it| !source.contains(it)).map(|it| format!("{path} has no {it}")));
        }
    }
    assert_none(&faults);
}
