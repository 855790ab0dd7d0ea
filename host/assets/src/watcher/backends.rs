//! notify's watchers, and which of them serves which folder.

use super::{POLL_INTERVAL, Reach, WATCHED_FOLDERS, WatchMode};
use crossbeam_channel::Sender;
use notify::{Config, Event, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Result, Watcher};
use std::{path::Path, time::Duration};

const SLOW_POLL_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Backends {
    pub mode: WatchMode,
    reach: Reach,
    events: Sender<Result<Event>>,
    quick: Box<dyn Watcher + Send>,
    /// When polling: this goes by times, for where files may be too large to read again and again.
    slow: Option<Box<dyn Watcher + Send>>,
}

impl Backends {
    pub fn new(mode: WatchMode, reach: Reach, events: Sender<Result<Event>>) -> Result<Self> {
        let sender = events.clone();
        let forward = move |event| drop(sender.send(event));
        let config = Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let config = config.with_follow_symlinks(reach != Reach::Tree);
        if mode == WatchMode::Native {
            return Ok(Self {
                mode,
                reach,
                events,
                quick: Box::new(RecommendedWatcher::new(forward, config)?),
                slow: None,
            });
        }
        let slow = PollWatcher::new(forward.clone(), config.clone().with_poll_interval(SLOW_POLL_INTERVAL))?;
        // Network drives keep coarse times, so two saves in a second differ only in content.
        let quick = PollWatcher::new(forward, config.with_poll_interval(POLL_INTERVAL).with_compare_contents(true))?;
        Ok(Self { mode, reach, events, quick: Box::new(quick), slow: Some(Box::new(slow)) })
    }

    /// Nothing is watched after this.
    pub fn turn_to_polling(&mut self) -> Result<()> {
        *self = Self::new(WatchMode::Poll, self.reach, self.events.clone())?;
        Ok(())
    }

    /// Asking again adds the folders that were missed, and follows a path that names another folder now.
    pub fn watch_all(&mut self, root: &Path) -> Result<()> {
        let backend = self.slow.as_mut().unwrap_or(&mut self.quick);
        if self.reach == Reach::Tree {
            return backend.watch(root, RecursiveMode::Recursive);
        }
        backend.watch(root, RecursiveMode::NonRecursive)?;
        WATCHED_FOLDERS.iter().map(|name| root.join(name)).filter(|it| it.is_dir()).try_for_each(|it| self.watch(&it))
    }

    /// For one of [`WATCHED_FOLDERS`].
    pub fn watch(&mut self, folder: &Path) -> Result<()> {
        let backend = self.slow.as_mut().filter(|_| folder.ends_with("assets")).unwrap_or(&mut self.quick);
        backend.watch(folder, RecursiveMode::Recursive)
    }

    /// notify tells of a new folder before it watches that, and answers a question only once it does.
    pub fn wait_for_new_watches(&self) {
        if self.mode == WatchMode::Native {
            let _ = self.quick.watched_paths();
        }
    }
}
