//! One load: it finds the source and its description, takes the cooked form from the cache or has it made, and joins
//! it to the textures and materials that it names.

mod animation;
mod model;
mod scenery;

use super::{
    Asset, Coherent, Cooker, Key, Outcome, beside,
    description::{self, ClipDescription, Description, ModelDescription, SoundDescription, TextureDescription},
};
use crate::{
    Animation, AssetKind, Material, MaterialDescription, Model, Texture, Usage, database::Whereabouts, kind::has_ending,
};
use moonseed_base::{Error, Reflect, Result, Value, did_you_mean, fail, normalise_path, table_text::Document};
use serde::{Serialize, de::DeserializeOwned};
use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

const MATERIAL_FORMAT: u32 = 1;

pub(super) struct Session<'a> {
    cooker: &'a Cooker,
    warnings: Vec<String>,
    inputs: BTreeSet<String>,
    entries: BTreeSet<Key>,
    version: Key,
    read: BTreeSet<String>,
}

impl<'a> Session<'a> {
    pub fn new(cooker: &'a Cooker) -> Self {
        let (warnings, inputs, entries, version, read) = Default::default();
        Self { cooker, warnings, inputs, entries, version, read }
    }

    pub fn finish(self, result: Result<Asset>) -> Outcome {
        let Self { warnings, inputs, entries, version, read, .. } = self;
        Outcome { result, warnings, inputs, entries, version, read }
    }

    pub fn load(&mut self, path: &str, kind: AssetKind, usage: Usage) -> Result<Asset> {
        let importer = self.cooker.database.importer;
        Ok(match kind {
            AssetKind::Model => {
                let (source, description) = self.describe::<ModelDescription>(path, kind)?;
                Asset::Model(Arc::new(self.model(path, &source, &description)?))
            }
            AssetKind::Clip => {
                let (source, description) = self.describe::<ClipDescription>(path, kind)?;
                let Model { nodes, mut clips, .. } = self.model(path, &source, &description.into())?;
                Asset::Clip(Arc::new(Animation { nodes, clip: clips.pop().unwrap_or_default() }))
            }
            AssetKind::Material if let Some((path, name)) = AssetKind::split_material(path) => {
                let (source, description) = self.describe::<ModelDescription>(path, AssetKind::Model)?;
                let model = self.model(path, &source, &description)?;
                let found = model.materials.iter().find(|material| material.name == name).cloned();
                let hint = || did_you_mean(name, model.material_names());
                Asset::Material(found.ok_or_else(|| Error::new(format!("{path} has no material '{name}'{}", hint())))?)
            }
            AssetKind::Material => Asset::Material(Arc::new(self.material(path, path)?)),
            AssetKind::Texture => Asset::Texture(self.texture(path, usage)?),
            AssetKind::Sound => {
                let (source, description) = self.describe::<SoundDescription>(path, kind)?;
                Asset::Sound(Arc::new(self.simple(&source, &description, |bytes| importer.sound(bytes, &description))?))
            }
            AssetKind::Font => {
                let source = self.locate(path, kind)?;
                Asset::Font(Arc::new(self.simple(&source, &kind, |bytes| importer.font(bytes))?))
            }
            AssetKind::Particles => Asset::Particles(Arc::new(self.particles(path)?)),
            AssetKind::Probes => Asset::Probes(Arc::new(self.probes(path)?)),
            AssetKind::AnimGraph => Asset::AnimGraph(Arc::new(self.graph(path)?)),
            AssetKind::AnimSet => Asset::AnimSet(Arc::new(self.set(path)?)),
            AssetKind::Ragdoll => Asset::Ragdoll(Arc::new(self.ragdoll(path)?)),
        })
    }

    /// Where a file really is.
    fn find(&mut self, path: &str, whereabouts: Whereabouts) -> Result<String> {
        self.inputs.insert(path.to_owned());
        self.warnings.extend(whereabouts.explain(path));
        let Some(found) = whereabouts.path() else {
            self.cooker.database.files.read(path)?;
            fail!("{path}: the file came or went as it was read");
        };
        self.inputs.insert(found.to_owned());
        Ok(found.to_owned())
    }

    fn locate(&mut self, path: &str, wanted: AssetKind) -> Result<String> {
        let path = normalise_path(path)?;
        wanted.admit(&path)?;
        self.find(&path, self.cooker.database.locate(&path))
    }

