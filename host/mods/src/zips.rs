//! Mods as zips. None is ever unpacked to the disk.

use crate::contents::{FOLDERS, Listing};
use moonseed_base::{Archive, Error, Layer, Result, fail, write_atomically};
use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{BufReader, Cursor, Read, Write},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

#[derive(Debug)]
struct Zip {
    /// Each file's number and size.
    entries: BTreeMap<String, (usize, u64)>,
    archive: Mutex<ZipArchive<BufReader<File>>>,
}

impl Archive for Zip {
    fn size(&self, path: &str) -> Option<u64> {
        self.entries.get(path).map(|(_, size)| *size)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let Some(&(number, size)) = self.entries.get(path) else { fail!("{path}: no such file") };
        let (mut archive, mut bytes) = (self.archive.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
        // The size that it claims has been checked against the limit, so no more than that is unpacked.
        let read = archive.by_index(number).and_then(|file| Ok(file.take(size + 1).read_to_end(&mut bytes)?));
        match read {
            Ok(count) if count as u64 == size => Ok(bytes),
            Ok(_) => fail!("{path}: the zip is damaged: the file is not of the size that it claims"),
            Err(error) => fail!("{path}: the zip cannot be read: {error}"),
        }
    }

    fn list(&self, prefix: &str) -> Vec<String> {
        self.entries.keys().filter(|path| path.starts_with(prefix)).cloned().collect()
    }
}

/// Some programs on Windows write backslashes. `None` for hidden files, and for what macOS adds.
fn path_of(name: &str) -> Result<Option<String>> {
    let steps: Vec<&str> = name.split(['/', '\\']).filter(|step| !["", "."].contains(step)).collect();
    if name.starts_with(['/', '\\']) || name.contains(':') || steps.contains(&"..") {
        fail!("its entry '{name}' leads out of the mod");
    }
    let is_hidden = steps.iter().any(|step| step.starts_with('.') || *step == "__MACOSX");
    Ok((!is_hidden && !name.ends_with(['/', '\\'])).then(|| steps.join("/")))
}

/// Also returns the name of the folder that holds all of it, if there is one.
pub(crate) fn open(place: &Path) -> Result<(Option<String>, Layer, Listing)> {
    let unreadable = |error| Error::new(format!("the zip cannot be read: {error}"));
    let archive = ZipArchive::new(BufReader::new(File::open(place).map_err(Error::new)?)).map_err(unreadable)?;
    let mut found = Vec::new();
    for number in 0..archive.len() {
        let entry = archive.by_index_data(number).map_err(unreadable)?;
        let name = entry.name().map_err(unreadable)?;
        if entry.is_symlink() {
            fail!("its entry '{name}' is a link, which a mod may not have");
        }
        found.extend(path_of(&name)?.map(|path| (path, number, entry.size(), entry.crc32())));
    }
    let top_of = |path: &str| path.split_once('/').map(|(top, _)| top.to_owned());
    let top = found.iter().find_map(|(path, ..)| top_of(path)).filter(|top| !FOLDERS.contains(&top.as_str()));
    let top = top.filter(|top| found.iter().all(|(path, ..)| top_of(path).is_none_or(|other| other == *top)));
    let (prefix, mut listing, mut entries) =
        (top.as_ref().map_or(String::new(), |top| format!("{top}/")), Listing::default(), BTreeMap::new());
    for (path, number, size, checksum) in found {
        let path = path.strip_prefix(&prefix).unwrap_or(&path);
        listing.add(path.to_owned(), size, checksum.into())?;
        entries.insert(path.to_owned(), (number, size));
    }
    Ok((top, Layer::Archive(Arc::new(Zip { entries, archive: Mutex::new(archive) })), listing))
}

/// Writes a mod's folder as a zip, the same for the same files. Returns how many it has.
pub fn export(name: &str, folder: &Path, out: &Path) -> Result<usize> {
    let mut paths = Listing::of_folder(folder)?.stamps;
    paths.retain(|path, _| !path.ends_with(".zip"));
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated).unix_permissions(0o644);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for path in paths.keys() {
        let bytes = fs::read(folder.join(path)).map_err(|error| Error::new(error).context(path))?;
        writer.start_file(format!("{name}/{path}"), options).map_err(Error::new)?;
        writer.write_all(&bytes).map_err(Error::new)?;
    }
    write_atomically(out, writer.finish().map_err(Error::new)?.get_ref()).map(|()| paths.len())
}
