//! Tells which files of a project were saved, once their writers are done.

use crossbeam_channel::{Receiver, Sender, select};
use moonseed_base::{Error, Files, Layer, Result};
use notify::{
    Config, Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher as _,
    event::{AccessKind, AccessMode, CreateKind, ModifyKind},
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

/// Only these and `vars.ron` are watched, since a project may also hold a huge build or version-control folder.
const WATCHED_FOLDERS: [&str; 6] = ["scripts", "shaders", "tests", "prefabs", "data", "assets"];
const POLL_INTERVAL: Duration = Duration::from_millis(150);
const ASSET_POLL_INTERVAL: Duration = Duration::from_secs(2);
/// How long the other files of one save wait for a file that is still open or is about to be made again.
const STRAGGLER_WAIT: Duration = Duration::from_millis(500);
/// After this long without a write, a file that was never closed counts as saved.
const ABANDONED_AFTER: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WatchMode {
    /// The operating system reports changes.
    Native,
    /// Files are read again and again, for network drives, which report nothing.
    Poll,
}

impl WatchMode {
    fn reports_closes(self) -> bool {
        self == Self::Native && cfg!(target_os = "linux")
    }

    /// The silence that ends a save. Without word of a file's closing, it is all there is to go by.
    fn quiet_time(self) -> Duration {
        match self {
            Self::Poll => POLL_INTERVAL * 3,
            Self::Native if self.reports_closes() => Duration::from_millis(20),
            Self::Native => Duration::from_millis(100),
        }
    }
}

/// Watches on a thread of its own, so that asking costs a frame one look at a channel.
pub struct Watcher {
    saves: Receiver<Vec<String>>,
    /// The thread ends when this is dropped.
    _alive: Sender<()>,
}

impl Watcher {
    pub fn new(root: &Path, mode: WatchMode) -> Result<Self> {
        Self::start(root, mode, Reach::Project)
    }

    /// For a folder that is no project: the files in it, and none below, since it may be anyone's home.
    pub fn of_loose_files(folder: &Path, mode: WatchMode) -> Result<Self> {
        Self::start(folder, mode, Reach::LooseFiles)
    }

    /// For all below a folder, such as that of mods. Links are not followed.
    pub fn of_tree(folder: &Path, mode: WatchMode) -> Result<Self> {
        Self::start(folder, mode, Reach::Tree)
    }

    fn start(root: &Path, mode: WatchMode, reach: Reach) -> Result<Self> {
        let failed = |error: &dyn std::fmt::Display| Error::new(format!("cannot watch {}: {error}", root.display()));
        let root = root.canonicalize().map_err(|error| failed(&error))?;
        let (event_sender, events) = crossbeam_channel::unbounded();
        let forward = move |event| drop(event_sender.send(event));
        let config = Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let config = config.with_follow_symlinks(reach != Reach::Tree);
        let by_times = || PollWatcher::new(forward.clone(), config.clone().with_poll_interval(ASSET_POLL_INTERVAL));
        let asset_backend = (mode == WatchMode::Poll).then(by_times).transpose().map_err(|error| failed(&error))?;
        let asset_backend = asset_backend.map(|backend| Box::new(backend) as Box<_>);
        let backend: Box<dyn notify::Watcher + Send> = match mode {
            WatchMode::Native => Box::new(RecommendedWatcher::new(forward, config).map_err(|error| failed(&error))?),
            WatchMode::Poll => {
                // Network drives keep coarse times, so two saves in a second differ only in content.
                let config = config.with_poll_interval(POLL_INTERVAL).with_compare_contents(true);
                Box::new(PollWatcher::new(forward, config).map_err(|error| failed(&error))?)
            }
        };
        let mut collector =
            Collector { root: root.clone(), reach, mode, backend, asset_backend, pending: BTreeMap::new() };
        collector.watch_all().map_err(|error| failed(&error))?;
        let (save_sender, saves) = crossbeam_channel::unbounded();
        let (alive, dropped) = crossbeam_channel::bounded(0);
        let thread = std::thread::Builder::new().name("watcher".into());
        thread.spawn(move || collector.run(&events, &dropped, &save_sender)).map_err(|error| failed(&error))?;
        Ok(Self { saves, _alive: alive })
    }

    /// The project paths of the files that were saved, made or removed together, if there are any.
    #[inline]
    pub fn poll(&self) -> Option<Vec<String>> {
        self.saves.try_recv().ok()
    }

    /// Like [`Watcher::poll`], but waits for up to `timeout`.
    pub fn wait(&self, timeout: Duration) -> Option<Vec<String>> {
        self.saves.recv_timeout(timeout).ok()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Project,
    LooseFiles,
    Tree,
}

#[derive(Clone, Copy, PartialEq)]
enum FileState {
    Open,
    Removed,
    Done,
}

struct Collector {
    root: PathBuf,
    reach: Reach,
    mode: WatchMode,
    backend: Box<dyn notify::Watcher + Send>,
    /// When polling: assets are too large to read again and again, so this goes by their times.
    asset_backend: Option<Box<dyn notify::Watcher + Send>>,
    pending: BTreeMap<String, (FileState, Instant)>,
}

impl Collector {
    fn watch_all(&mut self) -> notify::Result<()> {
        if self.reach == Reach::Tree {
            return self
                .asset_backend
                .as_mut()
                .unwrap_or(&mut self.backend)
                .watch(&self.root, RecursiveMode::Recursive);
        }
        self.backend.watch(&self.root, RecursiveMode::NonRecursive)?;
        let folders = WATCHED_FOLDERS.iter().map(|name| self.root.join(name)).filter(|folder| folder.is_dir());
        folders.collect::<Vec<_>>().iter().try_for_each(|folder| self.watch(folder))
    }

    fn watch(&mut self, folder: &Path) -> notify::Result<()> {
        let backend = self.asset_backend.as_mut().filter(|_| folder.ends_with("assets")).unwrap_or(&mut self.backend);
        backend.watch(folder, RecursiveMode::Recursive)
    }

    fn run(mut self, events: &Receiver<notify::Result<Event>>, dropped: &Receiver<()>, saves: &Sender<Vec<String>>) {
        loop {
            let timeout = if self.pending.is_empty() { Duration::from_secs(3600) } else { Duration::from_millis(2) };
            select! {
                recv(dropped) -> _ => return,
                recv(events) -> event => match event {
                    Ok(Ok(event)) => self.note(&event),
                    Ok(Err(error)) => log::debug!("watching files: {error}"),
                    Err(_) => return,
                },
                default(timeout) => {}
            }
            let saved = if events.is_empty() { self.take_saved() } else { Vec::new() };
            if !saved.is_empty() && saves.send(saved).is_err() {
                return;
            }
        }
    }

    fn note(&mut self, event: &Event) {
        if event.need_rescan() {
            WATCHED_FOLDERS.iter().for_each(|folder| self.note_folder(folder));
        }
        for file in &event.paths {
            let Some(path) = self.project_path(file) else { continue };
            if file.is_dir() {
                if matches!(event.kind, EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_))) {
                    self.note_folder(&path);
                }
                continue;
            }
            let is_write =
                matches!(event.kind, EventKind::Create(CreateKind::File) | EventKind::Modify(ModifyKind::Data(_)));
            let state = match event.kind {
                _ if !file.exists() => FileState::Removed,
                _ if is_write && self.mode.reports_closes() && !file.is_symlink() => FileState::Open,
                EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write) => continue,
                EventKind::Modify(ModifyKind::Metadata(_)) if self.mode.reports_closes() => continue,
                _ => FileState::Done,
            };
            self.pending.insert(path, (state, Instant::now()));
        }
    }

    /// A new folder may have been filled before it was watched.
    fn note_folder(&mut self, path: &str) {
        if self.reach == Reach::Tree {
            self.pending.entry(path.to_owned()).or_insert((FileState::Done, Instant::now()));
            return;
        }
        if WATCHED_FOLDERS.contains(&path)
            && let Err(error) = self.watch(&self.root.join(path))
        {
            log::warn!("cannot watch {path}: {error}");
        }
        for path in Files::new(vec![Layer::folder(&self.root)]).list(path) {
            self.pending.entry(path).or_insert((FileState::Done, Instant::now()));
        }
    }

    /// `None` for what lies outside the watched folders, and for the swap, backup and temporary files of editors.
    fn project_path(&self, file: &Path) -> Option<String> {
        let parts = file.strip_prefix(&self.root).ok()?.iter().map(|part| part.to_str());
        let parts = parts.collect::<Option<Vec<&str>>>()?;
        let name = parts.last()?;
        let is_scratch = name.starts_with(['.', '#'])
            || ["~", ".tmp", ".swp", ".bak", "___"].iter().any(|end| name.ends_with(end))
            || name.bytes().all(|byte| byte.is_ascii_digit());
        let is_watched = match self.reach {
            Reach::Tree => parts.iter().all(|part| !part.starts_with('.')),
            _ if WATCHED_FOLDERS.contains(&parts[0]) || parts == ["vars.ron"] => true,
            reach => reach == Reach::LooseFiles && !file.is_dir(),
        };
        (is_watched && !is_scratch).then(|| parts.join("/"))
    }

    fn take_saved(&mut self) -> Vec<String> {
        let is_settled = |&(state, at): &(FileState, Instant)| match state {
            FileState::Done => at.elapsed() >= self.mode.quiet_time(),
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
        self.pending.extract_if(.., |_, entry| is_saved(entry)).map(|(path, _)| path).collect()
    }
}
