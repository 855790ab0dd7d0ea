//! Tells which files of a project were saved, once their writers are done.

mod backends;
mod collector;

use collector::Collector;
use crossbeam_channel::{Receiver, Sender};
use moonseed_base::{Error, Result};
use std::{path::Path, time::Duration};

/// Only these and `vars.ron` are watched, since a project may also hold a huge build or version-control folder.
const WATCHED_FOLDERS: [&str; 6] = ["scripts", "shaders", "tests", "prefabs", "data", "assets"];
const POLL_INTERVAL: Duration = Duration::from_millis(150);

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

    /// For a folder that is no project: the files in it, and below it only what a project has, since it may be anyone's home.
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
        let collector = Collector::new(root, mode, reach).map_err(|error| failed(&error))?;
        let (save_sender, saves) = crossbeam_channel::unbounded();
        let (alive, dropped) = crossbeam_channel::bounded(0);
        let thread = std::thread::Builder::new().name("watcher".into());
        thread.spawn(move || collector.run(&dropped, &save_sender)).map_err(|error| failed(&error))?;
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
