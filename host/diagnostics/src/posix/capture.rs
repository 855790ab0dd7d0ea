//! Puts a pipe in the place of a standard stream, and passes on what comes out of it.

use crate::{
    logging,
    terminal::{self, ORIGINALS, Stream},
};
use log::Level;
use std::{
    fs::File,
    io::{self, PipeReader, Read},
    os::fd::{AsFd, AsRawFd, BorrowedFd},
    sync::mpsc,
    time::Duration,
};

/// What has no line feed for this long is passed on as a line all the same.
const LONGEST_LINE: usize = 4096;
/// A child process may have kept the pipe open.
const PATIENCE: Duration = Duration::from_millis(500);

pub(crate) struct Pipe {
    stream: Stream,
    /// Is cut off when all has been passed on.
    drained: mpsc::Receiver<()>,
}

fn point(stream: Stream, target: BorrowedFd) {
    let number = if stream == Stream::Output { libc::STDOUT_FILENO } else { libc::STDERR_FILENO };
    // SAFETY: the target is open, and nothing owns the standard streams' numbers, which stay open throughout.
    unsafe { libc::dup2(target.as_raw_fd(), number) };
}

/// C holds back what is written to a pipe, until its buffer is full.
fn have_c_flush_each_line() {
    #[cfg(target_os = "linux")]
    {
        unsafe extern "C" {
            static mut stdout: *mut libc::FILE;
        }
        // SAFETY: the C library defines this stream, and with a null buffer it keeps one of its own.
        unsafe { libc::setvbuf(stdout, std::ptr::null_mut(), libc::_IOLBF, 0) };
    }
}

impl Pipe {
    pub fn new(stream: Stream) -> Option<Self> {
        let original = match stream {
            Stream::Output => io::stdout().as_fd().try_clone_to_owned(),
            Stream::Error => io::stderr().as_fd().try_clone_to_owned(),
        };
        ORIGINALS[stream as usize].set(File::from(original.ok()?)).ok()?;
        let ((reader, writer), (alive, drained)) = (io::pipe().ok()?, mpsc::channel());
        let pass_on = move || {
            pass_on(stream, reader);
            drop(alive);
        };
        std::thread::Builder::new().name("native output".into()).spawn(pass_on).ok()?;
        point(stream, writer.as_fd());
        have_c_flush_each_line();
        Some(Self { stream, drained })
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        ORIGINALS[self.stream as usize].get().inspect(|original| point(self.stream, original.as_fd()));
        let _ = self.drained.recv_timeout(PATIENCE);
    }
}

fn pass_on(stream: Stream, mut reader: PipeReader) {
    let level = if stream == Stream::Output { Level::Info } else { Level::Warn };
    // Only whole lines: a library may write one in pieces, and what a script prints must not land between them.
    let keep = |line: &[u8]| {
        logging::note(level, "native", "", String::from_utf8_lossy(line).trim_end());
        terminal::write(stream, line);
    };
    let (mut chunk, mut line) = ([0; LONGEST_LINE], Vec::new());
    loop {
        let count = match reader.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => break,
            Ok(count) => count,
        };
        for part in chunk[..count].split_inclusive(|&byte| byte == b'\n') {
            line.extend(part);
            if part.ends_with(b"\n") || line.len() >= LONGEST_LINE {
                keep(&std::mem::take(&mut line));
            }
        }
    }
    if !line.is_empty() {
        keep(&line);
    }
}
