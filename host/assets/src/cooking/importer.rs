//! What the cooker asks of `host/import`. Errors need not name the file.

use super::description::{ModelDescription, SoundDescription, TextureDescription};
use crate::{Font, Image, Model, Sound, Texture, Usage};
use moonseed_base::Result;
use std::borrow::Cow;

pub trait Importer: Send + Sync {
    /// Part of every key in the cache. It rises whenever an importer's results or a cooked form change.
    fn version(&self) -> u32;

    fn model(&self, bytes: &[u8], description: &ModelDescription, around: &mut dyn Surroundings) -> Result<Model>;

    fn texture(&self, bytes: &[u8], description: &TextureDescription, usage: Usage) -> Result<Texture>;

    /// Cooks for another usage a texture whose source is not at hand.
    fn repurpose(&self, texture: &Texture, description: &TextureDescription, usage: Usage) -> Result<Texture>;

    fn sound(&self, bytes: &[u8], description: &SoundDescription) -> Result<Sound>;

    fn font(&self, bytes: &[u8]) -> Result<Font>;

    /// The other files that a model names, as it spells them.
    fn uris(&self, bytes: &[u8]) -> Vec<String>;

    /// A model's file with some of those replaced.
    fn with_uris(&self, bytes: &[u8], replace: &dyn Fn(&str) -> Option<String>) -> Result<Vec<u8>>;
}

/// All that a model's importer can reach.
pub trait Surroundings {
    /// A file that the model names.
    fn read(&mut self, uri: &str) -> Result<Cow<'static, [u8]>>;

    /// Cooks an image that lies inside the model.
    fn embed(&mut self, bytes: &[u8], usage: Usage) -> Result<Image>;

    fn warn(&mut self, warning: String);
}
