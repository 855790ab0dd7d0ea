//! The links between pages.

use super::{Page, assert_none, files_in};
use crate::support::repository;
use std::path::PathBuf;

/// Each link that stays in the repository, with the file that it leads to.
fn links(page: &Page) -> impl Iterator<Item = (&str, PathBuf)> {
    let own = repository().join(&page.path);
    let targets = page.prose.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
    targets.filter(|target| !target.starts_with("https://")).map(move |target| {
        let file = target.split('#').next().unwrap();
        (target, if file.is_empty() { own.clone() } else { own.parent().unwrap().join(file) })
    })
}

/// Each heading, as GitHub spells it in a link.
fn anchors(page: &Page) -> Vec<String> {
    let headings = page.prose.lines().filter(|line| line.starts_with('#'));
    let spell = |heading: &str| {
        let kept = heading.replace(|letter: char| !letter.is_alphanumeric() && !" -_".contains(letter), "");
        kept.trim().to_lowercase().replace(' ', "-")
    };
    headings.map(spell).collect()
}

#[test]
fn each_link_leads_to_a_file_and_to_its_heading() {
    let mut faults = Vec::new();
    for page in Page::all() {
        for (target, file) in links(&page) {
            let has = |anchor: &str| anchors(&Page::read(file.to_str().unwrap())).iter().any(|it| it == anchor);
            if !file.exists() || target.split_once('#').is_some_and(|(_, anchor)| !has(anchor)) {
                faults.push(format!("{}: {target} leads nowhere", page.path));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn the_readme_lists_each_page_and_some_page_shows_each_picture() {
    let unlinked = |folder: &str, pages: &[Page]| -> Vec<String> {
        let linked: Vec<PathBuf> = pages.iter().flat_map(links).map(|(_, file)| file).collect();
        let is_unlinked = |file: PathBuf| file.is_file() && !linked.contains(&file);
        files_in(folder).into_iter().filter(|path| is_unlinked(repository().join(path))).collect()
    };
    assert_none(&unlinked("docs", &[Page::read("README.md")]));
    assert_none(&unlinked("docs/pictures", &Page::all()));
}
