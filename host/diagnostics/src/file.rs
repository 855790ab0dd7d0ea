//! The log's file. Each line goes straight to the system, so that a crash loses none.

use crate::lock;
use std::{
    fs::{self, File, TryLockError},
    io::Write,
    path::{Path, PathBuf},
    sync::{Mutex, OnceLock},
};

/// The ending for what the file held when it last grew too large.
const OLDER: &str = "older.txt";
const OF_THE_LAST_RUN: &str = "previous.txt";
const MAX_BYTES: usize = 8 << 20;

/// With the lock that keeps other copies of the program from it.
static PATH: OnceLock<(PathBuf, Option<File>)> = OnceLock::new();
/// With the bytes that it has taken.
static FILE: Mutex<Option<(File, usize)>> = Mutex::new(None);

fn open(path: &Path) -> Option<File> {
    File::options().create(true).append(true).open(path).ok()
}

/// The first of `log.txt`, `log.2.txt` and so on that no running program has. The lock is on a file of its own, as
/// Windows would let nobody read a locked log.
fn claim(folder: &Path) -> (PathBuf, Option<File>) {
    let (mut path, mut number) = (folder.join("log.txt"), 1);
    loop {
        let claim = File::options().create(true).write(true).truncate(false).open(path.with_extension("lock")).ok();
        if !claim.as_ref().is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock))) {
            return (path, claim);
        }
        number += 1;
        path = folder.join(format!("log.{number}.txt"));
    }
}

/// A folder that cannot be written to just gets no log.
pub(crate) fn start(folder: &Path) {
    let _ = fs::create_dir_all(folder);
    let (path, _) = PATH.get_or_init(|| claim(folder));
    let _ = fs::rename(path, path.with_extension(OF_THE_LAST_RUN));
    let _ = fs::remove_file(path.with_extension(OLDER));
    *lock(&FILE) = open(path).map(|file| (file, 0));
}

pub(crate) fn path() -> Option<&'static Path> {
    PATH.get().map(|(path, _)| path.as_path())
}

pub(crate) fn write(line: impl FnOnce() -> String) {
    let mut slot = lock(&FILE);
    let (Some((file, bytes)), Some(path)) = (slot.as_mut(), path()) else { return };
    let line = line();
    if *bytes + line.len() > MAX_BYTES {
        match fs::rename(path, path.with_extension(OLDER)).ok().and_then(|()| open(path)) {
            Some(fresh) => *file = fresh,
            None => drop(file.set_len(0)),
        }
        *bytes = 0;
    }
    *bytes += line.len();
    let _ = file.write_all(line.as_bytes());
}

/// Takes no lock, since a thread that has crashed may hold it.
pub(crate) fn write_last_words(text: &str) {
    let _ = path().and_then(open).map(|mut file| file.write_all(text.as_bytes()));
}
