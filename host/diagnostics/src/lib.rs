//! What lets one see inside the running program: its log, crash reports, timings, memory and debug drawing. Any thread may
//! use it, and none of it may affect a simulation.

pub mod book;
mod file;
pub mod logging;
#[allow(unsafe_code)]
pub mod memory;
#[cfg(unix)]
#[allow(unsafe_code)]
mod posix;
pub mod profile;
pub mod sketch;
pub mod terminal;
pub mod view;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic on one thread must not silence the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
