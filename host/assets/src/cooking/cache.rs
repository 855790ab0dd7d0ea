//! Cooked assets on disk, one file each, named by what they were made from.

use super::Coherent;
use moonseed_base::Files;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    borrow::Cow,
    collections::BTreeSet,
    fmt, fs,
    path::{Path, PathBuf},
    sync::{
        Arc, Once,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};
use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128};

/// Where an exported game has its entries. Listings leave hidden folders out.
pub(crate) const SHIPPED_FOLDER: &str = "assets/.cooked";
/// Its last byte is the version of the frame round an entry: this, a checksum, and the value as postcard writes it.
const MAGIC: &[u8; 8] = b"MSCOOK\0\x01";
const HEADER_BYTES: usize = 16;
/// Spares what another branch or a running game has just cooked.
const KEPT_UNUSED_FOR: Duration = Duration::from_secs(24 * 3600);

/// A hash of content, or of all that something is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(pub u128);

impl Key {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxh3_128(bytes))
    }

    #[must_use]
    pub fn with(self, more: impl fmt::Debug) -> Self {
        Self::of(format!("{self} {more:?}").as_bytes())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:032x}", self.0)
    }
}

/// The checksum starts from the key, so an entry under another's name is damaged too.
pub(crate) fn frame(key: Key, value: &impl Serialize) -> Vec<u8> {
    let header = [*MAGIC, [0; 8]].concat();
    let mut bytes = postcard::to_extend(value, header).expect("cooked forms are plain data");
    let checksum = xxh3_64_with_seed(&bytes[HEADER_BYTES..], key.0 as u64);
    bytes[MAGIC.len()..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

pub(crate) fn unframe<T: DeserializeOwned>(key: Key, bytes: &[u8]) -> Option<T> {
    let (checksum, body) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
    (xxh3_64_with_seed(body, key.0 as u64) == u64::from_le_bytes(*checksum)).then(|| postcard::from_bytes(body).ok())?
}

/// Readers see the old file or the new. It does not wait for the disk, as a checksum finds what a crash has cut short.
pub(crate) fn replace_file(file: &Path, bytes: &[u8]) -> std::io::Result<()> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    let draft = file.with_extension(format!("{}-{}.tmp", std::process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed)));
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, file)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

pub(crate) struct Cache {
    files: Arc<Files>,
    /// Without it, nothing is kept.
    folder: Option<PathBuf>,
    complaint: Once,
}

impl Cache {
    pub fn new(files: Arc<Files>, folder: Option<PathBuf>) -> Self {
        Self { files, folder, complaint: Once::new() }
    }

    pub fn bytes(&self, key: Key) -> Option<Cow<'static, [u8]>> {
        let shipped = format!("{SHIPPED_FOLDER}/{key}");
        match self.files.exists(&shipped) {
            true => self.files.read(&shipped).ok(),
            false => fs::read(self.folder.as_ref()?.join(key.to_string())).ok().map(Cow::Owned),
        }
    }

    /// `None` for an entry that is missing or damaged.
    pub fn get<T: DeserializeOwned + Coherent>(&self, key: Key) -> Option<T> {
        unframe(key, &self.bytes(key)?).filter(T::is_coherent)
    }

    pub fn put(&self, key: Key, value: &(impl Serialize + Coherent)) {
        debug_assert!(value.is_coherent(), "an importer has made what could not be read back");
        let Some(folder) = &self.folder else { return };
        if let Err(error) = replace_file(&folder.join(key.to_string()), &frame(key, value)) {
            let name = folder.display();
            self.complaint
                .call_once(|| log::warn!("cannot write to {name}: {error}; assets will be cooked at each start"));
        }
    }

    pub fn remove_unused(&self, used: &BTreeSet<Key>) {
        let used: BTreeSet<String> = used.iter().map(Key::to_string).collect();
        let is_old =
            |entry: &fs::DirEntry| Some(entry.metadata().ok()?.modified().ok()?.elapsed().ok()? > KEPT_UNUSED_FOR);
        for entry in self.folder.iter().flat_map(fs::read_dir).flatten().flatten() {
            if !used.contains(&*entry.file_name().to_string_lossy()) && is_old(&entry) == Some(true) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
