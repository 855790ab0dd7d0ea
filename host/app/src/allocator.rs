//! The program's allocator.

use moonseed_diagnostics::memory::Accounting;
use std::{
    ffi::{c_int, c_long},
    thread,
    time::Duration,
};

/// Levels and scripts make many small allocations, which the system's allocator serves slowly.
#[global_allocator]
static ALLOCATOR: Accounting<mimalloc::MiMalloc> = Accounting(mimalloc::MiMalloc);

const RETURN_INTERVAL: Duration = Duration::from_secs(2);
/// mimalloc's number for how many milliseconds freed memory waits before it goes back to the system.
const PURGE_DELAY: c_int = 15;
const AN_HOUR: c_long = 3_600_000;

// SAFETY: these are as `mimalloc.h` declares them. Any thread may call them at any time, and with any values.
unsafe extern "C" {
    safe fn mi_option_set(option: c_int, value: c_long);
    safe fn mi_collect(is_forced: bool);
}

/// Hands all freed memory back to the system.
pub fn return_memory() {
    mi_collect(true);
}

/// Handing freed memory back to the system can take milliseconds. Left alone, mimalloc has whichever thread next frees
/// something do it, and that is mostly the one in the middle of a tick.
pub fn return_memory_in_background() {
    let work = || {
        // It serves only a thread that has allocated.
        drop(std::hint::black_box(Box::new(0)));
        loop {
            thread::sleep(RETURN_INTERVAL);
            return_memory();
        }
    };
    if thread::Builder::new().name("memory".into()).spawn(work).is_ok() {
        mi_option_set(PURGE_DELAY, AN_HOUR);
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use std::time::Instant;

    // SAFETY: as above.
    unsafe extern "C" {
        safe fn mi_option_get(option: c_int) -> c_long;
    }

    #[test]
    fn freed_memory_goes_back_though_nothing_else_is_freed() {
        assert_eq!(mi_option_get(PURGE_DELAY), 1000, "mimalloc has renumbered its options, or changed this default");
        return_memory_in_background();
        let resident = || crate::platform::resident_bytes().unwrap()[0];
        let blocks = std::hint::black_box(vec![vec![1_u8; 1 << 20]; 256]);
        let (full, start) = (resident(), Instant::now());
        drop(blocks);
        while resident() > full - (128 << 20) {
            assert!(start.elapsed() < 30 * RETURN_INTERVAL, "the process still has what it has freed");
            thread::sleep(RETURN_INTERVAL / 10);
        }
    }
}
