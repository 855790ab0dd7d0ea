//! A project's files, read through layers: a later layer hides an earlier one's file of the same path.

mod modded;
mod paths;

pub use paths::{include_path, normalise_path};

use crate::{Error, Result, Value, did_you_mean, fail, overlay::Overlay};
use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fs,
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, PoisonError, RwLock, RwLockReadGuard},
};

/// Ends the walk of a folder that links to itself.
const MAX_FOLDER_DEPTH: usize = 24;

/// Paths and contents compiled into the executable.
pub type EmbeddedFiles = &'static [(&'static str, &'static [u8])];

/// Many files in one, by their normalised paths.
pub trait Archive: std::fmt::Debug + Send + Sync {
    fn size(&self, path: &str) -> Option<u64>;
    fn read(&self, path: &str) -> Result<Vec<u8>>;
    /// The paths that start with a text.
    fn list(&self, prefix: &str) -> Vec<String>;
}

#[derive(Clone, Debug)]
pub enum Layer {
    Embedded(EmbeddedFiles),
    Archive(Arc<dyn Archive>),
    /// A folder on disk whose files appear below `mount`, which is empty or ends with a slash.
    Folder {
        root: PathBuf,
        mount: &'static str,
    },
}

impl Layer {
    pub fn folder(root: impl Into<PathBuf>) -> Self {
        Self::Folder { root: root.into(), mount: "" }
    }

    /// For a normalised path.
    pub fn read(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        self.find(path).ok_or_else(|| Error::new(format!("{path}: no such file")))?.read(path)
    }

    fn find(&self, path: &str) -> Option<Found> {
        match self {
            Self::Embedded(files) => files.iter().find(|(name, _)| *name == path).map(|(_, bytes)| Found::Bytes(bytes)),
            Self::Archive(archive) => {
                archive.size(path).map(|size| Found::Archived { archive: archive.clone(), path: path.to_owned(), size })
            }
            Self::Folder { root, mount } => {
                let file = root.join(path.strip_prefix(mount)?);
                let metadata = fs::metadata(&file).ok().filter(fs::Metadata::is_file)?;
                Some(Found::OnDisk { file, size: metadata.len() })
            }
        }
    }

    /// The path as this layer spells it, if it has that file in any letter case.
    fn spelling(&self, path: &str) -> Option<String> {
        let Self::Folder { root, mount } = self else { return self.find(path).map(|_| path.to_owned()) };
        let inner = path.strip_prefix(mount)?;
        // Where the other case finds nothing, case matters, and the folders need not be listed.
        let swap = |it: char| if it.is_ascii_lowercase() { it.to_ascii_uppercase() } else { it.to_ascii_lowercase() };
        let swapped: String = inner.chars().map(swap).collect();
        if root.join(inner).is_file() && !root.join(swapped).exists() {
            return Some(path.to_owned());
        }
        listed_spelling(root, inner).map(|inner| format!("{mount}{inner}"))
    }
}

fn listed_spelling(folder: &Path, path: &str) -> Option<String> {
    let (step, rest) = path.split_once('/').map_or((path, None), |(step, rest)| (step, Some(rest)));
    let names = fs::read_dir(folder).ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let lower = step.to_lowercase();
    let mut names: Vec<String> = names.filter(|name| name.to_lowercase() == lower).collect();
    names.sort_by(|a, b| (a != step, a).cmp(&(b != step, b)));
    names.into_iter().find_map(|name| match rest {
        Some(rest) => listed_spelling(&folder.join(&name), rest).map(|rest| format!("{name}/{rest}")),
        None => folder.join(&name).is_file().then_some(name),
    })
}

