//! Cache files with a checksum, so that one that is damaged or half written is made anew and never run.

use std::{fs, path::Path};
use xxhash_rust::xxh3::xxh3_64;

/// Without a cache, starting just takes longer, so a failure is no error.
pub(crate) fn write(file: &Path, bytes: &[u8]) {
    let sealed = [&xxh3_64(bytes).to_le_bytes(), bytes].concat();
    let _ = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, sealed));
}

pub(crate) fn read(file: &Path) -> Option<Vec<u8>> {
    let sealed = fs::read(file).ok()?;
    let (checksum, bytes) = sealed.split_first_chunk()?;
    (xxh3_64(bytes) == u64::from_le_bytes(*checksum)).then(|| bytes.to_vec())
}
