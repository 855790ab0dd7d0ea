//! Lets copies of the program take turns.

use std::{
    fs::{self, File, TryLockError},
    path::Path,
};

/// It lasts until it is dropped or the program ends, however that ends. Its file is empty, and stays. Where there can
/// be none, as in a read-only folder, everyone gets it.
#[must_use]
pub struct FileLock {
    _file: Option<File>,
}

fn open(file: &Path) -> Option<File> {
    file.parent().map_or(Ok(()), fs::create_dir_all).ok()?;
    File::options().create(true).write(true).truncate(false).open(file).ok()
}

impl FileLock {
    pub fn wait(file: &Path) -> Self {
        Self { _file: open(file).filter(|file| file.lock().is_ok()) }
    }

    /// `None` while another has it.
    pub fn try_take(file: &Path) -> Option<Self> {
        let file = open(file);
        let is_taken = file.as_ref().is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)));
        (!is_taken).then_some(Self { _file: file })
    }
}
