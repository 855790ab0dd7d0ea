//! Makes saves of events, on the watcher's thread.

use super::{POLL_INTERVAL, Reach, WATCHED_FOLDERS, WatchMode, backends::Backends};
use crossbeam_channel::{Receiver, Sender, select};
use moonseed_base::{Files, Layer};
use notify::{
    ErrorKind, Event, EventKind,
    event::{AccessKind, AccessMode, CreateKind, ModifyKind},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

/// How long the other files of one save wait for a file that is still open or is about to be made again.
const STRAGGLER_WAIT: Duration = Duration::from_millis(500);
/// After this long without a write, a file that was never closed counts as saved.
const ABANDONED_AFTER: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
enum FileState {
    Open,
    Removed,
    Done,
}

pub(super) struct Collector {
    root: PathBuf,
    reach: Reach,
    backends: Backends,
    events: Receiver<notify::Result<Event>>,
    pending: BTreeMap<String, (FileState, Instant)>,
    /// The files that were there after the last save. No event names those that go with their folder. A tree has none.
    known: BTreeSet<String>,
    /// Events have been lost, or the root has gone and another may take its place.
    must_rescan: bool,
}

/// The swap, backup and temporary files of editors.
fn is_scratch(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.starts_with(['.', '#']) || ["~", ".tmp", ".swp", ".bak", "___"].iter().any(|end| name.ends_with(end))
}

impl Collector {
    pub fn new(root: PathBuf, mode: WatchMode, reach: Reach) -> notify::Result<Self> {
        let (sender, events) = crossbeam_channel::unbounded();
        let mut backends = Backends::new(mode, reach, sender)?;
        backends.watch_all(&root)?;
        Ok(Self { root, reach, backends, events, pending: BTreeMap::new(), known: BTreeSet::new(), must_rescan: false })
    }

    pub fn run(mut self, dropped: &Receiver<()>, saves: &Sender<Vec<String>>) {
        if self.reach != Reach::Tree {
            self.known.extend(self.list_all());
        }
        let events = self.events.clone();
        loop {
            let idle = if self.must_rescan { POLL_INTERVAL } else { Duration::from_secs(3600) };
            select! {
                recv(dropped) -> _ => return,
                recv(events) -> event => match event {
                    Ok(Ok(event)) => self.note(&event),
                    Ok(Err(error)) => self.note_error(error),
                    Err(_) => return,
                },
                default(if self.pending.is_empty() { idle } else { Duration::from_millis(2) }) => {}
            }
            if !events.is_empty() {
                continue;
            }
            if self.must_rescan && self.root.is_dir() {
                self.rescan();
            }
            let saved = self.take_saved();
            if !saved.is_empty() && saves.send(saved).is_err() {
                return;
            }
        }
    }

    fn note_error(&mut self, error: notify::Error) {
        match (self.backends.mode, &error.kind) {
            (WatchMode::Native, ErrorKind::MaxFilesWatch) => match self.backends.turn_to_polling() {
                Ok(()) => {
                    log::warn!("cannot watch {}: {error}; polling instead", self.root.display());
                    self.must_rescan = true;
                }
                Err(other) => log::warn!("{error}, and {other}; some saves will not be noticed"),
            },
            (WatchMode::Native, ErrorKind::Io(_)) => log::warn!("{error}; saves there will not be noticed"),
            // Polling meets the same trouble again and again, and gets over it.
            _ => log::debug!("watching files: {error}"),
        }
    }

    fn rescan(&mut self) {
        self.must_rescan = false;
        self.backends.watch_all(&self.root).unwrap_or_else(|error| self.note_error(error));
        match self.reach {
            Reach::Tree => self.note_unheard(vec![".".into()]),
            _ => self.note_unheard(self.known.iter().cloned().chain(self.list_all()).collect()),
        }
    }

    fn note(&mut self, event: &Event) {
        let is_renamed = matches!(event.kind, EventKind::Modify(ModifyKind::Name(_)));
        let is_root_lost = (is_renamed || event.kind.is_remove()) && event.paths.contains(&self.root);
        self.must_rescan |= event.need_rescan() || is_root_lost;
        for file in &event.paths {
            let Some(path) = self.project_path(file) else { continue };
            if file.is_dir() {
                if is_renamed || event.kind.is_create() {
                    self.note_folder(path);
                }
                continue;
            }
            let is_write =
                matches!(event.kind, EventKind::Create(CreateKind::File) | EventKind::Modify(ModifyKind::Data(_)));
            let reports_closes = self.backends.mode.reports_closes();
            let state = match event.kind {
                _ if !file.exists() => FileState::Removed,
                _ if is_write && reports_closes && !file.is_symlink() => FileState::Open,
                EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write) => continue,
                EventKind::Modify(ModifyKind::Metadata(_)) if reports_closes => continue,
                _ => FileState::Done,
            };
            if state == FileState::Removed && self.reach != Reach::Tree && !self.known.contains(&path) {
                // A folder, or a file that an editor has written to rename it. No save should wait for that to come back.
                self.pending.remove(&path);
                self.note_unheard(self.known_within(&path));
            } else {
                self.pending.insert(path, (state, Instant::now()));
            }
        }
    }

    /// A new folder may have been filled before it was watched, and may have taken the place of another.
    fn note_folder(&mut self, path: String) {
        self.backends.wait_for_new_watches();
        if self.reach == Reach::Tree {
            return self.note_unheard(vec![path]);
        }
        let top = path.split('/').next().unwrap_or(&path);
        // notify follows only the links that are there when it is asked to watch.
        if path == top || self.backends.mode == WatchMode::Native && self.root.join(&path).is_symlink() {
            self.backends.watch(&self.root.join(top)).unwrap_or_else(|error| self.note_error(error));
        }
        self.note_unheard([self.known_within(&path), self.list(&path)].concat());
    }

    /// For paths that may have changed with no event.
    fn note_unheard(&mut self, paths: Vec<String>) {
        for path in paths {
            let state = if self.root.join(&path).exists() { FileState::Done } else { FileState::Removed };
            self.pending.entry(path).or_insert((state, Instant::now()));
        }
    }

    fn known_within(&self, folder: &str) -> Vec<String> {
        let prefix = format!("{folder}/");
        self.known.range(prefix.clone()..).take_while(|path| path.starts_with(&prefix)).cloned().collect()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        Files::new(vec![Layer::folder(&self.root)]).list(folder).into_iter().filter(|path| !is_scratch(path)).collect()
    }

    fn list_all(&self) -> Vec<String> {
        let in_root = fs::read_dir(&self.root).into_iter().flatten().flatten().map(|entry| entry.path());
        let in_root = in_root.filter(|file| !file.is_dir()).filter_map(|file| self.project_path(&file));
        WATCHED_FOLDERS.iter().flat_map(|folder| self.list(folder)).chain(in_root).collect()
    }

    /// `None` for what is not watched.
    fn project_path(&self, file: &Path) -> Option<String> {
        let parts = file.strip_prefix(&self.root).ok()?.iter().map(|part| part.to_str());
        let parts = parts.collect::<Option<Vec<&str>>>()?;
        let top = parts.first()?;
        let is_watched = match self.reach {
            Reach::Tree => parts.iter().all(|part| !part.starts_with('.')),
            _ if WATCHED_FOLDERS.contains(top) || parts == ["vars.ron"] => true,
            reach => reach == Reach::LooseFiles && !file.is_dir(),
        };
        Some(parts.join("/")).filter(|path| is_watched && !is_scratch(path))
    }

    fn take_saved(&mut self) -> Vec<String> {
        let quiet_time = self.backends.mode.quiet_time();
        let is_settled = |&(state, at): &(FileState, Instant)| match state {
            FileState::Done => at.elapsed() >= quiet_time,
            FileState::Open | FileState::Removed => at.elapsed() >= STRAGGLER_WAIT,
        };
        // A file that is written without end, such as a log, must not hold the others back for ever.
        let has_waited =
            |&(state, at): &(FileState, Instant)| state == FileState::Done && at.elapsed() >= STRAGGLER_WAIT * 2;
        if !self.pending.values().all(is_settled) && !self.pending.values().any(has_waited) {
            return Vec::new();
        }
        let is_saved = |entry: &(FileState, Instant)| {
            is_settled(entry) && (entry.0 != FileState::Open || entry.1.elapsed() >= ABANDONED_AFTER)
        };
        let mut saved = Vec::new();
        for (path, (state, _)) in self.pending.extract_if(.., |_, entry| is_saved(entry)) {
            if state == FileState::Removed {
                self.known.remove(&path);
            } else if self.reach != Reach::Tree {
                self.known.insert(path.clone());
            }
            saved.push(path);
        }
        saved
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_that_runs_out_of_watches_polls_and_takes_all_files_for_changed() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).to_owned();
        let mut collector = Collector::new(root, WatchMode::Native, Reach::LooseFiles).unwrap();
        collector.note_error(notify::Error::new(ErrorKind::MaxFilesWatch));
        assert_eq!((collector.backends.mode, collector.must_rescan), (WatchMode::Poll, true));
        collector.rescan();
        assert!(collector.pending.contains_key("Cargo.toml") && !collector.must_rescan);
    }
}
