//! Joins the soundscape to entities: where each sound is, and who hears it.

use crate::{
    World,
    components::{AudioListener, AudioSource, Stored},
    news::Detail,
};
use moonseed_audio::{Listener, Role, SoundOptions, Voice};
use moonseed_base::{Entity, Result};
use moonseed_diagnostics::profile;

impl World {
    /// Returns the sound's number.
    pub fn play_sound(&mut self, path: &str, options: SoundOptions) -> Result<u32> {
        self.sounds.buses.find(&options.bus)?;
        let place = options.entity.map(|it| self.check(it).map(|it| self.matrix(it).translation)).transpose()?;
        Ok(self.sounds.start(Voice::new(path, self.assets.load(path)?, options, Role::OneShot, false), place))
    }

    /// From its beginning, in place of what the entity's source was playing. It loads even while it is not to play.
    pub(crate) fn start_source(&mut self, entity: Entity, source: &AudioSource) {
        self.stop_source(entity);
        let Some(sound) = self.load_named(&source.source) else { return };
        if source.playing {
            let voice = Voice::new(&source.source, sound, source.options(entity), Role::Source(entity), source.looping);
            let place = source.spatial.then(|| self.matrix(entity).translation);
            self.source_voices.insert(entity, self.sounds.start(voice, place));
        }
    }

    pub(crate) fn stop_source(&mut self, entity: Entity) {
        let fade = self.component::<AudioSource>(entity).map_or(0.0, |source| source.fade_out);
        self.source_voices
            .remove(entity)
            .and_then(|id| self.sounds.voice_mut(id))
            .into_iter()
            .for_each(|it| it.stop(fade));
    }

    fn listener(&self) -> Listener {
        let (view, listeners) = (self.view(), AudioListener::store(&self.stores).iter());
        match listeners.filter(|(entity, _)| self.is_active(*entity)).max_by_key(|(entity, _)| self.serial(*entity)) {
            None => Listener { position: view.position, rotation: view.rotation },
            Some((entity, settings)) => Listener {
                position: self.matrix(entity).translation,
                rotation: if settings.turns_with_camera {
                    view.rotation
                } else {
                    self.world_transform(entity).rotation
                },
            },
        }
    }

    /// For the end of a tick that stands for so many seconds of real time.
    pub fn step_sounds(&mut self, seconds: f32, is_paused: bool) {
        if self.sounds.is_idle() {
            return;
        }
        let (_scope, listener) = (profile::scope("sound"), self.listener());
        let places = self.sounds.places(|entity| self.is_alive(entity).then(|| self.matrix(entity).translation));
        for (entity, id) in self.sounds.advance(&self.assets, (seconds, is_paused), listener, places) {
            if self.source_voices.get(entity) == Some(&id) {
                self.source_voices.remove(entity);
                self.component_mut::<AudioSource>(entity).into_iter().for_each(|source| source.playing = false);
                self.announce(entity, "sound_ended", Detail::Nothing);
            }
        }
    }
}
