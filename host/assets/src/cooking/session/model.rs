//! The part of a load that is a model's: the files that it names, the images inside it, and its material slots.

use super::{Coherent, Session};
use crate::{
    Image, Key, Model, Surroundings, Texture, Usage,
    description::{ModelDescription, TextureDescription},
    kind::has_ending,
};
use moonseed_base::{Error, Result, did_you_mean, fail};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, sync::Arc};

/// A model's key starts from its source alone. For one with buffers in other files, that leads to the list of those.
#[derive(Serialize, Deserialize)]
enum ModelEntry {
    Needs(Vec<String>),
    Cooked { model: Box<Model>, warnings: Vec<String> },
}

impl Coherent for ModelEntry {
    fn is_coherent(&self) -> bool {
        if let Self::Cooked { model, .. } = self { model.is_coherent() } else { true }
    }
}

impl Session<'_> {
    pub(super) fn model(&mut self, path: &str, source: &str, description: &ModelDescription) -> Result<Model> {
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
