//! Stops endless loops. An interrupt that stays installed slows every loop, so a thread installs it only on overrun.
//! Where there are mods it also installs it for a moment at each beat, to see whose time is passing.

use super::{
    ENGINE_FOLDER,
    realms::{self, Verdict},
    stack::Stack,
};
use crate::Host;
use mlua::{Lua, ffi};
use moonseed_base::Error;
use std::{
    cell::RefCell,
    ffi::c_int,
    ptr,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicPtr, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

const BEAT: Duration = Duration::from_millis(20);
/// A longer silence counts as this much, so that a machine that was asleep stops no script.
const LONGEST_SLEEP: Duration = Duration::from_millis(200);
const NEVER: u64 = u64::MAX;

struct Shared {
    beats: AtomicU64,
    deadline: AtomicU64,
    /// The address of the VM's interrupt callback, or 0 once the VM is closing.
    slot: Mutex<usize>,
    is_tripped: AtomicBool,
    is_sampling: AtomicBool,
    /// The beats that are yet to be charged to whoever is running.
    unsampled: AtomicU64,
}

impl Shared {
    fn slot(&self) -> MutexGuard<'_, usize> {
        self.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_tripped(&self, slot: &MutexGuard<usize>, is_tripped: bool) {
        self.is_tripped.store(is_tripped, Relaxed);
        Self::set_installed(slot, is_tripped);
    }

    fn set_installed(slot: &MutexGuard<usize>, is_installed: bool) {
        if **slot != 0 {
            let callback = if is_installed { interrupt as *mut () } else { ptr::null_mut() };
            // SAFETY: the VM is open while the slot is not 0, and we hold the lock that `close` needs. Luau documents
            // this one callback as safe to set from another thread, and an optional function is one aligned pointer.
            unsafe { AtomicPtr::from_ptr(**slot as *mut *mut ()) }.store(callback, Relaxed);
        }
    }
}

pub(crate) struct Watchdog {
    shared: Arc<Shared>,
    limit: AtomicU64,
}

impl Watchdog {
    /// Time does not count while `is_excused` is set. [`Watchdog::close`] must be called before the VM is dropped.
    pub fn start(lua: &Lua, is_excused: Arc<AtomicBool>) -> mlua::Result<Self> {
        let mut slot = 0;
        // SAFETY: the callbacks are part of the VM's global state, and only an address is taken.
        unsafe { lua.exec_raw::<()>((), |state| slot = &raw mut (*ffi::lua_callbacks(state)).interrupt as usize)? };
        let shared = Arc::new(Shared {
            beats: 0.into(),
            deadline: NEVER.into(),
            slot: slot.into(),
            is_tripped: false.into(),
            is_sampling: false.into(),
            unsampled: 0.into(),
        });
        let watched = shared.clone();
        thread::Builder::new().name("watchdog".into()).spawn(move || {
            let mut counted_to = Instant::now();
            while *watched.slot() != 0 {
                thread::sleep(BEAT);
                // A busy machine wakes this thread late.
                let late = counted_to.elapsed();
                let passed = (late.min(LONGEST_SLEEP).as_millis() / BEAT.as_millis()) as u32;
                counted_to += if late > LONGEST_SLEEP { late } else { BEAT * passed };
                let slot = watched.slot();
                let passed = if is_excused.load(Relaxed) { 0 } else { passed.into() };
                let (beats, deadline) = (watched.beats.fetch_add(passed, Relaxed), watched.deadline.load(Relaxed));
                if beats >= deadline {
                    watched.set_tripped(&slot, true);
                }
                if deadline != NEVER && watched.is_sampling.load(Relaxed) {
                    watched.unsampled.fetch_add(passed, Relaxed);
                    Shared::set_installed(&slot, true);
                }
            }
        })?;
        Ok(Self { shared, limit: 0.into() })
    }

    pub fn close(&self) {
        *self.shared.slot() = 0;
    }

    pub fn set_limit(&self, seconds: f32) {
        self.limit.store((seconds / BEAT.as_secs_f32()) as u64, Relaxed);
    }

    /// Gives what runs from now on this many times the limit.
    pub fn grant(&self, limits: f64) {
        let beats = (self.limit.load(Relaxed) as f64 * limits).ceil() as u64;
        self.set_deadline(self.shared.beats.load(Relaxed).saturating_add(beats));
    }

    pub(super) fn start_sampling(&self) {
        self.shared.is_sampling.store(true, Relaxed);
    }

    /// Whether the interrupt is to be installed, apart from an overrun.
    pub(super) fn keep_looking(&self, is_wanted: bool) {
        let slot = self.shared.slot();
        Shared::set_installed(&slot, is_wanted || self.is_tripped());
    }

    /// For while no script runs.
    pub fn rest(&self) {
        self.shared.unsampled.store(0, Relaxed);
        self.set_deadline(NEVER);
    }

    /// Stops the clock while `wait` runs. That may grant time to scripts of its own.
    pub fn suspend(host: &RefCell<Host>, wait: impl FnOnce()) {
        let shared = host.borrow().watchdog.shared.clone();
        let (deadline, was_tripped) = (shared.deadline.load(Relaxed), shared.is_tripped.load(Relaxed));
        let left = deadline.saturating_sub(shared.beats.load(Relaxed));
        host.borrow().watchdog.rest();
        wait();
        host.borrow().watchdog.set_deadline(shared.beats.load(Relaxed).saturating_add(left));
        shared.set_tripped(&shared.slot(), was_tripped);
    }

    fn set_deadline(&self, deadline: u64) {
        self.shared.deadline.store(deadline, Relaxed);
        if self.is_tripped() {
            self.shared.set_tripped(&self.shared.slot(), false);
        }
    }

    pub fn is_tripped(&self) -> bool {
        self.shared.is_tripped.load(Relaxed)
    }

    /// The watchdog's own clock, in limits.
    pub fn clock(&self) -> f64 {
        self.shared.beats.load(Relaxed) as f64 / self.limit.load(Relaxed).max(1) as f64
    }
}

/// Raises in every function of the game until the engine grants more time, so neither `pcall` nor a coroutine helps.
unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, collector_state: c_int) {
    // Inside the garbage collector nothing may be raised.
    if collector_state >= 0 {
        return;
    }
    // SAFETY: Luau calls this on the running thread, at a point where it allows an error.
    let stack = unsafe { Stack::new(state) };
    let Some(context) = realms::context_of(stack) else { return };
    let Ok(host) = context.host.try_borrow() else { return };
    let (watchdog, is_tripped) = (&host.watchdog, host.watchdog.is_tripped());
    let verdict =
        realms::sample(stack, &context, watchdog.shared.unsampled.swap(0, Relaxed), watchdog.limit.load(Relaxed));
    watchdog.keep_looking(!matches!(verdict, Verdict::Free));
    drop(host);
    drop(context);
    if is_tripped && stack.callers().next().is_some_and(|(file, _)| !file.starts_with(ENGINE_FOLDER)) {
        stack.raise(Error::new("the script ran too long and was stopped; is there an endless loop?"));
    } else if let Verdict::Stopped(reason) = verdict {
        stack.raise(Error::new(reason));
    }
}
