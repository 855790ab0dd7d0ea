//! Where the time of the latest frames went. It is measured only while someone asks for reports.

use crate::lock;
use std::{
    cell::Cell,
    collections::VecDeque,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// A report is over this many frames, and measuring ends this many after the last.
const WINDOW: usize = 60;
const KEPT_FRAMES: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Host,
    Gpu,
    Script,
}

struct Node {
    kind: Kind,
    parent: Option<usize>,
    name: String,
    /// The seconds and calls of each frame, round and round.
    frames: [(f64, f64); WINDOW + 1],
}

struct Profile {
    nodes: Vec<Node>,
    /// How many frames have ended since measuring began.
    measured: usize,
    /// Whether there has been a report in this frame.
    is_wanted: bool,
    frame_seconds: VecDeque<f64>,
    frame_start: Option<Instant>,
}

static PROFILE: Mutex<Profile> = Mutex::new(Profile {
    nodes: Vec::new(),
    measured: 0,
    is_wanted: false,
    frame_seconds: VecDeque::new(),
    frame_start: None,
});
static FRAMES_LEFT: AtomicUsize = AtomicUsize::new(0);

thread_local!(static INNERMOST: Cell<Option<usize>> = const { Cell::new(None) });

#[inline]
pub fn is_on() -> bool {
    FRAMES_LEFT.load(Relaxed) > 0
}

impl Profile {
    fn node(&mut self, kind: Kind, parent: Option<usize>, name: &str) -> usize {
        self.nodes.iter().position(|it| (it.kind, it.parent, &*it.name) == (kind, parent, name)).unwrap_or_else(|| {
            self.nodes.push(Node { kind, parent, name: name.into(), frames: [(0.0, 0.0); WINDOW + 1] });
            self.nodes.len() - 1
        })
    }

    fn add(&mut self, node: usize, seconds: f64, calls: f64) {
        let frame = &mut self.nodes[node].frames[self.measured % (WINDOW + 1)];
        *frame = (frame.0 + seconds, frame.1 + calls);
    }

    fn add_rows(&self, parent: Option<usize>, depth: u32, rows: &mut Vec<Row>) {
        let (running, count) = (self.measured % (WINDOW + 1), self.measured.clamp(1, WINDOW) as f64);
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.parent == parent) {
            let ended = || node.frames.iter().enumerate().filter(|(at, _)| *at != running).map(|(_, frame)| *frame);
            let (seconds, calls) = ended().fold((0.0, 0.0), |sum, frame| (sum.0 + frame.0, sum.1 + frame.1));
            if calls > 0.0 {
                let (mean, longest) = (seconds / count, ended().map(|frame| frame.0).fold(0.0, f64::max));
                rows.push(Row { kind: node.kind, name: node.name.clone(), depth, mean, longest, calls: calls / count });
                self.add_rows(Some(index), depth + 1, rows);
            }
        }
    }
}

/// Times the host's work until it is dropped. Those of one thread nest.
#[must_use]
pub struct Scope {
    running: Option<(usize, Instant)>,
    #[cfg(feature = "tracy")]
    _span: tracy_client::Span,
}

#[inline]
#[track_caller]
pub fn scope(name: &'static str) -> Scope {
    let begin = || {
        let node = lock(&PROFILE).node(Kind::Host, INNERMOST.get(), name);
        INNERMOST.set(Some(node));
        (node, Instant::now())
    };
    Scope {
        running: is_on().then(begin),
        #[cfg(feature = "tracy")]
        _span: {
            let caller = std::panic::Location::caller();
            tracy_client::Client::start().span_alloc(Some(name), name, caller.file(), caller.line(), 0)
        },
    }
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        if let Some((node, start)) = self.running {
            let mut profile = lock(&PROFILE);
            profile.add(node, start.elapsed().as_secs_f64(), 1.0);
            INNERMOST.set(profile.nodes[node].parent);
        }
    }
}

/// A clock that stands while the calling thread is not running. Windows has none that is fine enough, so there it goes on.
pub fn thread_time() -> Duration {
    #[cfg(unix)]
    return crate::posix::clock::thread_time();
    #[cfg(not(unix))]
    {
        static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
        START.elapsed()
    }
}

/// Adds what was timed elsewhere to this frame.
pub fn add(kind: Kind, name: &str, seconds: f64, calls: f64) {
    let mut profile = lock(&PROFILE);
    let node = profile.node(kind, None, name);
    profile.add(node, seconds, calls);
}

pub fn end_frame() {
    #[cfg(feature = "tracy")]
    tracy_client::Client::start().frame_mark();
    let (profile, now) = (&mut *lock(&PROFILE), Instant::now());
    profile.frame_seconds.extend(profile.frame_start.replace(now).map(|start| (now - start).as_secs_f64()));
    profile.frame_seconds.drain(..profile.frame_seconds.len().saturating_sub(KEPT_FRAMES));
    if is_on() {
        FRAMES_LEFT.fetch_sub(1, Relaxed);
        profile.measured += 1;
        profile.nodes.iter_mut().for_each(|node| node.frames[profile.measured % (WINDOW + 1)] = (0.0, 0.0));
    }
    // It starts only here, since a scope that began unmeasured would leave its parts without a parent.
    if std::mem::take(&mut profile.is_wanted) && FRAMES_LEFT.swap(WINDOW, Relaxed) == 0 {
        profile.measured = 0;
        profile.nodes.iter_mut().for_each(|node| node.frames.fill((0.0, 0.0)));
    }
}

/// Seconds and calls are for one frame.
pub struct Row {
    pub kind: Kind,
    pub name: String,
    /// How many of the rows before it it lies within.
    pub depth: u32,
    pub mean: f64,
    pub longest: f64,
    pub calls: f64,
}

/// The rows, and how many seconds each of the latest frames took. The first call starts the measuring.
pub fn report() -> (Vec<Row>, Vec<f64>) {
    let (mut profile, mut rows) = (lock(&PROFILE), Vec::new());
    profile.is_wanted = true;
    if is_on() {
        profile.add_rows(None, 0, &mut rows);
    }
    (rows, profile.frame_seconds.iter().copied().collect())
}
