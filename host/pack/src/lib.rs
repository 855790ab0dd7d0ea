//! A released game: this executable, the game's files one after another, their index, and a footer that finds that.
//!
//! The index is table text. The footer is the index's length and checksum, and `MAGIC`; numbers have eight bytes, least
//! significant first.

use anyhow::{Context, Result, anyhow, bail, ensure};
use moonseed_base::{Archive, Error, Value, table_text::Document};
use std::{
    collections::BTreeMap,
    fs::{self, File, Permissions},
    io::{BufWriter, Read, Seek, SeekFrom, Write},
    path::Path,
    sync::{Mutex, PoisonError},
};
use xxhash_rust::xxh3::xxh3_64;

const FORMAT: f64 = 1.0;
const MAGIC: &[u8; 8] = b"MOONPACK";
const FOOTER_BYTES: u64 = 24;
/// A larger pack would hold up the start, and has each file checked only as it is read.
const MOST_CHECKED_AT_ONCE: u64 = 256 << 20;
const DAMAGED: &str = "this game is damaged, and needs to be downloaded or copied again";

/// Packing writes the executable's own length over the zeros. So a game that has lost its end still knows that it is one.
static STAMP: [u8; 32] = *b"moonseed game starts at \0\0\0\0\0\0\0\0";
const STAMP_TEXT_BYTES: usize = 24;

fn stamp() -> [u8; 32] {
    // The compiler must not take it for a constant.
    *std::hint::black_box(&STAMP)
}

fn number_at(bytes: &[u8], place: usize) -> u64 {
    bytes[place..][..8].iter().rev().fold(0, |number, byte| number << 8 | u64::from(*byte))
}

/// Where the files start, if this executable is a game.
fn own_start() -> Option<u64> {
    Some(number_at(&stamp(), STAMP_TEXT_BYTES)).filter(|start| *start > 0)
}

fn read_at(file: &mut File, offset: u64, size: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = vec![0; size as usize];
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut bytes).map(|()| bytes)
}

fn footer_of(file: &mut File) -> Option<Vec<u8>> {
    let start = file.metadata().ok()?.len().checked_sub(FOOTER_BYTES)?;
    read_at(file, start, FOOTER_BYTES).ok().filter(|footer| footer.ends_with(MAGIC))
}

pub fn is_pack(path: &Path) -> bool {
    File::open(path).is_ok_and(|mut file| footer_of(&mut file).is_some())
}

#[derive(Debug)]
struct Entry {
    offset: u64,
    size: u64,
    checksum: u64,
}

#[derive(Debug)]
pub struct Pack {
    /// Of the folder in which the game keeps its player's files.
    pub name: String,
    entries: BTreeMap<String, Entry>,
    file: Mutex<File>,
}

impl Pack {
    /// The one that this executable carries, if any.
    pub fn own() -> Option<Result<Self>> {
        own_start().map(|start| {
            let file = std::env::current_exe().and_then(File::open).context("cannot read the game's own file")?;
            Self::open(file, start).context(DAMAGED)
        })
    }

    /// `start` is where the files begin.
    pub fn open(mut file: File, start: u64) -> Result<Self> {
        let footer = footer_of(&mut file).context("its end is missing")?;
        let (size, end) = (number_at(&footer, 0), file.metadata()?.len() - FOOTER_BYTES);
        let place = end.checked_sub(size).filter(|place| *place >= start).context("it has the wrong length")?;
        let index = read_at(&mut file, place, size)?;
        ensure!(xxh3_64(&index) == number_at(&footer, 8), "its list of files has changed");
        let index = Document::parse("the index", &index)?;
        let (mut entries, mut offset) = (BTreeMap::new(), start);
        for entry in index.value().get("files").as_list().unwrap_or_default() {
            let text = |key| entry.get(key).as_str().ok_or_else(|| anyhow!("a file has no {key}"));
            let (size, checksum) = (text("size")?.parse::<u64>()?, u64::from_str_radix(text("checksum")?, 16)?);
            entries.insert(text("path")?.to_owned(), Entry { offset, size, checksum });
            offset = offset.saturating_add(size);
        }
        ensure!(offset == place, "it has the wrong length");
        let name = index.value().get("name").as_str().unwrap_or_default().to_owned();
        let pack = Self { name, entries, file: Mutex::new(file) };
        if place - start <= MOST_CHECKED_AT_ONCE {
            pack.entries.keys().try_for_each(|path| pack.read_checked(path).map(drop))?;
        }
        Ok(pack)
    }

