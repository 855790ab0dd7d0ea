use crate::{Host, Tape};
use moonseed_base::{Entity, Result, api};
use moonseed_world::recording::Playback;

/// Recording and replay, for the engine's Lua.
#[api(module = "engine.internal.tape")]
impl TapeModule {
    /// Whether the state must be hashed after this tick.
    fn wants_hashes(host: &Host) -> bool {
        host.tape.wants_hashes()
    }

    /// Adds the hash of a behaviour's data to its entity's.
    fn add_entity_part(host: &mut Host, entity: Entity, hash: f64) -> Result<()> {
        host.tape.add_entity_part(host.world.serial(host.world.check(entity)?), hash as u64);
        Ok(())
    }

    /// Adds a part that belongs to no entity. The name is what a divergence calls it.
    fn add_named_part(host: &mut Host, name: String, hash: f64) {
        host.tape.add_named_part(name, hash as u64);
    }

    /// Records the state, or compares it with the recording.
    fn end_tick(host: &mut Host) {
        host.tape.end_tick(&mut host.world);
    }

    /// The hash of the whole state, in hexadecimal.
    fn take_hash(host: &mut Host) -> String {
        format!("{:016x}", host.tape.take_state(&mut host.world).whole())
    }

    /// Notes in the recording, if one is being made, that something outside the game has affected it.
    fn note(host: &mut Host, kind: String, text: String) {
        host.tape.note(kind, text);
    }

    /// Whether a recording is playing.
    fn is_playing(host: &Host) -> bool {
        host.tape.playback.is_some()
    }

    /// What was typed into the console before the next tick of the recording that is playing.
    fn coming_console_lines(host: &Host) -> Vec<String> {
        let notes = host.tape.playback.iter().flat_map(Playback::coming_notes);
        notes.filter(|note| note.kind == "console").map(|note| note.text.clone()).collect()
    }

    /// Opens a recording in the project for playing.
    fn open(host: &mut Host, path: String, verify: bool) -> Result<()> {
        let playback = Playback::parse(&path, &host.world.assets().files().read(&path)?)?;
        host.tape = Tape::default();
        host.user_files.keep_in(None);
        (host.tape.playback, host.tape.ignores_hashes) = (Some(playback), !verify);
        Ok(())
    }

    /// Whether the recording has no tick left, and how the run has left it, if it has.
    fn status(host: &Host) -> (bool, Option<String>) {
        (host.tape.playback.as_ref().is_none_or(Playback::is_over), host.tape.failure.clone())
    }

    /// Stops playing, and lets go of whatever the recording held down.
    fn close(host: &mut Host) {
        host.tape = Tape::default();
        host.world.input.next = Default::default();
    }
}
