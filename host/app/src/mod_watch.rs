//! Notices changes in the folders of mods, and those folders' coming to be.

use moonseed_assets::{WatchMode, Watcher};
use moonseed_bindings::Mods;
use std::{
    path::PathBuf,
    rc::Rc,
    time::{Duration, Instant},
};

const LOOK_INTERVAL: Duration = Duration::from_millis(500);

pub struct ModWatch {
    pub mods: Rc<Mods>,
    mode: WatchMode,
    folders: Vec<(PathBuf, Option<Watcher>)>,
    looked_at: Instant,
}

impl ModWatch {
    pub fn new(mods: Rc<Mods>, mode: WatchMode) -> Self {
        let folders = mods.shelf.borrow().folders().iter().map(|folder| (folder.clone(), None)).collect();
        let mut watch = Self { mods, mode, folders, looked_at: Instant::now() };
        watch.look_for_folders();
        watch
    }

    /// Returns whether any has come or gone.
    fn look_for_folders(&mut self) -> bool {
        let mut has_news = false;
        for (folder, watcher) in self.folders.iter_mut().filter(|(it, watcher)| it.is_dir() != watcher.is_some()) {
            let was_watched = watcher.is_some();
            *watcher = [self.mode, WatchMode::Poll].into_iter().find_map(|mode| Watcher::of_tree(folder, mode).ok());
            has_news |= was_watched != watcher.is_some();
        }
        self.looked_at = Instant::now();
        has_news
    }

    /// The paths that read otherwise, if the mods have changed in any way that scripts must follow.
    pub fn take_changes(&mut self) -> Option<Vec<String>> {
        let watchers = self.folders.iter().filter_map(|(_, watcher)| watcher.as_ref());
        let has_saves = watchers.flat_map(|watcher| std::iter::from_fn(|| watcher.poll())).count() > 0;
        if has_saves | (self.looked_at.elapsed() > LOOK_INTERVAL && self.look_for_folders()) {
            self.mods.shelf.borrow_mut().read_again();
        }
        self.mods.shelf.borrow_mut().take_changes()
    }

    pub fn stop_watching(&mut self) {
        self.folders.clear();
    }
}
