//! Reports a fatal signal. Next to nothing is safe in a handler, so it only notes the return addresses; a thread that
//! has been waiting for this finds their names and writes the report.

use crate::{file, logging, terminal};
use std::{
    ffi::{c_int, c_void},
    fmt::Write,
    io::{self, Read},
    os::fd::IntoRawFd,
    sync::atomic::{AtomicBool, AtomicI32, AtomicPtr, Ordering::SeqCst},
    time::Duration,
};

const SIGNALS: [(c_int, &str); 6] = [
    (libc::SIGSEGV, "a bad memory access or a stack overflow (SIGSEGV)"),
    (libc::SIGBUS, "a bad memory access (SIGBUS)"),
    (libc::SIGILL, "an illegal instruction (SIGILL)"),
    (libc::SIGFPE, "an arithmetic fault (SIGFPE)"),
    (libc::SIGABRT, "an abort (SIGABRT)"),
    (libc::SIGTRAP, "a trap (SIGTRAP)"),
];
const HANDLER_STACK_BYTES: usize = 256 << 10;
/// The report needs the heap, which the crash may have left locked.
const PATIENCE_MILLISECONDS: u32 = 10_000;

static FRAMES: [AtomicPtr<c_void>; 96] = [const { AtomicPtr::new(std::ptr::null_mut()) }; 96];
/// The pipe that wakes the reporter.
static BELL: AtomicI32 = AtomicI32::new(-1);
static HAS_CRASHED: AtomicBool = AtomicBool::new(false);
static IS_REPORTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn report_fatal_signals() {
    let Ok((mut reader, writer)) = io::pipe() else { return };
    let wait = move || {
        let mut signal = [0];
        if reader.read_exact(&mut signal).is_ok() {
            report(signal[0].into());
        }
        IS_REPORTED.store(true, SeqCst);
    };
    if std::thread::Builder::new().name("crash reporter".into()).spawn(wait).is_err() {
        return;
    }
    BELL.store(writer.into_raw_fd(), SeqCst);
    // The unwinder's first use may allocate.
    backtrace::trace(|_| false);
    let room = Vec::leak(vec![0_u8; HANDLER_STACK_BYTES]);
    let stack = libc::stack_t { ss_sp: room.as_mut_ptr().cast(), ss_flags: 0, ss_size: room.len() };
    // SAFETY: the stack is leaked and so lives for good. A zeroed action is valid, and the handler has the signature
    // that goes with these flags.
    unsafe {
        libc::sigaltstack(&stack, std::ptr::null_mut());
        let mut action: libc::sigaction = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (handle as *const () as usize, libc::SA_ONSTACK | libc::SA_RESETHAND);
        for (signal, _) in SIGNALS {
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

extern "C" fn handle(signal: c_int) {
    if !HAS_CRASHED.swap(true, SeqCst) {
        let mut slots = FRAMES.iter();
        // SAFETY: the system's unwinder needs no lock of ours, and only one thread gets here. The byte outlives the write.
        unsafe {
            backtrace::trace_unsynchronized(|frame| slots.next().map(|slot| slot.store(frame.ip(), SeqCst)).is_some());
            libc::write(BELL.load(SeqCst), [signal as u8].as_ptr().cast(), 1);
        }
    }
    for _ in (0..PATIENCE_MILLISECONDS).take_while(|_| !IS_REPORTED.load(SeqCst)) {
        std::thread::sleep(Duration::from_millis(1));
    }
    // SAFETY: it may be called in a handler. The signal has its default action again, and so ends the process.
    unsafe { libc::raise(signal) };
}

fn report(signal: c_int) {
    // A library's own last words are still on their way through the pipes.
    std::thread::sleep(Duration::from_millis(50));
    let cause = SIGNALS.iter().find(|(number, _)| *number == signal).map_or("a signal", |(_, cause)| cause);
    file::write_last_words(&format!("Moonseed crashed of {cause}\nbacktrace:\n"));
    terminal::write_last_words(&format!("error: Moonseed crashed of {cause}\n{}", logging::where_to_look()));
    for (index, address) in FRAMES.iter().map(|it| it.load(SeqCst)).take_while(|it| !it.is_null()).enumerate() {
        let mut text = String::new();
        backtrace::resolve(address, |symbol| {
            let _ = symbol.name().map(|name| writeln!(text, "{index:4}: {name:#}"));
            let place = symbol.filename().zip(symbol.lineno());
            let _ = place.map(|(file, line)| writeln!(text, "        at {}:{line}", file.display()));
        });
        file::write_last_words(&if text.is_empty() { format!("{index:4}: {address:?}\n") } else { text });
    }
}

#[cfg(test)]
mod tests {
    use crate::logging;
    use std::{env, fs, hint::black_box, path::PathBuf, process::Command};

    #[inline(never)]
    fn recurse_without_end(depth: u64) -> u64 {
        if black_box(true) { black_box([recurse_without_end(depth + 1); 32])[0] } else { depth }
    }

    /// It runs itself again, to do the crashing.
    #[test]
    fn a_real_stack_overflow_and_a_panic_each_leave_the_last_line_and_a_backtrace() {
        if let Some(folder) = env::var_os("CRASH_INTO").map(PathBuf::from) {
            logging::start();
            logging::also_write_to(&folder);
            log::info!("the last line");
            assert!(!folder.ends_with("panic"), "on purpose");
            recurse_without_end(0);
        }
        let root = tempfile::tempdir().unwrap();
        for (way, signs) in
            [("panic", ["on purpose", "a_real_stack"]), ("overflow", ["(SIGSEGV)", "recurse_without_end"])]
        {
            let mut command = Command::new(env::current_exe().unwrap());
            let ended = command.arg("a_real_stack_overflow").env("CRASH_INTO", root.path().join(way)).output().unwrap();
            let log = fs::read_to_string(root.path().join(way).join("log.txt")).unwrap();
            let (before, trace) = log.split_once("backtrace:").unwrap();
            assert!(!ended.status.success() && before.contains("engine: the last line\n"), "{log}");
            assert!(before.contains(signs[0]) && trace.contains(signs[1]), "{log}");
        }
    }
}
