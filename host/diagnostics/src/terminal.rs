//! Standard output and error. The engine writes through here, since the streams themselves may have been taken over to
//! hear what native libraries write.

use crate::lock;
use std::{
    fmt::Display,
    fs::File,
    io::{self, Write},
    sync::{Mutex, OnceLock},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Output,
    Error,
}

type Diversion = Box<dyn Fn(Stream, &[u8]) + Send + Sync>;

/// Where each stream led before it was captured.
pub(crate) static ORIGINALS: [OnceLock<File>; 2] = [OnceLock::new(), OnceLock::new()];
static DIVERSION: OnceLock<Diversion> = OnceLock::new();

/// In one write, so that lines from two threads do not mix.
pub fn write_line(stream: Stream, line: impl Display) {
    write(stream, format!("{line}\n").as_bytes());
}

pub(crate) fn write(stream: Stream, bytes: &[u8]) {
    match DIVERSION.get() {
        Some(diversion) => diversion(stream, bytes),
        None => write_undiverted(stream, bytes),
    }
}

/// A reader that has gone away, as `head` does, is no reason to stop.
pub fn write_undiverted(stream: Stream, bytes: &[u8]) {
    static TURNS: [Mutex<()>; 2] = [Mutex::new(()), Mutex::new(())];
    let _turn = lock(&TURNS[stream as usize]);
    let _ = match (ORIGINALS[stream as usize].get(), stream) {
        (Some(mut original), _) => original.write_all(bytes),
        (None, Stream::Output) => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        (None, Stream::Error) => io::stderr().write_all(bytes),
    };
}

/// Takes no lock of ours, since a thread that has crashed may hold it.
pub(crate) fn write_last_words(text: &str) {
    let _ = match ORIGINALS[Stream::Error as usize].get() {
        Some(mut original) => original.write_all(text.as_bytes()),
        None => io::stderr().write_all(text.as_bytes()),
    };
}

/// From now on a function gets all that would have reached the terminal. It must not log.
pub fn divert(diversion: impl Fn(Stream, &[u8]) + Send + Sync + 'static) {
    let _ = DIVERSION.set(Box::new(diversion));
}

/// While this lives, what native libraries write to the two streams also goes into the log.
pub struct Capture {
    #[cfg(unix)]
    _pipes: Vec<crate::posix::capture::Pipe>,
}

impl Capture {
    /// Only the first in a process captures.
    pub fn start() -> Self {
        Self {
            #[cfg(unix)]
            _pipes: [Stream::Output, Stream::Error].into_iter().filter_map(crate::posix::capture::Pipe::new).collect(),
        }
    }
}
