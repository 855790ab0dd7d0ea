//! Turns source files into assets. No file, however damaged, may panic it or make it allocate without bound.

mod budget;
mod font;
mod gltf;
mod shaping;
mod sound;
mod texture;
mod vox;

use budget::Budget;
use moonseed_assets::{
    Font, Importer, Model, Sound, Surroundings, Texture, Usage,
    description::{ModelDescription, SoundDescription, TextureDescription},
};
use moonseed_base::{Result, fail};

/// Raise it with any change to what an importer makes, or to a cooked form.
const VERSION: u32 = 6;

pub struct Importers;

/// Refuses what stands in for a file's content, before an importer calls that damaged.
fn check_present(bytes: &[u8]) -> Result<()> {
    if bytes.is_empty() {
        fail!("the file is empty");
    } else if bytes.starts_with(b"version https://git-lfs") {
        fail!("the file is a Git LFS pointer; fetch its content with `git lfs pull`");
    }
    Ok(())
}

impl Importer for Importers {
    fn version(&self) -> u32 {
        VERSION
    }

    fn model(&self, bytes: &[u8], description: &ModelDescription, around: &mut dyn Surroundings) -> Result<Model> {
        check_present(bytes)?;
        let budget = Budget::for_input(bytes.len());
        let model = match bytes.starts_with(b"VOX") {
            true => vox::import(bytes, description, &budget, around)?,
            false => gltf::import(bytes, description, &budget, around)?,
        };
        shaping::finish(model, description, &budget, around)
    }

    fn texture(&self, bytes: &[u8], description: &TextureDescription, usage: Usage) -> Result<Texture> {
        check_present(bytes)?;
        match usage {
            Usage::Heights => texture::heights(bytes),
            _ => Ok(texture::cook(texture::decode(bytes)?, description, usage)),
        }
    }

    fn repurpose(&self, texture: &Texture, description: &TextureDescription, usage: Usage) -> Result<Texture> {
        let plain = texture.decompressed(1);
        Ok(if usage == Usage::Heights { plain } else { texture::cook(plain, description, usage) })
    }

    fn sound(&self, bytes: &[u8], description: &SoundDescription) -> Result<Sound> {
        check_present(bytes).and_then(|()| sound::import(bytes, description))
    }

    fn font(&self, bytes: &[u8]) -> Result<Font> {
        check_present(bytes).and_then(|()| font::import(bytes))
    }

    fn uris(&self, bytes: &[u8]) -> Vec<String> {
        gltf::uris::list(bytes)
    }

    fn with_uris(&self, bytes: &[u8], replace: &dyn Fn(&str) -> Option<String>) -> Result<Vec<u8>> {
        gltf::uris::replace(bytes, replace)
    }
}
