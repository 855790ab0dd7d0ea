//! Writes a file so that, whenever the program or the machine stops, it is the old one or the new one, whole.

use crate::{Error, Result, text};
use std::{
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::Path,
    time::Duration,
};

/// Makes any folders above the file that are missing.
pub fn write_atomically(file: &Path, contents: &[u8]) -> Result<()> {
    // A link stays a link.
    let target = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    // Not the process's number, which threads share, and so may programs in two containers.
    let draft = target.with_file_name(format!(".{name}.{}.tmp", RandomState::new().hash_one(0) as u32));
    remove_abandoned_drafts(&target, &format!(".{name}."));
    write_through(&draft, &target, contents).map_err(|error| {
        let _ = fs::remove_file(&draft);
        Error::new(format!("cannot write {}: {error}", file.display()))
    })
}

/// Likewise a text, in the encoding and with the line ends of the file that it replaces.
pub fn write_text(file: &Path, text: &str) -> Result<()> {
    write_atomically(file, &text::encode_like(&fs::read(file).unwrap_or_default(), text))
}

/// A program that was killed as it wrote has left its draft behind.
fn remove_abandoned_drafts(target: &Path, prefix: &str) {
    const ABANDONED_AFTER: Duration = Duration::from_secs(3600);
    let is_abandoned = |entry: &fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        name.strip_prefix(prefix)?.strip_suffix(".tmp")?.parse::<u32>().ok()?;
        Some(entry.metadata().ok()?.modified().ok()?.elapsed().ok()? > ABANDONED_AFTER)
    };
    let entries = target.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    entries.filter(|entry| is_abandoned(entry) == Some(true)).for_each(|entry| drop(fs::remove_file(entry.path())));
}

fn write_through(draft: &Path, target: &Path, contents: &[u8]) -> io::Result<()> {
    let permissions = fs::metadata(target).ok().map(|metadata| metadata.permissions());
    // Renaming would replace it all the same, and some version control marks files that are not checked out this way.
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("the file is read-only"));
    }
    target.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut out = File::create(draft)?;
    permissions.map_or(Ok(()), |permissions| out.set_permissions(permissions))?;
    out.write_all(contents)?;
    out.sync_all()?;
    drop(out);
    fs::rename(draft, target)
}
