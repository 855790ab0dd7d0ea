//! What a game keeps for its player, outside the project: saved games and settings. All that it reads from there goes
//! into a recording, so that a replay reads the same on any machine, and writes nothing.

use crate::{Host, host::Phase};
use moonseed_base::{Error, Result, fail, table_text::Document, text, write_atomically};
use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

#[derive(Default)]
pub struct UserFiles {
    /// What has been read for drawing since the last of so many changes.
    glimpses: BTreeMap<String, Option<String>>,
    changes: u64,
    place: Place,
    /// What the command line has said of how the game starts: `--level`, and for `--load` the saved game's text.
    pub start_options: BTreeMap<&'static str, String>,
    pub(crate) settings: Option<Document>,
}

#[derive(Default)]
enum Place {
    /// The folder goes by the game's name, which `scripts/conf.lua` has yet to give.
    #[default]
    Unknown,
    Folder(PathBuf),
    /// Each file's text, and its turn in the order of writing.
    Memory(BTreeMap<String, (String, u64)>),
}

/// A name of the user's as a file's name, which every system takes and which leads nowhere else.
pub fn to_file_name(name: &str) -> String {
    let spell = |(at, letter): (usize, char)| {
        let is_at_an_end = at == 0 || at + 1 == name.len();
        let is_unfit =
            letter.is_ascii_control() || "/\\:*?\"<>|%".contains(letter) || is_at_an_end && ". ".contains(letter);
        if is_unfit { format!("%{:02X}", letter as u8) } else { letter.to_string() }
    };
    name.char_indices().map(spell).collect()
}

impl UserFiles {
    pub fn keep_in(&mut self, folder: Option<PathBuf>) {
        (self.place, self.settings) = (folder.map_or(Place::Memory(BTreeMap::new()), Place::Folder), None);
        self.glimpses.clear();
    }

    /// A folder in memory that has just a copy of one of these files.
    pub(crate) fn copy_of(&self, name: &str) -> Self {
        let copy = self.read(name).ok().flatten().map(|text| (name.to_owned(), (text, 0)));
        Self { place: Place::Memory(copy.into_iter().collect()), ..Self::default() }
    }

    fn note_change(&mut self) {
        self.changes += 1;
        self.glimpses.clear();
    }

    fn read(&self, name: &str) -> Result<Option<String>> {
        match &self.place {
            Place::Unknown => fail!("the player's files cannot be read before scripts/conf.lua has named the game"),
            Place::Memory(files) => Ok(files.get(name).map(|(text, _)| text.clone())),
            Place::Folder(folder) => read_text(&folder.join(name)),
        }
    }

    /// The files in a folder, newest first, each with the seconds from 1970 to its writing.
    fn list(&self, folder: &str) -> Vec<(String, f64)> {
        let mut files: Vec<(String, u128)> = match &self.place {
            Place::Unknown => Vec::new(),
            Place::Memory(files) => {
                let inside = |(name, (_, turn)): (&String, &(String, u64))| {
                    Some((name.strip_prefix(folder)?.strip_prefix('/')?.to_owned(), u128::from(*turn)))
                };
                files.iter().filter_map(inside).collect()
            }
            Place::Folder(root) => {
                let dated = |entry: fs::DirEntry| {
                    let age = entry.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
                    Some((entry.file_name().into_string().ok()?, age.as_nanos()))
                };
                fs::read_dir(root.join(folder)).into_iter().flatten().flatten().filter_map(dated).collect()
            }
        };
        files.sort_by_key(|(name, time)| (Reverse(*time), name.clone()));
        files.into_iter().map(|(name, time)| (name, (time / 1_000_000_000) as f64)).collect()
    }
}

/// `None` if there is no such file.
pub fn read_text(file: &Path) -> Result<Option<String>> {
    Document::check_size(&file.display().to_string(), file.metadata().map_or(0, |metadata| metadata.len()))?;
    match fs::read(file) {
        Ok(bytes) => Ok(Some(text::decode(&bytes))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => fail!("cannot read {}: {error}", file.display()),
    }
}

impl Host {
    /// Gives what `read` does, or in a replay what it gave then.
    pub(crate) fn read_outside(
        &mut self,
        name: &str,
        read: impl FnOnce(&UserFiles) -> Result<Option<String>>,
    ) -> Result<Option<String>> {
        let text = match &mut self.tape.playback {
            Some(playback) => playback.take_reading(name),
            None => read(&self.user_files)?,
        };
        self.tape.note_reading(name, text.as_deref());
        Ok(text)
    }

    /// A menu asks in every tick and frame, and a replay may have no frames. So what is read for drawing is kept until
    /// the game next writes, and recorded once under a name that says when.
    fn read_or_glimpse(
        &mut self,
        name: &str,
        read: impl FnOnce(&UserFiles) -> Result<Option<String>>,
    ) -> Result<Option<String>> {
        if self.phase != Phase::Drawing || name == crate::api::settings::FILE {
            return self.read_outside(name, read);
        }
        if let Some(text) = self.user_files.glimpses.get(name) {
            return Ok(text.clone());
        }
        let text = self.read_outside(&format!("{name} after {} changes", self.user_files.changes), read)?;
        self.user_files.glimpses.insert(name.to_owned(), text.clone());
        Ok(text)
    }

    pub(crate) fn read_user_file(&mut self, name: &str) -> Result<Option<String>> {
        self.read_or_glimpse(name, |files| files.read(name))
    }

    /// See [`UserFiles::list`].
    pub(crate) fn list_user_files(&mut self, folder: &str) -> Result<Vec<(String, f64)>> {
        let lines =
            |files: &UserFiles| files.list(folder).iter().map(|(name, time)| format!("{time} {name}\n")).collect();
        let text = self.read_or_glimpse(folder, |files| Ok(Some(lines(files))))?.unwrap_or_default();
        let entry =
            |line: &str| line.split_once(' ').and_then(|(time, name)| Some((name.to_owned(), time.parse().ok()?)));
        Ok(text.lines().filter_map(entry).collect())
    }

    /// `None` where nothing is written to the disk.
    pub(crate) fn user_folder(&self) -> Option<PathBuf> {
        match &self.user_files.place {
            Place::Folder(folder) if self.tape.playback.is_none() => Some(folder.clone()),
            _ => None,
        }
    }

    pub(crate) fn write_user_file(&mut self, name: &str, text: &str) -> Result<()> {
        self.user_files.note_change();
        match &mut self.user_files.place {
            _ if self.tape.playback.is_some() => {}
            Place::Unknown => fail!("the player's files cannot be written before scripts/conf.lua has named the game"),
            Place::Folder(folder) => write_atomically(&folder.join(name), text.as_bytes())?,
            Place::Memory(files) => {
                let turn = files.values().map(|(_, turn)| turn + 1).max().unwrap_or(0);
                files.insert(name.to_owned(), (text.to_owned(), turn));
            }
        }
        Ok(())
    }

    pub(crate) fn delete_user_file(&mut self, name: &str) -> Result<()> {
        self.user_files.note_change();
        match &mut self.user_files.place {
            _ if self.tape.playback.is_some() => Ok(()),
            Place::Folder(folder) if folder.join(name).exists() => {
                fs::remove_file(folder.join(name)).map_err(|error| Error::new(format!("cannot delete {name}: {error}")))
            }
            Place::Memory(files) => {
                files.remove(name);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