enum Found {
    Bytes(&'static [u8]),
    Draft(Arc<[u8]>),
    Archived { archive: Arc<dyn Archive>, path: String, size: u64 },
    OnDisk { file: PathBuf, size: u64 },
}

impl Found {
    fn read(self, name: &str) -> Result<Cow<'static, [u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Draft(bytes) => Ok(Cow::Owned(bytes.to_vec())),
            Self::Archived { archive, path, .. } => archive.read(&path).map(Cow::Owned),
            Self::OnDisk { size, .. } if size > Files::MAX_BYTES => {
                fail!("{name}: the file is over the limit of 1 GiB")
            }
            Self::OnDisk { file, .. } => {
                fs::read(file).map(Cow::Owned).map_err(|error| Error::new(error).context(name))
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Files {
    layers: Vec<Layer>,
    /// What an editor has yet to save, over all layers. Copies share them.
    drafts: Arc<RwLock<BTreeMap<String, Arc<[u8]>>>>,
    /// The mods, between the layers and the drafts. Copies share them.
    overlay: Arc<RwLock<Arc<Overlay>>>,
}

impl Files {
    /// Of a file that is read whole.
    pub const MAX_BYTES: u64 = 1 << 30;

    pub fn new(layers: Vec<Layer>) -> Self {
        Self { layers, drafts: Arc::default(), overlay: Arc::default() }
    }

    fn drafts(&self) -> RwLockReadGuard<'_, BTreeMap<String, Arc<[u8]>>> {
        self.drafts.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// For a normalised path. Returns whether that changes anything.
    pub fn set_draft(&self, path: &str, bytes: Option<Vec<u8>>) -> bool {
        let mut drafts = self.drafts.write().unwrap_or_else(PoisonError::into_inner);
        let is_changed = drafts.get(path).map(|old| &**old) != bytes.as_deref();
        match bytes {
            Some(bytes) => drafts.insert(path.to_owned(), bytes.into()),
            None => drafts.remove(path),
        };
        is_changed
    }

    pub fn is_draft(&self, path: &str) -> bool {
        self.drafts().contains_key(path)
    }

    pub fn has_drafts(&self) -> bool {
        !self.drafts().is_empty()
    }

    fn find(&self, path: &str) -> Result<Option<Found>> {
        let path = normalise_path(path)?;
        let draft = self.drafts().get(&path).cloned().map(Found::Draft);
        Ok(draft.or_else(|| self.find_saved(&path)))
    }

    pub fn exists(&self, path: &str) -> bool {
        matches!(self.find(path), Ok(Some(_)))
    }

    pub fn size(&self, path: &str) -> Option<u64> {
        Some(match self.find(path).ok()?? {
            Found::Bytes(bytes) => bytes.len() as u64,
            Found::Draft(bytes) => bytes.len() as u64,
            Found::OnDisk { size, .. } | Found::Archived { size, .. } => size,
        })
    }

    /// The path in the letter case of the file that it names. Systems differ in whether the two may differ.
    pub fn spelling(&self, path: &str) -> Option<String> {
        let path = normalise_path(path).ok()?;
        let spellings: Vec<String> = self.layers.iter().rev().filter_map(|layer| layer.spelling(&path)).collect();
        if spellings.contains(&path) || self.is_draft(&path) || self.overlay().files.contains_key(&path) {
            Some(path)
        } else {
            spellings.into_iter().next()
        }
    }

    /// `None` for a file that is missing, or is not on disk by itself.
    pub fn metadata(&self, path: &str) -> Option<fs::Metadata> {
        match self.find(path).ok()?.filter(|_| !self.is_patched(path))? {
            Found::Bytes(_) | Found::Draft(_) | Found::Archived { .. } => None,
            Found::OnDisk { file, .. } => fs::metadata(file).ok(),
        }
    }

    /// For a file of any size.
    pub fn open(&self, path: &str) -> Option<Box<dyn Read>> {
        Some(match self.find(path).ok()?? {
            _ if self.is_patched(path) => Box::new(std::io::Cursor::new(self.read(path).ok()?)),
            Found::Bytes(bytes) => Box::new(bytes),
            Found::Draft(bytes) => Box::new(std::io::Cursor::new(bytes)),
            Found::Archived { archive, path, .. } => Box::new(std::io::Cursor::new(archive.read(&path).ok()?)),
            Found::OnDisk { file, .. } => Box::new(fs::File::open(file).ok()?),
        })
    }

    /// Whether a file is in the topmost folder, and not just the engine's own.
    pub fn is_in_folder(&self, path: &str) -> bool {
        self.writable_place(path).is_ok_and(|file| file.is_file())
    }

    /// Where on disk a file is to be written for it to be read from there: in the mod that is being edited, or else in
    /// the topmost folder.
    pub fn writable_place(&self, path: &str) -> Result<PathBuf> {
        match self.layers.last() {
            _ if let Some(edited) = &self.overlay().edited => {
                let path = normalise_path(path)?;
                Ok(edited.folder.join(path.strip_prefix(&format!("mods/{}/", edited.name)).unwrap_or(&path)))
            }
            Some(Layer::Folder { root, mount: "" }) => Ok(root.join(normalise_path(path)?)),
            _ => fail!("{path}: this game's files are not in a folder, so none can be written"),
        }
    }

    pub fn read(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        match self.find(path)? {
            Some(found) if self.is_patched(path) => self.with_patches(path, &found.read(path)?).map(Cow::Owned),
            Some(found) => found.read(path),
            None if let Some(spelt) = self.spelling(path) => {
                fail!("{path}: no such file; did you mean '{spelt}'? The letter case differs")
            }
            None => {
                let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
                let neighbours = if folder.is_empty() { Vec::new() } else { self.list(folder) };
                let names = neighbours.iter().filter_map(|other| other.strip_prefix(folder)?.strip_prefix('/'));
                fail!("{path}: no such file{}", did_you_mean(name, names))
            }
        }
    }

    /// An error for each text inside a value that is the path of a model, a prefab or a data file that is not
    /// there, and that `is_coming` does not excuse.
    pub fn missing_among(&self, value: &Value, is_coming: &dyn Fn(&str) -> bool) -> Vec<Error> {
        let is_path = |text: &str| [".glb", ".gltf", ".prefab", ".data"].iter().any(|end| text.ends_with(end));
        if let Some(path) = value.as_str().filter(|text| is_path(text) && !is_coming(text) && !self.exists(text)) {
            return self.read(path).err().into_iter().collect();
        }
        let items = value.as_list().unwrap_or_default().iter().zip(1..).map(|(item, n)| (format!("[{n}]"), item));
        let fields = value.as_table().into_iter().flatten().map(|(key, field)| (key.clone(), field));
        // A name may be anything.
        let inner = items.chain(fields.filter(|(key, _)| key != "name"));
        inner
            .flat_map(|(step, it)| self.missing_among(it, is_coming).into_iter().map(move |error| error.within(&step)))
            .collect()
    }

    /// The paths of all files below `folder`, in byte order. Hidden files and folders are left out.
    pub fn list(&self, folder: &str) -> Vec<String> {
        self.list_in(&self.layers, folder)
    }

    /// All but the engine's, which is the bottom one of several.
    fn own_layers(&self) -> &[Layer] {
        &self.layers[usize::from(matches!(self.layers[..], [Layer::Embedded(_), _, ..]))..]
    }

    /// Whether a normalised path is that of a file that is not just the engine's.
    pub fn is_own(&self, path: &str) -> bool {
        let is_in_layer = || self.own_layers().iter().any(|layer| layer.find(path).is_some());
        self.is_draft(path) || self.overlay().files.contains_key(path) || is_in_layer()
    }

    /// Like [`Files::list`], without the engine's files.
    pub fn list_own(&self, folder: &str) -> Vec<String> {
        self.list_in(self.own_layers(), folder)
    }

    fn list_in(&self, layers: &[Layer], folder: &str) -> Vec<String> {
        let Ok(folder) = normalise_path(folder) else { return Vec::new() };
        let prefix = if folder.is_empty() { folder } else { folder + "/" };
        let mut paths: BTreeSet<String> = self.drafts().keys().filter(|it| it.starts_with(&prefix)).cloned().collect();
        let overlay = self.overlay();
        let of_mods = overlay.files.range(prefix.clone()..).map(|(path, _)| path);
        paths.extend(of_mods.take_while(|path| path.starts_with(&prefix)).cloned());
        for layer in layers.iter().filter(|_| !self.is_left_to_mods(&prefix)) {
            match layer {
                Layer::Embedded(files) => {
                    paths.extend(
                        files.iter().filter(|(path, _)| path.starts_with(&prefix)).map(|(path, _)| path.to_string()),
                    );
                }
                Layer::Archive(archive) => paths.extend(archive.list(&prefix)),
                Layer::Folder { root, mount } => match prefix.strip_prefix(mount) {
                    Some(inner) => walk(root.join(inner), &prefix, 0, &mut paths),
                    None if mount.starts_with(&prefix) => walk(root.clone(), mount, 0, &mut paths),
                    None => {}
                },
            }
        }
        paths.into_iter().collect()
    }
}

fn walk(folder: PathBuf, prefix: &str, depth: usize, paths: &mut BTreeSet<String>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else { continue };
        if !entry.path().is_dir() {
            paths.insert(format!("{prefix}{name}"));
        } else if depth < MAX_FOLDER_DEPTH {
            walk(entry.path(), &format!("{prefix}{name}/"), depth + 1, paths);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_layer_wins() {
        let engine = Layer::Embedded(&[("scripts/a.lua", b"engine"), ("scripts/b.lua", b"engine")]);
        let files = Files::new(vec![engine, Layer::Embedded(&[("scripts/b.lua", b"game")])]);
        assert_eq!(&*files.read("scripts/a.lua").unwrap(), b"engine");
        assert_eq!(&*files.read("scripts\\x\\..\\b.lua").unwrap(), b"game");
        assert_eq!(files.list("scripts"), ["scripts/a.lua", "scripts/b.lua"]);
    }
}
