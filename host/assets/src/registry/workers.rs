//! The threads that load and cook. They are apart from physics' pool, where a long job would hold up a tick.

use crate::lock;
use crossbeam_channel::Sender;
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
        let _ = COUNT.set(count);
    }

    fn count() -> usize {
        *COUNT.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get))
    }

    pub fn spawn(work: impl FnOnce() + Send + 'static) -> Job {
        static QUEUE: LazyLock<Sender<Job>> = LazyLock::new(|| {
            let (queue, jobs) = crossbeam_channel::unbounded::<Job>();
            for jobs in std::iter::repeat_n(jobs, Workers::count()) {
                Workers::start_thread(move || jobs.iter().for_each(|job| job.run()));
            }
            queue
        });
        let job = Job(Arc::new(Mutex::new(Some(Box::new(work)))));
        if QUEUE.send(job.clone()).is_err() {
            job.run();
        }
        job
    }

    /// For work that is long, and that nothing should queue behind.
    pub fn start_thread(work: impl FnOnce() + Send + 'static) {
        let started = thread::Builder::new().name("assets".into()).spawn(|| {
            give_way();
            work();
        });
        started.err().inspect(|error| log::warn!("cannot start a thread for assets: {error}"));
    }

    /// Runs on threads of its own, so a job may call it, even with a lock held.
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
            (1..Self::count().min(items.len()))
                .for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, take_turns)));
            take_turns();
        });
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
