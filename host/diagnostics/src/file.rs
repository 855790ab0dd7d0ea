//! The log's file. Each line goes straight to the system, so that a crash loses none.

use crate::lock;
use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    sync::{Mutex, OnceLock},
};

const NAME: &str = "log.txt";
/// What the file held when it last grew too large.
const OLDER: &str = "log.older.txt";
const OF_THE_LAST_RUN: &str = "log.previous.txt";
const MAX_BYTES: usize = 8 << 20;

static PATH: OnceLock<PathBuf> = OnceLock::new();
/// With the bytes that it has taken.
static FILE: Mutex<Option<(File, usize)>> = Mutex::new(None);

fn open(path: &Path) -> Option<File> {
    File::options().create(true).append(true).open(path).ok()
}

/// A folder that cannot be written to just gets no log.
pub(crate) fn start(folder: &Path) {
    let path = PATH.get_or_init(|| folder.join(NAME));
    let _ = fs::create_dir_all(folder);
    let _ = fs::rename(path, folder.join(OF_THE_LAST_RUN));
    let _ = fs::remove_file(folder.join(OLDER));
    *lock(&FILE) = open(path).map(|file| (file, 0));
}

pub(crate) fn path() -> Option<&'static Path> {
    PATH.get().map(PathBuf::as_path)
}

pub(crate) fn write(line: impl FnOnce() -> String) {
    let mut slot = lock(&FILE);
    let (Some((file, bytes)), Some(path)) = (slot.as_mut(), path()) else { return };
    let line = line();
    if *bytes + line.len() > MAX_BYTES {
        match fs::rename(path, path.with_file_name(OLDER)).ok().and_then(|()| open(path)) {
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
