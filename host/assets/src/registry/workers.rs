//! The threads that load and cook. They are apart from physics' pool, where a long job would hold up a tick.

use crate::lock;
use crossbeam_channel::{Receiver, Sender};
use std::{
    num::NonZero,
    sync::{
        Arc, LazyLock, Mutex, OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};
use thread_priority::{ThreadPriority, ThreadPriorityValue};

/// Out of 100, where 50 is usual. Lower would starve them beside a software renderer.
const PRIORITY: u8 = 40;

static COUNT: OnceLock<usize> = OnceLock::new();
/// The threads beside the main one that are at work.
static BUSY: AtomicUsize = AtomicUsize::new(0);
static QUEUE: LazyLock<(Sender<Job>, Receiver<Job>)> = LazyLock::new(|| {
    let (queue, jobs) = crossbeam_channel::unbounded::<Job>();
    for jobs in std::iter::repeat_n(jobs.clone(), Workers::spare_cores().max(1)) {
        Workers::start_thread(move || jobs.iter().for_each(|job| Busy::new().run(|| job.run())));
    }
    (queue, jobs)
});

/// Counts in [`BUSY`] for as long as it lives.
struct Busy;

impl Busy {
    fn new() -> Self {
        BUSY.fetch_add(1, Ordering::Relaxed);
        Self
    }

    fn run(self, work: impl FnOnce()) {
        work();
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        BUSY.fetch_sub(1, Ordering::Relaxed);
    }
}

type Work = Box<dyn FnOnce() + Send>;

/// Work that runs once, on whichever thread comes to it first.
#[derive(Clone)]
pub struct Job(Arc<Mutex<Option<Work>>>);

impl Job {
    /// Does nothing if another thread has begun it.
    pub fn run(&self) {
        let work = lock(&self.0).take();
        work.into_iter().for_each(|work| work());
    }

    pub fn cancel(&self) {
        lock(&self.0).take();
    }
}

/// Has this thread yield to the game's. Where that is refused, it just runs as they do.
fn give_way() {
    let Ok(priority) = ThreadPriorityValue::try_from(PRIORITY).map(ThreadPriority::Crossplatform) else { return };
    // A batch thread that is woken does not take the core of the thread that woke it.
    #[cfg(target_os = "linux")]
    let _ = thread_priority::set_thread_priority_and_policy(
        thread_priority::thread_native_id(),
        priority,
        thread_priority::ThreadSchedulePolicy::Normal(thread_priority::NormalThreadSchedulePolicy::Batch),
    );
    #[cfg(not(target_os = "linux"))]
    let _ = priority.set_for_current();
}

pub struct Workers;

impl Workers {
    /// Counts only before the first job.
    pub fn set_count(count: usize) {
        let _ = COUNT.set(count.max(1));
    }

    /// How many may work beside the main thread. That keeps a core, as even a thread of low priority finishes its turn.
    fn spare_cores() -> usize {
        *COUNT.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get)) - 1
    }

    pub fn spawn(work: impl FnOnce() + Send + 'static) -> Job {
        let job = Job(Arc::new(Mutex::new(Some(Box::new(work)))));
        let _ = QUEUE.0.send(job.clone());
        job
    }

    /// Runs a job that is waiting, for a thread that has nothing better to do. Returns whether there was one.
    pub fn help() -> bool {
        QUEUE.1.try_recv().map(|job| job.run()).is_ok()
    }

    /// For work that is long, and that nothing should queue behind.
    pub fn start_thread(work: impl FnOnce() + Send + 'static) {
        let started = thread::Builder::new().name("assets".into()).spawn(|| {
            give_way();
            work();
        });
        started.err().inspect(|error| log::warn!("cannot start a thread for assets: {error}"));
    }

    /// Runs on this thread, and on new ones for the cores that are idle. So a job may call it, even with a lock held.
    pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let take_turns = || {
            while let Some((index, item)) =
                Some(next.fetch_add(1, Ordering::Relaxed)).and_then(|at| Some((at, items.get(at)?)))
            {
                let result = work(item);
                lock(&results).push((index, result));
            }
        };
        thread::scope(|scope| {
            for _ in (1..items.len()).take_while(|_| BUSY.load(Ordering::Relaxed) < Self::spare_cores()) {
                let busy = Busy::new();
                let _ = thread::Builder::new().spawn_scoped(scope, || busy.run(take_turns));
            }
            take_turns();
        });
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
