//! Starts and stops the sounds of components, which the audio crate declares.

use super::{Component, Stored};
use crate::{World, looks};
pub use moonseed_audio::{AudioListener, AudioSource};
use moonseed_base::{Entity, Result};

impl Component for AudioSource {
    fn validate(&self) -> Result<()> {
        looks::check_path("source", &self.source)
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        world.complain(Some((entity, Self::KIND)), world.sounds.buses.find(&self.bus).err().map(|it| it.within("bus")));
        world.start_source(entity, self);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.stop_source(entity);
    }

    fn changed(&self, world: &mut World, entity: Entity, before: &Self) {
        if (&self.source, self.playing, &self.bus) != (&before.source, before.playing, &before.bus) {
            return self.activate(world, entity);
        }
        if let Some(voice) = world.source_voices.get(entity).and_then(|id| world.sounds.voice_mut(*id)) {
            voice.set_options(self.options(entity));
            voice.is_looping = self.looping;
        }
    }
}

impl Component for AudioListener {}
