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
    ffi::{CStr, c_int},
    ptr,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicPtr, AtomicU8, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

const BEAT: Duration = Duration::from_millis(20);
/// A longer silence counts as this much: the process was suspended or starved, and so no script ran either.
const LONGEST_SLEEP: Duration = Duration::from_millis(40);
/// How many full collections one grant is let off. A loop that keeps causing them must still end.
const FREE_COLLECTIONS: u64 = 4;
const NEVER: u64 = u64::MAX;
/// The registry's key for a buffer of one byte, which each beat sets. A hot loop can afford to read that.
const PULSE: &CStr = c"moonseed pulse";

struct Shared {
    beats: AtomicU64,
    deadline: AtomicU64,
    /// The address of the VM's interrupt callback, or 0 once the VM is closing.
    slot: Mutex<usize>,
    is_sampling: AtomicBool,
    /// The beats that are yet to be charged to whoever is running.
    unsampled: AtomicU64,
}

impl Shared {
    fn slot(&self) -> MutexGuard<'_, usize> {
        self.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The script's thread alone sets the deadline, so what it finds here is never about an earlier grant.
    fn is_tripped(&self) -> bool {
        self.beats.load(Relaxed) > self.deadline.load(Relaxed)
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
    /// Since the last grant.
    collections: AtomicU64,
}

impl Watchdog {
    /// Time does not count while `is_excused` is set. [`Watchdog::close`] must be called before the VM is dropped.
    pub fn start(lua: &Lua, is_excused: Arc<AtomicBool>) -> mlua::Result<Self> {
        let (mut slot, mut pulse) = (0, 0);
        // SAFETY: the callbacks are part of the VM's global state, and only an address is taken. The new buffer is on top.
        unsafe {
            lua.exec_raw::<()>((), |state| {
                slot = &raw mut (*ffi::lua_callbacks(state)).interrupt as usize;
                pulse = ffi::lua_newbuffer(state, 1) as usize;
                ffi::lua_setfield(state, ffi::LUA_REGISTRYINDEX, PULSE.as_ptr());
            })?;
        }
        let shared = Arc::new(Shared {
            beats: 0.into(),
            deadline: NEVER.into(),
            slot: slot.into(),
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
                if *slot != 0 {
                    // SAFETY: the VM is open, as in `set_installed`. The registry keeps the buffer, Luau never moves one,
                    // and the engine's Lua reads and writes it only as one whole byte, as Luau does the callback.
                    unsafe { AtomicU8::from_ptr(pulse as *mut u8) }.store(1, Relaxed);
                }
                let passed = if is_excused.load(Relaxed) { 0 } else { passed.into() };
                watched.beats.fetch_add(passed, Relaxed);
                let is_sample = watched.deadline.load(Relaxed) != NEVER && watched.is_sampling.load(Relaxed);
                if is_sample {
                    watched.unsampled.fetch_add(passed, Relaxed);
                }
                // The interrupt takes itself out again once it has nothing to do.
                if is_sample || watched.is_tripped() {
                    Shared::set_installed(&slot, true);
                }
            }
        })?;
        Ok(Self { shared, limit: 0.into(), collections: 0.into() })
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
        self.collections.store(0, Relaxed);
        self.set_deadline(self.beats().saturating_add(beats));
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
        let (deadline, began) = (shared.deadline.load(Relaxed), shared.beats.load(Relaxed));
        host.borrow().watchdog.rest();
        wait();
        shared.deadline.store(deadline.saturating_add(shared.beats.load(Relaxed) - began), Relaxed);
    }

    /// Runs a full collection, whose time follows from what all scripts hold and not from what this one does.
    pub(super) fn let_off(host: &RefCell<Host>, collect: impl FnOnce()) {
        if host.borrow().watchdog.collections.fetch_add(1, Relaxed) < FREE_COLLECTIONS {
            Self::suspend(host, collect);
        } else {
            collect();
            host.borrow().watchdog.shared.unsampled.store(0, Relaxed);
        }
    }

    fn beats(&self) -> u64 {
        self.shared.beats.load(Relaxed)
    }

    fn set_deadline(&self, deadline: u64) {
        self.shared.deadline.store(deadline, Relaxed);
    }

    pub fn is_tripped(&self) -> bool {
        self.shared.is_tripped()
    }

    /// The watchdog's own clock, in limits.
    pub fn clock(&self) -> f64 {
        self.beats() as f64 / self.limit.load(Relaxed).max(1) as f64
    }
}

pub(super) unsafe extern "C-unwind" fn pulse(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Luau is running this as a C function, which has room for its result.
    unsafe { ffi::lua_rawgetfield(state, ffi::LUA_REGISTRYINDEX, PULSE.as_ptr()) };
    1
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