    fn read_checked(&self, path: &str) -> Result<Vec<u8>> {
        let entry = self.entries.get(path).with_context(|| format!("{path} is missing"))?;
        let bytes = read_at(&mut self.file.lock().unwrap_or_else(PoisonError::into_inner), entry.offset, entry.size)?;
        ensure!(xxh3_64(&bytes) == entry.checksum, "{path} has changed");
        Ok(bytes)
    }
}

impl Archive for Pack {
    fn size(&self, path: &str) -> Option<u64> {
        self.entries.get(path).map(|entry| entry.size)
    }

    fn read(&self, path: &str) -> moonseed_base::Result<Vec<u8>> {
        self.read_checked(path).map_err(|error| Error::new(format!("{DAMAGED}: {error:#}")))
    }

    fn list(&self, prefix: &str) -> Vec<String> {
        let from_there = self.entries.range(prefix.to_owned()..).map(|(path, _)| path);
        from_there.take_while(|path| path.starts_with(prefix)).cloned().collect()
    }
}

/// Those for a program that anyone may run and its maker may replace, from those of any file.
fn permissions_of_program(mut permissions: Permissions) -> Permissions {
    #[cfg(unix)]
    std::os::unix::fs::PermissionsExt::set_mode(&mut permissions, 0o755);
    #[cfg(not(unix))]
    permissions.set_readonly(false);
    permissions
}

pub struct PackWriter {
    out: BufWriter<File>,
    files: Vec<Value>,
}

impl PackWriter {
    /// Writes this executable, without any game that it has itself.
    pub fn start(out: File) -> Result<Self> {
        let own = std::env::current_exe().context("cannot find this executable")?;
        let mut host = fs::read(&own).with_context(|| format!("cannot read {}", own.display()))?;
        host.truncate(own_start().map_or(usize::MAX, |start| start as usize));
        let (stamp, length) = (stamp(), host.len() as u64);
        let places: Vec<usize> = memchr::memmem::find_iter(&host, &stamp).collect();
        let [place] = places[..] else { bail!("this executable has been compressed or changed, and cannot pack") };
        host[place + STAMP_TEXT_BYTES..][..8].copy_from_slice(&length.to_le_bytes());
        out.set_permissions(permissions_of_program(own.metadata()?.permissions()))?;
        let mut out = BufWriter::new(out);
        out.write_all(&host)?;
        Ok(Self { out, files: Vec::new() })
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) -> std::io::Result<()> {
        let texts = [
            ("path", path.to_owned()),
            ("size", bytes.len().to_string()),
            ("checksum", format!("{:016x}", xxh3_64(bytes))),
        ];
        self.files.push(Value::table(texts.map(|(key, text)| (key, Value::String(text)))));
        self.out.write_all(bytes)
    }

    /// Returns how many files it has.
    pub fn finish(mut self, name: String) -> Result<usize> {
        let count = self.files.len();
        let index =
            [("format", Value::Number(FORMAT)), ("name", Value::String(name)), ("files", Value::List(self.files))];
        let index = Document::new("the index", Value::table(index)).to_text();
        for part in
            [index.as_bytes(), &(index.len() as u64).to_le_bytes(), &xxh3_64(index.as_bytes()).to_le_bytes(), MAGIC]
        {
            self.out.write_all(part)?;
        }
        self.out.into_inner()?.sync_all()?;
        Ok(count)
    }
}