    /// The source that a path stands for, and how it is to be imported.
    fn describe<T: Description>(&mut self, path: &str, kind: AssetKind) -> Result<(String, T)> {
        let (found, files) = (self.locate(path, kind)?, &self.cooker.database.files);
        if !has_ending(&found, &[".ron"]) {
            // A source that was moved may have left its description behind.
            let sidecars = [format!("{found}.ron"), format!("{path}.ron")];
            self.inputs.extend(sidecars.clone());
            let Some(sidecar) = sidecars.iter().find(|it| files.exists(it)) else { return Ok((found, T::default())) };
            let mut description: T = description::parse(sidecar, &files.read(sidecar)?)?;
            if description.take_source().is_some() {
                fail!("{sidecar}: source: a description that is named after its source has none");
            }
            return Ok((found, description));
        }
        let mut description: T = description::parse(&found, &files.read(&found)?)?;
        let source = match description.take_source() {
            Some(source) if has_ending(&source, &[".ron"]) => Err(Error::new("it must not be another description")),
            Some(source) if source.contains(['/', '\\']) => self.locate(&source, kind),
            Some(name) => beside(&found, &name).and_then(|source| self.locate(&source, kind)),
            None => Err(Error::new("it is missing; name the file that this describes")),
        };
        Ok((source.map_err(|error| error.within("source").context(&found))?, description))
    }

    fn key(&self, content: Key, settings: impl std::fmt::Debug) -> Key {
        content.with((self.cooker.database.importer.version(), settings))
    }

    fn use_entry(&mut self, key: Key) {
        self.version = self.version.with(key);
        self.entries.insert(key);
    }

    /// A file may change at any moment, so what is cooked is stored under the hash of the very bytes that went in.
    fn read_source(&mut self, path: &str) -> Result<(Cow<'static, [u8]>, Key)> {
        self.read.insert(path.to_owned());
        self.cooker.database.read(path)
    }

    /// For a source that names no other file.
    fn simple<T: Serialize + DeserializeOwned + Coherent>(
        &mut self,
        source: &str,
        settings: &impl std::fmt::Debug,
        import: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<T> {
        let key = self.key(self.cooker.database.content(source)?, settings);
        if let Some(cooked) = self.cooker.cache.get(key) {
            self.use_entry(key);
            return Ok(cooked);
        }
        let (bytes, content) = self.read_source(source)?;
        let (key, cooked) = (self.key(content, settings), import(&bytes).map_err(|error| error.context(source))?);
        self.cooker.cache.put(key, &cooked);
        self.use_entry(key);
        Ok(cooked)
    }

    fn texture(&mut self, path: &str, usage: Usage) -> Result<Arc<Texture>> {
        let (source, description) = self.describe::<TextureDescription>(path, AssetKind::Texture)?;
        let (cooker, database) = (self.cooker, &self.cooker.database);
        let content = database.content(&source)?;
        let [key, as_colour] = [usage, Usage::Colour].map(|usage| self.key(content, (&description, usage)));
        self.use_entry(key);
        cooker.share_texture(key, || {
            if let Some(texture) = cooker.cache.get(key) {
                return Ok(texture);
            } else if let Some(shipped) = database.is_shipped(&source).then(|| cooker.cache.get(as_colour)).flatten() {
                return database.importer.repurpose(&shipped, &description, usage);
            }
            let (bytes, read) = self.read_source(&source)?;
            if read != content {
                fail!("{source}: the file changed as it was read");
            }
            let texture =
                database.importer.texture(&bytes, &description, usage).map_err(|error| error.context(&source))?;
            cooker.cache.put(key, &texture);
            Ok(texture)
        })
    }

    /// Reads a file of table text as a record, from which `build` makes the asset. Errors name the line.
    fn described<D: Reflect + std::fmt::Debug, T>(
        &mut self,
        path: &str,
        (kind, format): (AssetKind, u32),
        build: impl FnOnce(&mut Self, D, &Document) -> Result<T>,
    ) -> Result<T> {
        let found = self.locate(path, kind)?;
        let document = Document::read(&self.cooker.database.files, &found)?;
        document.check_format(format)?;
        let mut fields = document.value().clone();
        fields.set_path(&["format"], Value::Nil);
        let built = D::from_value(&fields).and_then(|description| {
            self.version = self.version.with(&description);
            build(self, description, &document)
        });
        built.map_err(|error| document.blame(error))
    }

    fn material(&mut self, path: &str, name: &str) -> Result<Material> {
        self.described(path, (AssetKind::Material, MATERIAL_FORMAT), |session, description: MaterialDescription, _| {
            description.build(name, |path, usage| session.texture(path, usage).map(Some))
        })
    }
}
