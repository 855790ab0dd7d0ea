//! Knows every file of a project, loaded or not: its content's hash, what it uses, and where it went if it is gone.

mod lighting;
mod moving;
mod references;
mod repairs;
mod uses;
mod whereabouts;

pub use repairs::Repairs;
pub(crate) use whereabouts::Whereabouts;

use crate::{Importer, Key, SHIPPED_FOLDER, frame, lock, replace_file, unframe};
use moonseed_base::{Files, Result, fail};
use references::Reference;
use serde::{Deserialize, Serialize};
use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fs,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, OnceLock},
    time::{Duration, SystemTime},
};
use xxhash_rust::xxh3::Xxh3;

const FOLDERS: [&str; 6] = ["assets", "data", "prefabs", "scripts", "shaders", "tests"];
/// Stands in the frame of the stored records, and changes with their form.
const FORMAT: Key = Key(1);
/// A file this young may change again within the step of a coarse clock, so its times prove nothing.
const SETTLED_AFTER: Duration = Duration::from_secs(2);

/// When a file was written, and when it was last changed in any way.
type Stamp = (SystemTime, i64);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Record {
    size: u64,
    content: Key,
    /// While the file has these times and its size, it need not be read.
    stamp: Option<Stamp>,
    /// `None` until someone asks.
    references: Option<Vec<Reference>>,
    /// The round in which this path was first seen with this content.
    since: u64,
    /// For a file that is gone: the round in which it was missed, and where its content was last found.
    missed_in: Option<u64>,
    moved_to: Option<String>,
}

type Records = BTreeMap<String, Record>;

#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    /// Also of files that are gone, which is how a move is found.
    records: Records,
    /// A round ends with a scan. A file that goes in the same round as its twin comes has moved.
    round: u64,
    #[serde(skip)]
    is_unsaved: bool,
}

pub struct Database {
    pub files: Arc<Files>,
    pub(crate) importer: &'static dyn Importer,
    file: Option<PathBuf>,
    ledger: OnceLock<Mutex<Ledger>>,
    /// In an exported game: the sources that were left out.
    shipped: Records,
}

fn stamp_of(metadata: &fs::Metadata) -> Option<Stamp> {
    // Copying a file with its times, as archivers do, still sets this one.
    #[cfg(unix)]
    let changed = std::os::unix::fs::MetadataExt::ctime_nsec(metadata);
    #[cfg(not(unix))]
    let changed = 0;
    let written = metadata.modified().ok()?;
    written
        .elapsed()
        .is_ok_and(|age| age > SETTLED_AFTER && written > SystemTime::UNIX_EPOCH)
        .then_some((written, changed))
}

fn manifest_path() -> String {
    format!("{SHIPPED_FOLDER}/sources")
}

impl Database {
    pub(crate) fn new(files: Arc<Files>, importer: &'static dyn Importer, file: Option<PathBuf>) -> Self {
        let manifest = files.exists(&manifest_path()).then(|| files.read(&manifest_path()).ok()).flatten();
        let shipped = manifest.and_then(|bytes| unframe(FORMAT, &bytes)).unwrap_or_default();
        Self { files, importer, file, ledger: OnceLock::new(), shipped }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        let stored = || unframe(FORMAT, &fs::read(self.file.as_ref()?).ok()?);
        lock(self.ledger.get_or_init(|| Mutex::new(stored().unwrap_or_default())))
    }

    /// A failure is no loss: it can all be found out again, but for where files went.
    pub fn save(&self) {
        let (Some(file), Some(ledger)) = (&self.file, self.ledger.get()) else { return };
        let mut ledger = lock(ledger);
        if std::mem::take(&mut ledger.is_unsaved) {
            let _ = replace_file(file, &frame(FORMAT, &*ledger));
        }
    }

    pub(crate) fn is_shipped(&self, path: &str) -> bool {
        self.shipped.contains_key(path) && !self.files.exists(path)
    }

    pub fn exists(&self, path: &str) -> bool {
        self.files.exists(path) || self.shipped.contains_key(path)
    }

    /// Of the source, also in a game that has left it out.
    pub fn size(&self, path: &str) -> Option<u64> {
        self.files.size(path).or_else(|| Some(self.shipped.get(&moonseed_base::normalise_path(path).ok()?)?.size))
    }

    /// Likewise, but for a text the same in any encoding and with any line ends, so that a tick may go by it.
    pub fn plain_size(&self, path: &str) -> Option<u64> {
        let is_text = references::is_text(path) || crate::kind::has_ending(path, &[".gltf"]);
        let bytes = (is_text && self.files.exists(path)).then(|| self.files.read(path).ok()).flatten();
        bytes.map(|bytes| moonseed_base::text::decode(&bytes).len() as u64).or_else(|| self.size(path))
    }

