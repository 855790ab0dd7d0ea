//! The part of a load that is for particles and baked light, neither of which has a cooked form.

use super::Session;
use crate::{
    AssetKind, Emitter, EmitterDescription, Key, Model, ParticleEffect, ParticlesDescription, Probes, Usage,
    description::ModelDescription,
};
use moonseed_base::Result;
use std::sync::Arc;

const PARTICLES_FORMAT: u32 = 1;

impl Session<'_> {
    pub(super) fn particles(&mut self, path: &str) -> Result<ParticleEffect> {
        self.described(
            path,
            (AssetKind::Particles, PARTICLES_FORMAT),
            |session, description: ParticlesDescription, _| description.build(|emitter| session.emitter(emitter)),
        )
    }

    fn emitter(&mut self, description: EmitterDescription) -> Result<Emitter> {
        let texture = description.texture.as_deref().map(|path| self.texture(path, Usage::Colour));
        let model = description.model.as_deref().map(|path| self.whole_model(path));
        Ok(Emitter {
            texture: texture.transpose().map_err(|error| error.within("texture"))?,
            model: model.transpose().map_err(|error| error.within("model"))?,
            description,
        })
    }

    fn whole_model(&mut self, path: &str) -> Result<Arc<Model>> {
        let (source, description) = self.describe::<ModelDescription>(path, AssetKind::Model)?;
        self.model(path, &source, &description).map(Arc::new)
    }

    /// A level that was never baked plays without.
    pub(super) fn probes(&mut self, path: &str) -> Result<Probes> {
        let database = &self.cooker.database;
        if AssetKind::of(path) == Some(AssetKind::Probes) && database.locate(path).path().is_none() {
            self.inputs.insert(path.to_owned());
            self.warnings.push(format!("{path} has not been baked yet; run `moonseed bake`"));
            return Ok(Probes::default());
        }
        let found = self.locate(path, AssetKind::Probes)?;
        let bytes = database.files.read(&found)?;
        let probes = Probes::from_file(&bytes).map_err(|error| error.context(&found))?;
        self.version = self.version.with(Key::of(&bytes));
        // So that a save of any of them has it looked at again.
        self.inputs.extend(probes.sources.iter().map(|(path, _)| path.clone()));
        if let Some(changed) = database.find_changed(&probes.sources) {
            self.warnings.push(format!("{found} is stale: {changed} has changed since; run `moonseed bake`"));
        }
        Ok(probes)
    }
}
