//! The files of one mod, and the limits that they must keep to.

use crate::zips;
use moonseed_base::{Error, Layer, Result, fail};
use std::{collections::BTreeMap, fs, path::Path, sync::Arc, time::UNIX_EPOCH};

/// Those of a mod that a game sees.
pub const FOLDERS: [&str; 6] = ["assets", "data", "prefabs", "scripts", "shaders", "tests"];
const MAX_FILES: usize = 20_000;
const MAX_BYTES: u64 = 1 << 30;
/// Nothing can interrupt the compiler, or the parser of a patch.
const MAX_TEXT_BYTES: u64 = 4 << 20;
/// Luau cuts the start off a longer name than these two make, and the start says whose script it is.
const MAX_NAME_BYTES: usize = 60;
const MAX_PATH_BYTES: usize = 180;

pub fn check_name(name: &str) -> Result<()> {
    let is_unfit = |letter: char| letter.is_control() || "/\\:*?\"<>|".contains(letter);
    if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains(is_unfit) || name.contains("..") {
        fail!("a mod's name has from 1 to {MAX_NAME_BYTES} bytes, and neither '..' nor any of / \\ : * ? \" < > |");
    } else if name == "game" || name.starts_with('.') {
        fail!("a mod's name is not 'game', and does not start with a dot");
    }
    Ok(())
}

/// A stamp for each path.
#[derive(Default)]
pub(crate) struct Listing {
    pub stamps: BTreeMap<String, u128>,
    bytes: u64,
}

impl Listing {
    pub fn add(&mut self, path: String, size: u64, version: u64) -> Result<()> {
        self.bytes = self.bytes.saturating_add(size);
        if self.bytes > MAX_BYTES || self.stamps.len() >= MAX_FILES {
            fail!("it is over the limit of 1 GiB unpacked, or of {MAX_FILES} files");
        } else if path.len() > MAX_PATH_BYTES {
            fail!("{path}: the path is over the limit of {MAX_PATH_BYTES} bytes");
        } else if size > MAX_TEXT_BYTES && [".lua", ".patch"].iter().any(|ending| path.ends_with(ending)) {
            fail!("{path}: the file is over the limit of {} MiB for a script or a patch", MAX_TEXT_BYTES >> 20);
        }
        self.stamps.insert(path, u128::from(version) << 64 | u128::from(size));
        Ok(())
    }

    /// With no hidden files, and none of the backups that code editors leave.
    pub fn of_folder(root: &Path) -> Result<Self> {
        let (mut listing, mut waiting) = (Self::default(), vec![String::new()]);
        while let Some(prefix) = waiting.pop() {
            // A file may go at any moment, as when it is being saved.
            for entry in fs::read_dir(root.join(&prefix)).into_iter().flatten().flatten() {
                let name = entry.file_name().into_string().ok().filter(|it| !it.starts_with('.') && !it.ends_with('~'));
                let Some((name, metadata)) = name.zip(entry.metadata().ok()) else { continue };
                let path = format!("{prefix}{name}");
                if metadata.is_dir() {
                    waiting.push(path + "/");
                } else if metadata.is_file() {
                    let written = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
                    listing.add(path, metadata.len(), written.unwrap_or_default().as_nanos() as u64)?;
                } else {
                    fail!("{path} is a link or a device, which a mod may not have");
                }
            }
        }
        Ok(listing)
    }
}

pub(crate) struct Contents {
    /// A zip that holds just a folder goes by the name of that.
    pub inner_name: Option<String>,
    pub layer: Arc<Layer>,
    pub stamps: BTreeMap<String, u128>,
}

impl Contents {
    pub fn open(place: &Path) -> Result<Self> {
        let metadata = place.symlink_metadata().map_err(Error::new)?;
        let (inner_name, layer, listing) = match metadata.is_dir() {
            true => (None, Layer::folder(place), Listing::of_folder(place)?),
            false if metadata.is_file() => zips::open(place)?,
            false => fail!("it is a link, which a mod may not be; --mods names another folder of mods"),
        };
        let mut stamps = listing.stamps;
        stamps.retain(|path, _| path.split_once('/').is_some_and(|(folder, _)| FOLDERS.contains(&folder)));
        Ok(Self { inner_name, layer: Arc::new(layer), stamps })
    }
}
