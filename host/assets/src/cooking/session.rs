//! One load: it finds the source and its description, takes the cooked form from the cache or has it made, and joins
//! it to the textures and materials that it names.

use super::{
    Asset, Cooker, Key, Outcome, Surroundings, beside,
    description::{self, ClipDescription, Description, ModelDescription, SoundDescription, TextureDescription},
};
use crate::{
    Animation, AssetKind, Image, Material, MaterialDescription, Model, Texture, Usage, database::Whereabouts,
    kind::has_ending,
};
use moonseed_base::{Error, Reflect, Result, Value, did_you_mean, fail, normalise_path, table_text::Document};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

const MATERIAL_FORMAT: u32 = 1;

/// A model's key starts from its source alone. For one with buffers in other files, that leads to the list of those.
#[derive(Serialize, Deserialize)]
enum ModelEntry {
    Needs(Vec<String>),
    Cooked { model: Box<Model>, warnings: Vec<String> },
}

pub(super) struct Session<'a> {
    cooker: &'a Cooker,
    warnings: Vec<String>,
    inputs: BTreeSet<String>,
    entries: BTreeSet<Key>,
    version: Key,
    was_cooked: bool,
}

impl<'a> Session<'a> {
    pub fn new(cooker: &'a Cooker) -> Self {
        let (warnings, inputs, entries, version) = Default::default();
        Self { cooker, warnings, inputs, entries, version, was_cooked: false }
    }

