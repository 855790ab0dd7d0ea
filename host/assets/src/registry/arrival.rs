//! Takes in saved files and finished loads, and tells what has come of them.

use super::{
    Arrival, Assets, Handle, Workers,
    handle::{Slot, State, placeholder},
};
use crate::{Asset, AssetKind, Model};
use moonseed_base::did_you_mean;
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// Of the names that one model is asked for, and of the warnings that are said just once.
const MAX_REMEMBERED: usize = 1000;

/// What has happened since the last [`Assets::poll`].
#[derive(Debug, Default, PartialEq)]
pub struct News {
    /// The loaded assets that have been replaced.
    pub reloaded: BTreeSet<String>,
    /// Saved assets that are not loaded, and so will simply be new when they are next used.
    pub saved: BTreeSet<String>,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub(super) struct Report {
    news: News,
    /// The errors of the assets that are still broken, by path.
    standing: BTreeMap<String, String>,
    warned: BTreeSet<String>,
}

impl Report {
    fn warn(&mut self, warning: String) {
        if self.warned.len() >= MAX_REMEMBERED {
            self.warned.clear();
        }
        if self.warned.insert(warning.clone()) {
            self.news.warnings.push(warning);
        }
    }
}

/// What in a model a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    Part,
    Material,
}

impl Named {
    /// `None` if the model has it.
    pub fn explain_missing(self, model: &Model, name: &str) -> Option<String> {
        let (noun, known) = match self {
            Self::Part => ("part", model.part_names()),
            Self::Material => ("material", model.material_names().collect()),
        };
        (!known.contains(&name)).then(|| format!("has no {noun} '{name}'{}", did_you_mean(name, known)))
    }
}

/// A saved path may be a folder that was moved or removed, and may mend a path that was in the wrong letter case.
fn touches(inputs: &BTreeSet<String>, saved: &BTreeSet<String>) -> bool {
    inputs
        .iter()
        .map(|input| input.to_lowercase())
        .any(|input| saved.contains(&input) || input.match_indices('/').any(|(end, _)| saved.contains(&input[..end])))
}

fn in_lower_case(paths: &[String]) -> BTreeSet<String> {
    paths.iter().map(|path| path.to_lowercase()).collect()
}

impl Assets {
    /// Starts to load again, once, each asset that is made from any of these files.
    pub fn files_changed(&self, paths: &[String]) {
        // What nothing holds is not missed.
        self.slots.borrow_mut().retain(|address, slot| {
            let is_idle = Rc::strong_count(slot) == 1 && slot.state.borrow().pending.is_none();
            !is_idle || !paths.contains(&address.path) || self.files().exists(&address.path)
        });
        let (saved, slots) = (in_lower_case(paths), self.slots.borrow());
        let is_content = |path: &String| path.starts_with("assets/");
        for slot in slots.values() {
            let mut state = slot.state.borrow_mut();
            // Any new file may be the one that a broken asset has lost.
            let is_touched = touches(&state.inputs, &saved) || state.problem.is_some() && paths.iter().any(is_content);
            if let Some(pending) = &mut state.pending {
                pending.missed.extend_from_slice(paths);
            } else if is_touched {
                drop(state);
                self.start(slot);
            }
        }
        let loaded: BTreeSet<&str> = slots.keys().map(|address| address.path.as_str()).collect();
        let assets =
            paths.iter().map(|path| path.strip_suffix(".ron").filter(|it| AssetKind::of(it).is_some()).unwrap_or(path));
        let unloaded = assets.filter(|path| AssetKind::of(path).is_some() && !loaded.contains(path));
        self.report
            .borrow_mut()
            .news
            .saved
            .extend(unloaded.filter(|path| self.files().exists(path)).map(str::to_owned));
        let (cooker, paths) = (self.cooker.clone(), paths.to_vec());
        Workers::spawn(move || {
            cooker.database.refresh(&paths);
            cooker.database.save();
        });
    }

    /// Whether a loaded asset is being loaded again.
    pub fn is_reloading(&self) -> bool {
        let is_reloading = |state: &State| state.pending.is_some() && state.asset.is_some();
        self.progress() != (0, 0) && self.slots.borrow().values().any(|slot| is_reloading(&slot.state.borrow()))
    }

    /// Takes in what the workers have finished. With nothing new, it is one look at a channel.
    pub fn poll(&self) -> News {
        self.arrivals.1.try_iter().for_each(|arrival| self.accept(arrival));
        std::mem::take(&mut self.report.borrow_mut().news)
    }

    /// Has [`Assets::poll`] pass on a warning, once.
    pub fn warn(&self, warning: String) {
        self.report.borrow_mut().warn(warning);
    }

    /// The errors of the assets that are in use and broken.
    pub fn problems(&self) -> Vec<String> {
        let (mut report, slots) = (self.report.borrow_mut(), self.slots.borrow());
        report.standing.retain(|path, _| slots.keys().any(|address| address.path == *path));
        report.standing.values().cloned().collect()
    }

    pub(super) fn accept(&self, (address, ticket, outcome): Arrival) {
        self.progress.update(|(ended, begun)| if ended + 1 == begun { (0, 0) } else { (ended + 1, begun) });
        let Some(slot) = self.slots.borrow().get(&address).cloned() else { return };
        let (mut state, mut report) = (slot.state.borrow_mut(), self.report.borrow_mut());
        let Some(pending) = state.pending.take_if(|pending| pending.ticket == ticket) else { return };
        if touches(&outcome.inputs, &in_lower_case(&pending.missed)) {
            drop(state);
            return self.start(&slot);
        }
        outcome.warnings.into_iter().for_each(|warning| report.warn(warning));
        match outcome.result {
            Ok(asset) => {
                (state.inputs, state.problem) = (outcome.inputs, None);
                report.standing.remove(&address.path);
                if state.version.replace(outcome.version) != Some(outcome.version)
                    && let Some(old) = state.asset.replace(asset)
                {
                    self.revision.update(|revision| revision + 1);
                    state.revision = self.revision.get();
                    report.news.reloaded.insert(address.path);
                    Workers::spawn(move || drop(old));
                }
            }
            Err(error) => {
                // It may have failed before it came to some of the files that the last good version is made from.
                state.inputs.extend(outcome.inputs);
                state.asset.get_or_insert_with(|| placeholder(address.kind));
                let message = match state.version {
                    Some(_) => format!("{error} (the last good version stays)"),
                    None => format!("{error} (a placeholder stands in for the {})", address.kind.noun()),
                };
                state.problem = Some(error.to_string());
                if report.standing.insert(address.path, message.clone()).as_ref() != Some(&message) {
                    report.news.errors.push(message);
                }
            }
        }
        drop((state, report));
        self.check_expected(&slot);
    }

    /// Warns, now or when it has arrived or been exported again, if a model lacks something that an entity names.
    pub fn expect(&self, model: &Handle<Model>, named: Named, name: &str) {
        let mut state = model.0.state.borrow_mut();
        if state.expected.len() < MAX_REMEMBERED && state.expected.insert((named, name.to_owned())) {
            drop(state);
            self.check_expected(&model.0);
        }
    }

    fn check_expected(&self, slot: &Slot) {
        let state = slot.state.borrow();
        let (Some(Asset::Model(model)), Some(_)) = (&state.asset, state.version) else { return };
        let path = if slot.address.path.is_empty() { "a model that a script has made" } else { &slot.address.path };
        for lack in state.expected.iter().filter_map(|(named, name)| named.explain_missing(model, name)) {
            self.report.borrow_mut().warn(format!("{path} {lack}"));
        }
    }
}
