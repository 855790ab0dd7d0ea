//! Recorded runs: a seed, each tick's input, and hashes of the state that it led to. `docs/testing.md` has the format.

mod reader;
mod writer;

pub use reader::{Difference, Playback};
pub use writer::Recorder;

use xxhash_rust::xxh3::xxh3_64_with_seed;

const MAGIC: &str = "moonseed recording";
const FORMAT: u32 = 1;

/// The kind of the notes that hold what a game has read from outside its project, such as a saved game.
const READ: &str = "read";

/// Something that happened to a run from outside it.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// `reload`, `console`, `watchdog` or `read`.
    pub kind: String,
    pub text: String,
}

impl Note {
    /// `text` is `None` for what was not there.
    pub fn of_reading(name: &str, text: Option<&str>) -> Self {
        Self { kind: READ.into(), text: text.map_or(name.to_owned(), |text| format!("{name}\n{text}")) }
    }
}

/// The state after one tick, in parts, so that a difference can be traced to one of them.
#[derive(Clone, Debug, Default)]
pub struct StateHashes {
    /// Each part's key and hash, in the order of their keys. An entity's key is its serial number.
    parts: Vec<(u64, u64)>,
}

impl StateHashes {
    /// Hashes under one key add up.
    pub fn new(mut parts: Vec<(u64, u64)>) -> Self {
        parts.sort_unstable();
        parts.dedup_by(|later, earlier| {
            let is_same_part = later.0 == earlier.0;
            if is_same_part {
                earlier.1 = earlier.1.wrapping_add(later.1);
            }
            is_same_part
        });
        Self { parts }
    }

    pub fn whole(&self) -> u64 {
        self.parts.iter().fold(0, |seed, (key, hash)| xxh3_64_with_seed(&(key ^ hash).to_le_bytes(), seed))
    }

    /// The whole hash finds a divergence. These need only be long enough to say where it is.
    fn short_parts(&self) -> impl Iterator<Item = (u64, u16)> {
        self.parts.iter().map(|&(key, hash)| (key, (hash ^ hash >> 16 ^ hash >> 32 ^ hash >> 48) as u16))
    }
}
