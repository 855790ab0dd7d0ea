//! What loads share: the files, the database, the cache and the textures that are in memory.

use super::{Importer, Key, cache::Cache, session::Session};
use crate::{
    Animation, AssetKind, Database, Font, Material, Model, ParticleEffect, Probes, RagdollFile, Sound, Texture, Usage,
    Workers,
    graph::{AnimGraph, AnimNames},
    kind::has_ending,
    lock,
};
use moonseed_base::{Error, Files, Result};
use moonseed_diagnostics::{
    memory::{self, Category},
    profile,
};
use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{Arc, Mutex, Weak},
};

#[derive(Clone)]
pub enum Asset {
    Model(Arc<Model>),
    Clip(Arc<Animation>),
    Material(Arc<Material>),
    Texture(Arc<Texture>),
    Sound(Arc<Sound>),
    Font(Arc<Font>),
    Particles(Arc<ParticleEffect>),
    Probes(Arc<Probes>),
    AnimGraph(Arc<AnimGraph>),
    AnimSet(Arc<AnimNames>),
    Ragdoll(Arc<RagdollFile>),
}

/// What a load came to, and what it touched on the way.
pub struct Outcome<T = Asset> {
    pub result: Result<T>,
    pub warnings: Vec<String>,
    /// The paths whose content, or absence, it depends on.
    pub inputs: BTreeSet<String>,
    /// The cache entries that it is made of.
    pub entries: BTreeSet<Key>,
    /// Equal for two loads that gave the same.
    pub version: Key,
    /// The sources that an importer had to read.
    pub read: BTreeSet<String>,
}

/// What came of cooking one asset.
pub struct Cooked {
    pub path: String,
    /// False if the cache had it.
    pub was_cooked: bool,
    pub outcome: Outcome<()>,
}

/// Whoever holds the lock is cooking or reading that texture, and the others wait for it.
type SharedTexture = Arc<Mutex<Weak<Texture>>>;

pub struct Cooker {
    pub database: Database,
    pub(super) cache: Cache,
    textures: Mutex<HashMap<Key, SharedTexture>>,
}

impl Cooker {
    /// The cache and the database are kept in `folder`, if there is one.
    pub fn new(files: Files, importer: &'static dyn Importer, folder: Option<&Path>) -> Self {
        let files = Arc::new(files);
        Self {
            cache: Cache::new(files.clone(), folder.map(|folder| folder.join("cooked"))),
            database: Database::new(files, importer, folder.map(|folder| folder.join("files.db"))),
            textures: Mutex::default(),
        }
    }

    /// Errors name the file. `usage` matters to a texture alone.
    pub fn load(&self, path: &str, kind: AssetKind, usage: Usage) -> Outcome {
        let _measured = (profile::scope("load an asset"), memory::charge(Category::Assets));
        let mut session = Session::new(self);
        let result = catch_unwind(AssertUnwindSafe(|| session.load(path, kind, usage)));
        session.finish(result.unwrap_or_else(|_| Err(Error::new("the importer failed on it").context(path))))
    }

    /// The one copy of a texture in memory, which `make` supplies if there is none.
    pub(super) fn share_texture(&self, key: Key, make: impl FnOnce() -> Result<Texture>) -> Result<Arc<Texture>> {
        let mut textures = lock(&self.textures);
        if textures.len() == textures.capacity() {
            textures.retain(|_, shared| Arc::strong_count(shared) > 1 || lock(shared).strong_count() > 0);
        }
        let shared = textures.entry(key).or_default().clone();
        drop(textures);
        let mut held = lock(&shared);
        held.upgrade().map_or_else(|| make().map(Arc::new).inspect(|texture| *held = Arc::downgrade(texture)), Ok)
    }

    /// The project's assets. A description that lies beside its source is none.
    pub fn asset_paths(&self) -> Vec<String> {
        self.database.list("assets").into_iter().filter(|path| AssetKind::of(path).is_some()).collect()
    }

    /// Cooks assets on all the workers, holds on to none, and tells `done` of each.
    pub fn cook(&self, paths: &[String], done: impl Fn(&str) + Sync) -> Vec<Cooked> {
        // Images come last, when it is known which of them have been cooked for the materials that use them.
        let is_image = |path: &&String| AssetKind::of(path) == Some(AssetKind::Texture) && !has_ending(path, &[".ron"]);
        let (images, others): (Vec<&String>, Vec<&String>) = paths.iter().partition(is_image);
        let mut outcomes = self.cook_each(others, &done);
        let is_sound = |it: &&Cooked| it.outcome.result.is_ok() && AssetKind::of(&it.path) != Some(AssetKind::Probes);
        let sound = || outcomes.iter().filter(is_sound).map(|cooked| &cooked.outcome);
        let used: BTreeSet<&String> = sound().flat_map(|outcome| &outcome.inputs).collect();
        let read: BTreeSet<&String> = sound().flat_map(|outcome| &outcome.read).collect();
        let (covered, alone): (Vec<&String>, Vec<&String>) = images.into_iter().partition(|path| used.contains(path));
        let covered = covered.into_iter().inspect(|path| done(path)).map(|path| {
            let (warnings, inputs, entries, version, none) = Default::default();
            let outcome = Outcome { result: Ok(()), warnings, inputs, entries, version, read: none };
            Cooked { path: path.clone(), was_cooked: read.contains(path), outcome }
        });
        outcomes.extend(covered.chain(self.cook_each(alone, &done)).collect::<Vec<_>>());
        outcomes.sort_by(|a, b| a.path.cmp(&b.path));
        self.database.save();
        outcomes
    }

    pub(super) fn cook_each(&self, mut paths: Vec<&String>, done: &(impl Fn(&str) + Sync)) -> Vec<Cooked> {
        paths.sort_by_cached_key(|path| Reverse(self.database.size(path)));
        Workers::map(&paths, |path| {
            let kind = AssetKind::of(path).unwrap_or_default();
            let Outcome { result, warnings, inputs, entries, version, read } = self.load(path, kind, Usage::Colour);
            done(path);
            // An image beside a model counts for itself.
            let was_cooked =
                read.iter().any(|it| kind == AssetKind::Texture || AssetKind::of(it) != Some(AssetKind::Texture));
            let outcome = Outcome { result: result.map(drop), warnings, inputs, entries, version, read };
            Cooked { path: path.to_string(), was_cooked, outcome }
        })
    }

    /// Takes out of the cache what a cook of the whole project had no need of.
    pub fn tidy(&self, outcomes: &[Cooked]) {
        self.cache.remove_unused(&outcomes.iter().flat_map(|cooked| &cooked.outcome.entries).copied().collect());
    }
}
