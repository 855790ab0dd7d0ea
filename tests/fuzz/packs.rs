//! The files at the end of a packed game.

use moonseed_base::{Archive, Files, Layer};
use moonseed_pack::Pack;
use std::{io::Write, sync::Arc};
use xxhash_rust::xxh3::xxh3_64;

/// An input that has this is the files and then their index, and is given a right footer. Any other is taken as it is.
const DIVIDER: &[u8] = b"\0index\0";

fn with_footer(files: &[u8], index: &[u8]) -> Vec<u8> {
    [files, index, &(index.len() as u64).to_le_bytes(), &xxh3_64(index).to_le_bytes(), b"MOONPACK"].concat()
}

pub fn packs() -> Vec<Vec<u8>> {
    let files = [("scripts/main.lua", "return {}"), ("assets/a.txt", ""), ("assets/b/c.txt", "c")];
    let entry = |(path, text): (&str, &str)| {
        format!("{{ path = '{path}', size = '{}', checksum = '{:016x}' }}", text.len(), xxh3_64(text.as_bytes()))
    };
    let index = format!("{{ format = 1, name = 'game', files = {{ {} }} }}", files.map(entry).join(", "));
    let (index, contents) = (index.as_bytes(), files.map(|(_, text)| text).concat().into_bytes());
    assert!(read(&with_footer(&contents, index)).is_some(), "the format is no longer what this fuzzer takes it for");
    vec![[&contents, DIVIDER, index].concat(), with_footer(&contents, index)]
}

fn read(bytes: &[u8]) -> Option<Pack> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    Pack::open(file, 0).ok()
}

/// Whatever opens has been checked whole, so each of its files reads.
pub fn open(bytes: &[u8]) {
    let divided =
        memchr::memmem::find(bytes, DIVIDER).map(|at| with_footer(&bytes[..at], &bytes[at + DIVIDER.len()..]));
    let Some(pack) = read(divided.as_deref().unwrap_or(bytes)) else { return };
    for path in pack.list("") {
        assert_eq!(pack.read(&path).ok().map(|bytes| bytes.len() as u64), pack.size(&path));
    }
    let files = Files::new(vec![Layer::Archive(Arc::new(pack))]);
    files.list("").iter().for_each(|path| drop(files.read(path)));
}
