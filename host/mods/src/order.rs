//! Which mods load, and in which order: by dependencies, then as the player has put them, then by name.

use crate::{MAX_ACTIVE, manifest::Manifest};
use semver::Version;
use std::collections::{BTreeMap, BTreeSet};

/// The name that stands for the game itself among a mod's dependencies.
const GAME: &str = "game";

pub(crate) struct Candidate<'a> {
    pub name: &'a str,
    pub manifest: &'a Manifest,
    /// Enabled, and with nothing against it so far.
    pub is_wanted: bool,
}

#[derive(Default)]
pub(crate) struct Verdict {
    /// The numbers of all candidates.
    pub order: Vec<usize>,
    /// The numbers of each one's dependencies.
    pub needs: Vec<Vec<usize>>,
    /// Why one that is wanted cannot load.
    pub problems: BTreeMap<usize, String>,
}

fn find(candidates: &[Candidate], name: &str) -> Option<usize> {
    let by_title = || candidates.iter().position(|it| it.manifest.title.as_deref() == Some(name));
    candidates.iter().position(|it| it.name == name).or_else(by_title)
}

/// The first of a mod's dependencies that is missing or has the wrong version.
fn unmet(candidates: &[Candidate], manifest: &Manifest, game: Option<&Version>) -> Option<String> {
    manifest.depends.iter().find_map(|needed| {
        let (name, range) = (&needed.name, &needed.range);
        let (subject, version) = match find(candidates, name) {
            _ if name == GAME => ("the game".to_owned(), game?),
            Some(found) => (format!("the mod '{name}'"), &candidates[found].manifest.version),
            None => return Some(format!("it needs the mod '{name}', which is missing")),
        };
        let fits = range.comparators.is_empty() || range.matches(version);
        (!fits).then(|| format!("it needs {subject} in version {range}, and that has {version}"))
    })
}

/// A way through the dependencies from a mod back to itself.
fn circle_of(start: usize, needs: &[Vec<usize>]) -> Option<Vec<usize>> {
    let (mut ways, mut seen) = (vec![vec![start]], BTreeSet::new());
    while let Some(way) = ways.pop() {
        for &next in &needs[*way.last()?] {
            let longer = [&way[..], &[next]].concat();
            if next == start {
                return Some(longer);
            }
            ways.extend(seen.insert(next).then_some(longer));
        }
    }
    None
}

pub(crate) fn decide(candidates: &[Candidate], preferred: &[String], game: Option<&Version>) -> Verdict {
    let needs_of = |it: &Candidate| it.manifest.depends.iter().filter_map(|it| find(candidates, &it.name)).collect();
    let mut verdict = Verdict { needs: candidates.iter().map(needs_of).collect(), ..Verdict::default() };
    let mut waiting: Vec<usize> = (0..candidates.len()).collect();
    let place = |name: &str| preferred.iter().position(|it| it == name).unwrap_or(usize::MAX);
    waiting.sort_by_cached_key(|&it| (place(candidates[it].name), candidates[it].name));
    let (mut is_placed, mut active) = (vec![false; candidates.len()], BTreeSet::new());
    while !waiting.is_empty() {
        let ready = waiting.iter().position(|&it| verdict.needs[it].iter().all(|&needed| is_placed[needed]));
        let next = waiting.remove(ready.unwrap_or(0));
        let names = |way: Vec<usize>| way.iter().map(|&it| candidates[it].name).collect::<Vec<_>>().join(" -> ");
        let lacking = verdict.needs[next].iter().find(|needed| !active.contains(*needed));
        let problem = match lacking.map(|&needed| (needed, circle_of(next, &verdict.needs))) {
            Some((_, Some(way))) => Some(format!("mods need each other in a circle: {}", names(way))),
            Some((needed, None)) => Some(format!("it needs the mod '{}', which is off", candidates[needed].name)),
            None if active.len() >= MAX_ACTIVE => Some(format!("at most {MAX_ACTIVE} mods can be on")),
            None => unmet(candidates, candidates[next].manifest, game),
        };
        match problem {
            _ if !candidates[next].is_wanted => {}
            Some(problem) => drop(verdict.problems.insert(next, problem)),
            None => drop(active.insert(next)),
        }
        is_placed[next] = true;
        verdict.order.push(next);
    }
    verdict
}
