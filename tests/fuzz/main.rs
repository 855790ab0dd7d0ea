//! The fuzzers that `./dev fuzz` runs. `FUZZ_READER` chooses one, and its first inputs are written to `FUZZ_CORPUS`.
//! A panic, a hang or a fault of the engine's own scripts is a finding.
#![no_main]

mod cooked;
mod games;
mod packs;
mod tables;
mod trees;

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

struct Reader {
    name: &'static str,
    first_inputs: fn() -> Vec<Vec<u8>>,
    read: fn(&[u8]),
    /// Its inputs are table text, and are mostly changed value by value, so that they get past the parser.
    takes_trees: bool,
}

const READERS: [Reader; 6] = [
    Reader { name: "table-text", first_inputs: tables::texts, read: tables::read_text, takes_trees: false },
    Reader { name: "patches", first_inputs: tables::patches, read: tables::read_patch, takes_trees: true },
    Reader { name: "saves", first_inputs: games::saves, read: games::load_save, takes_trees: true },
    Reader { name: "recordings", first_inputs: games::recordings, read: games::play_recording, takes_trees: false },
    Reader { name: "cooked", first_inputs: cooked::entries, read: cooked::use_entry, takes_trees: false },
    Reader { name: "packs", first_inputs: packs::packs, read: packs::open, takes_trees: false },
];

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = env::var("FUZZ_READER").unwrap_or_default();
    let names = READERS.map(|reader| reader.name);
    READERS.iter().find(|reader| reader.name == name).unwrap_or_else(|| panic!("FUZZ_READER must be one of {names:?}"))
});

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn write_first_inputs() {
    let Some(folder) = env::var_os("FUZZ_CORPUS").map(PathBuf::from) else { return };
    fs::create_dir_all(&folder).unwrap();
    for (number, input) in (READER.first_inputs)().into_iter().enumerate() {
        fs::write(folder.join(format!("first-{number}")), input).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: write_first_inputs(), |bytes: &[u8]| (READER.read)(bytes));

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let changed =
        (READER.takes_trees && !seed.is_multiple_of(8)).then(|| trees::change(&bytes[..size], seed)).flatten();
    match changed.filter(|text| text.len() <= most) {
        Some(text) => {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(bytes, size, most),
    }
});
