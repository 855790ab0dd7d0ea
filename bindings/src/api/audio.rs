use super::settings;
use crate::{
    Host,
    binding::{HostPart, Of},
};
use moonseed_audio::{BusChanges, BusLevels, MusicOptions, SoundInfo, SoundOptions};
use moonseed_base::{Record, Reflect, Result, Value, api, fail};
use moonseed_world::{
    World,
    components::{AudioSource, Stored},
};

const PLAYERS_VOLUMES: &str = "volumes";

fn fade(seconds: Option<f32>, usual: f32) -> Result<f32> {
    match seconds.unwrap_or(usual) {
        seconds if seconds < 0.0 => fail!("argument 'seconds': must be at least 0, got {seconds}"),
        seconds => Ok(seconds),
    }
}

/// Passes a number that the option of this name may have.
fn like_option(name: &str, value: f32) -> Result<f32> {
    SoundOptions::default().set_field(SoundOptions::INFO.field_index(name)?, &value.to_value()).map(|()| value)
}

fn set_playing(world: &mut World, source: &Of<AudioSource>, is_playing: bool) -> Result<()> {
    world.set_field(source.0, AudioSource::KIND, AudioSource::INFO.field_index("playing")?, &is_playing.to_value())
}

impl Host {
    /// It is 1 until the player's settings have been read.
    pub fn player_volume(&self, bus: &str) -> f32 {
        let stored = self.user_files.settings.as_ref().map(|it| it.value().get_path(&[PLAYERS_VOLUMES, bus]));
        if let Some(Value::Number(volume)) = stored { (*volume as f32).clamp(0.0, 1.0) } else { 1.0 }
    }
}

/// Sounds and music. They are part of the world, and so rewind with it and play out alike with no device. A loop is an
/// `AudioSource`, so that it has an entity to end with.
#[api(module = "engine.audio")]
impl AudioModule {
    /// Plays a sound once, and returns its number.
    fn play(world: &mut World, path: String, options: Option<SoundOptions>) -> Result<u32> {
        world.play_sound(&path, options.unwrap_or_default())
    }

    /// Stops a sound, at once or with a fade. Like the next two, it does nothing to one that is over.
    fn stop(world: &mut World, sound: u32, seconds: Option<f32>) -> Result<()> {
        fade(seconds, 0.0).map(|seconds| world.sounds.voice_mut(sound).into_iter().for_each(|it| it.stop(seconds)))
    }

    /// Changes a sound's volume, at once or with a fade.
    fn set_volume(world: &mut World, sound: u32, volume: f32, seconds: Option<f32>) -> Result<()> {
        let (volume, seconds) = (like_option("volume", volume)?, fade(seconds, 0.0)?);
        world.sounds.voice_mut(sound).into_iter().for_each(|voice| voice.set_volume(volume, seconds));
        Ok(())
    }

    /// Changes a sound's pitch.
    fn set_pitch(world: &mut World, sound: u32, pitch: f32) -> Result<()> {
        like_option("pitch", pitch).map(|it| world.sounds.voice_mut(sound).into_iter().for_each(|v| v.set_pitch(it)))
    }

    /// Whether a sound has yet to end, be stopped or be dropped.
    fn is_playing(world: &World, sound: u32) -> bool {
        world.sounds.voice(sound).is_some()
    }

    /// Cross-fades to a piece of music, and returns its number. If that is the one playing, it goes on where it is.
    fn play_music(world: &mut World, path: String, options: Option<MusicOptions>) -> Result<u32> {
        let (options, assets) = (options.unwrap_or_default(), world.assets().clone());
        world.sounds.buses.find(&options.bus)?;
        world.sounds.play_music(&assets, &path, options)
    }

    /// Fades the music out, by default in a second.
    fn stop_music(world: &mut World, seconds: Option<f32>) -> Result<()> {
        let (seconds, id) = (fade(seconds, 1.0)?, world.sounds.music().map(|(id, _)| id));
        id.and_then(|id| world.sounds.voice_mut(id)).into_iter().for_each(|voice| voice.stop(seconds));
        Ok(())
    }

    /// The music, unless it is over or fading out.
    fn music(world: &World) -> Option<SoundInfo> {
        world.sounds.music().map(|(id, voice)| voice.describe(id))
    }

    /// Changes a bus, at once or with a fade. That goes into saved games, and rewinds.
    fn set_bus(world: &mut World, bus: String, changes: BusChanges, seconds: Option<f32>) -> Result<()> {
        world.sounds.buses.turn(&bus, &changes, fade(seconds, 0.0)?)
    }

    /// A bus as it is now.
    fn bus(world: &World, bus: String) -> Result<BusLevels> {
        world.sounds.buses.find(&bus).map(|index| world.sounds.buses.levels(index))
    }

    /// The names of the buses, each after its parent.
    fn buses(world: &World) -> Vec<String> {
        world.sounds.buses.names().map(str::to_owned).collect()
    }

    /// Sets the player's own volume for a bus, from 0 to 1, and keeps it in their settings. It multiplies the game's.
    fn set_player_volume(host: &mut Host, bus: String, volume: f32) -> Result<()> {
        World::write(host)?.sounds.buses.find(&bus)?;
        if !(0.0..=1.0).contains(&volume) {
            fail!("argument 'volume': must be from 0 to 1, got {volume}");
        }
        settings::store(host, &[PLAYERS_VOLUMES, &bus], volume.to_value())
    }

    /// What that was last given; at first 1.
    fn player_volume(host: &mut Host, bus: String) -> Result<f32> {
        host.world.sounds.buses.find(&bus)?;
        settings::settings(host).map(drop).map(|()| host.player_volume(&bus))
    }

    /// The sounds that have not ended, oldest first.
    fn playing(world: &World) -> Vec<SoundInfo> {
        world.sounds.voices().map(|(id, voice)| voice.describe(id)).collect()
    }

    /// For specs: those of the latest 256 sounds that have this path, or all of them, each as it was at its start.
    fn played(world: &World, path: Option<String>) -> Vec<SoundInfo> {
        world.sounds.played().filter(|it| path.as_ref().is_none_or(|path| *path == it.source)).cloned().collect()
    }

    /// Empties that list.
    fn forget_played(world: &mut World) {
        world.sounds.forget_played();
    }
}

/// The methods of an `AudioSource`.
#[api(class = "AudioSource")]
impl AudioSourceClass {
    /// Plays it from its beginning, even if it is playing.
    fn play(world: &mut World, source: Of<AudioSource>) -> Result<()> {
        set_playing(world, &source, false).and_then(|()| set_playing(world, &source, true))
    }

    /// Sets `playing` to false.
    fn stop(world: &mut World, source: Of<AudioSource>) -> Result<()> {
        set_playing(world, &source, false)
    }
}