    pub fn finish(self, result: Result<Asset>) -> Outcome {
        let Self { warnings, inputs, entries, version, was_cooked, .. } = self;
        Outcome { result, warnings, inputs, entries, version, was_cooked }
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

    /// A file with a name of no known kind is tried as what is wanted.
    fn locate(&mut self, path: &str, wanted: AssetKind) -> Result<String> {
        let path = normalise_path(path)?;
        let is_source_of_clip = |kind| (kind, wanted) == (AssetKind::Model, AssetKind::Clip);
        if let Some(kind) = AssetKind::of(&path).filter(|&kind| kind != wanted && !is_source_of_clip(kind)) {
            fail!("{path}: this is a {}, and a {} is wanted", kind.name(), wanted.name());
        }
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
        self.was_cooked = true;
        self.cooker.database.read(path)
    }

    /// For a source that names no other file.
    fn simple<T: Serialize + DeserializeOwned>(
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

    fn material(&mut self, path: &str, name: &str) -> Result<Material> {
        let found = self.locate(path, AssetKind::Material)?;
        let document = Document::read(&self.cooker.database.files, &found)?;
        document.check_format(MATERIAL_FORMAT)?;
        let mut fields = document.value().clone();
        fields.set_path(&["format"], Value::Nil);
        let built = MaterialDescription::from_value(&fields).and_then(|description| {
            self.version = self.version.with(&description);
            description.build(name, |path, usage| self.texture(path, usage).map(Some))
        });
        built.map_err(|error| document.blame(error))
    }

    fn model(&mut self, path: &str, source: &str, description: &ModelDescription) -> Result<Model> {
        let name = if has_ending(path, &[".ron"]) { format!("{path}: {source}") } else { source.to_owned() };
        let key = self.key(self.cooker.database.content(source)?, description);
        let cached = self.cached_model(source, key).map_err(|error| error.context(&name))?;
        let (mut model, warnings) = cached.map_or_else(|| self.cook_model(&name, source, description), Ok)?;
        self.warnings.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
        self.join(&mut model, source, description).map(|()| model).map_err(|error| error.context(&name))
    }

    fn find_uri(&mut self, source: &str, uri: &str) -> Result<String> {
        let (path, whereabouts) = self.cooker.database.locate_uri(source, uri)?;
        self.find(&path, whereabouts)
    }

    fn cached_model(&mut self, source: &str, first_key: Key) -> Result<Option<(Model, Vec<String>)>> {
        let (cooker, mut key) = (self.cooker, first_key);
        let mut entry = cooker.cache.get(key);
        if let Some(ModelEntry::Needs(uris)) = &entry {
            for uri in uris {
                key = key.with(cooker.database.content(&self.find_uri(source, uri)?)?);
            }
            entry = cooker.cache.get(key);
        }
        let Some(ModelEntry::Cooked { mut model, warnings }) = entry else { return Ok(None) };
        if self.load_embedded(&mut model).is_err() {
            return Ok(None);
        }
        [first_key, key].into_iter().for_each(|key| self.use_entry(key));
        Ok(Some((*model, warnings)))
    }

    fn load_embedded(&mut self, model: &mut Model) -> Result<()> {
        for map in model.materials.iter_mut().flat_map(|it| Arc::make_mut(it).maps.iter_mut().flatten()) {
            let Image::Cooked(key) = map.image else { continue };
            let read = || self.cooker.cache.get(key).ok_or_else(|| Error::new("an image is not in the cache"));
            map.image = Image::Loaded(self.cooker.share_texture(key, read)?);
            self.entries.insert(key);
        }
        Ok(())
    }

    fn cook_model(&mut self, name: &str, source: &str, description: &ModelDescription) -> Result<(Model, Vec<String>)> {
        let (cooker, (bytes, content)) = (self.cooker, self.read_source(source)?);
        let first_key = self.key(content, description);
        let (uris, warnings, held) = Default::default();
        let textures = &description.textures;
        let mut around = AroundModel { session: self, source, textures, key: first_key, uris, warnings, held };
        let model = cooker.database.importer.model(&bytes, description, &mut around).map_err(|it| it.context(name))?;
        let AroundModel { key, uris, warnings, held: _held, .. } = around;
        if !uris.is_empty() {
            cooker.cache.put(first_key, &ModelEntry::Needs(uris));
        }
        let entry = ModelEntry::Cooked { model: Box::new(model), warnings };
        cooker.cache.put(key, &entry);
        let ModelEntry::Cooked { mut model, warnings } = entry else { unreachable!("it was made just above") };
        self.load_embedded(&mut model)?;
        [first_key, key].into_iter().for_each(|key| self.use_entry(key));
        Ok((*model, warnings))
    }

    /// Fills the material slots that the description names, and loads the images that lie beside the source.
    fn join(&mut self, model: &mut Model, source: &str, description: &ModelDescription) -> Result<()> {
        if let Some(slot) = description.materials.keys().find(|slot| model.material_names().all(|name| name != *slot)) {
            fail!("materials: the model has no material '{slot}'{}", did_you_mean(slot, model.material_names()));
        }
        for material in &mut model.materials {
            if let Some(path) = description.materials.get(&material.name) {
                *material = Arc::new(self.material(path, &material.name)?);
            }
            for map in Arc::make_mut(material).maps.iter_mut().flatten() {
                if let Image::Beside(uri, usage) = &map.image {
                    let path = self.find_uri(source, uri)?;
                    map.image = Image::Loaded(self.texture(&path, *usage)?);
                }
            }
        }
        Ok(())
    }
}

struct AroundModel<'a, 'b> {
    session: &'a mut Session<'b>,
    source: &'a str,
    textures: &'a TextureDescription,
    /// Grows with each file that is read.
    key: Key,
    uris: Vec<String>,
    warnings: Vec<String>,
    /// Keeps the embedded images in memory until the model has them.
    held: Vec<Arc<Texture>>,
}

impl Surroundings for AroundModel<'_, '_> {
    fn read(&mut self, uri: &str) -> Result<Cow<'static, [u8]>> {
        let path = self.session.find_uri(self.source, uri)?;
        let (bytes, content) = self.session.read_source(&path)?;
        self.key = self.key.with(content);
        self.uris.push(uri.to_owned());
        Ok(bytes)
    }

    fn embed(&mut self, bytes: &[u8], usage: Usage) -> Result<Image> {
        let (cooker, key) = (self.session.cooker, self.session.key(Key::of(bytes), (self.textures, usage)));
        let cook =
            || cooker.database.importer.texture(bytes, self.textures, usage).inspect(|it| cooker.cache.put(key, it));
        self.held.push(cooker.share_texture(key, || cooker.cache.get(key).map_or_else(cook, Ok))?);
        Ok(Image::Cooked(key))
    }

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