    /// The project's own files below a folder, in byte order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let prefix = format!("{}/", moonseed_base::normalise_path(folder).unwrap_or_default());
        let shipped = self.shipped.keys().filter(|path| path.starts_with(&prefix)).cloned();
        self.files.list_own(folder).into_iter().chain(shipped).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn list_all(&self) -> Vec<String> {
        FOLDERS.iter().flat_map(|folder| self.list(folder)).collect()
    }

    fn note(&self, path: &str, size: u64, content: Key, stamp: Option<Stamp>) -> Record {
        let mut ledger = self.ledger();
        let same = ledger.records.get(path).filter(|old| old.content == content);
        let (references, since) = same.map_or((None, ledger.round), |old| (old.references.clone(), old.since));
        let record = Record { size, content, stamp, references, since, missed_in: None, moved_to: None };
        ledger.is_unsaved |= ledger.records.insert(path.to_owned(), record.clone()).as_ref() != Some(&record);
        record
    }

    /// Of the file as it is now.
    fn record(&self, path: &str) -> Option<Record> {
        let metadata = self.files.metadata(path);
        let stamp = metadata.as_ref().and_then(stamp_of);
        let is_current = |it: &&Record| {
            stamp.is_some() && it.stamp == stamp && metadata.as_ref().map(|it| it.len()) == Some(it.size)
        };
        if let Some(known) = self.ledger().records.get(path).filter(is_current) {
            return Some(known.clone());
        }
        let Some(mut reader) = self.files.open(path) else { return self.shipped.get(path).cloned() };
        let (mut hasher, mut size, mut piece) = (Xxh3::new(), 0, [0; 1 << 16]);
        while let count @ 1.. = reader.read(&mut piece).ok()? {
            hasher.update(&piece[..count]);
            size += count as u64;
        }
        Some(self.note(path, size, Key(hasher.digest128()), stamp))
    }

    pub(crate) fn content(&self, path: &str) -> Result<Key> {
        // Reading says what is wrong with a file, such as that it is too large to be worth hashing.
        let is_readable = self.files.size(path).is_none_or(|size| size <= Files::MAX_BYTES);
        match is_readable.then(|| self.record(path)).flatten() {
            Some(record) => Ok(record.content),
            None => self.read(path).map(|(_, content)| content),
        }
    }

    /// A file and its hash.
    pub(crate) fn read(&self, path: &str) -> Result<(Cow<'static, [u8]>, Key)> {
        if self.is_shipped(path) {
            fail!("{path}: the game's cooked form of it is damaged, or is for another version of Moonseed");
        }
        let stamp = self.files.metadata(path).as_ref().and_then(stamp_of);
        let bytes = self.files.read(path)?;
        let content = Key::of(&bytes);
        self.note(path, bytes.len() as u64, content, stamp);
        Ok((bytes, content))
    }

    /// Takes note of files that have been saved, so that they can be found again if they move.
    pub fn refresh(&self, paths: &[String]) {
        paths.iter().for_each(|path| drop(self.record(path)));
    }

    /// Takes note of every file until `must_stop`, and forgets those that are gone and that nothing can miss.
    pub fn scan(&self, must_stop: impl Fn() -> bool) {
        let present: BTreeSet<String> = self.list_all().into_iter().collect();
        if present.iter().all(|path| (self.record(path), !must_stop()).1) {
            let gone: Vec<String> =
                self.ledger().records.keys().filter(|path| !present.contains(*path)).cloned().collect();
            let lost = gone.into_iter().filter(|path| !self.exists(path) && self.follow_move(path, &present).is_none());
            let mut lost: BTreeSet<String> = lost.collect();
            if !lost.is_empty() {
                present.iter().flat_map(|path| self.uses(path)).for_each(|used| _ = lost.remove(&used));
            }
            let Ledger { records, round, is_unsaved } = &mut *self.ledger();
            records.retain(|path, _| !lost.contains(path));
            let has_news = records.values().any(|record| record.since == *round);
            *round += u64::from(has_news);
            *is_unsaved |= has_news || !lost.is_empty();
        }
        self.save();
    }

    /// The file that tells an exported game of these sources, and its path. Nothing in it depends on the machine.
    pub(crate) fn manifest(&self, sources: &BTreeSet<String>) -> (String, Vec<u8>) {
        let described = sources.iter().filter_map(|path| {
            let (references, size) = (Some(self.references(path)), self.plain_size(path)?);
            Some((path.clone(), Record { size, stamp: None, references, since: 0, ..self.record(path)? }))
        });
        (manifest_path(), frame(FORMAT, &described.collect::<Records>()))
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.save();
    }
}
