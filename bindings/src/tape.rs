//! Records the running game, or plays a recording to it and watches for the first difference.

use moonseed_base::Entity;
use moonseed_world::{
    World,
    recording::{Difference, Note, Playback, Recorder, StateHashes},
};
use std::{collections::BTreeMap, io};
use xxhash_rust::xxh3::xxh3_64;

/// The key of the part that holds the clock, gravity and `math.random`. Entities count from 1.
const WORLD_PART: u64 = 0;
/// The keys of named parts lie from here up, above those of entities.
const FIRST_NAMED_PART: u64 = 1 << 48;

#[derive(Default)]
pub struct Tape {
    recorder: Option<Recorder>,
    /// Set while the first modules load, before the world that the recorder is made from.
    pub will_record: bool,
    pub playback: Option<Playback>,
    /// Plays a recording's input and takes no notice of its hashes.
    pub ignores_hashes: bool,
    /// How the run left its recording, or why recording had to stop.
    pub failure: Option<String>,
    /// What was noted before there was a recorder.
    early_notes: Vec<Note>,
    /// What Lua has added to the state that is being hashed.
    script_parts: Vec<(u64, u64)>,
    part_names: BTreeMap<u64, String>,
}

impl Tape {
    pub(crate) fn wants_hashes(&self) -> bool {
        self.will_record || self.playback.is_some() && !self.ignores_hashes
    }

    pub(crate) fn note(&mut self, kind: String, text: String) {
        self.write_note(Note { kind, text });
    }

    pub(crate) fn note_reading(&mut self, name: &str, text: Option<&str>) {
        // A start option that was not given is not worth a line.
        if self.will_record && (text.is_some() || !name.starts_with("--")) {
            self.write_note(Note::of_reading(name, text));
        }
    }

    pub fn start_recording(&mut self, recorder: Recorder) {
        self.recorder = Some(recorder);
        std::mem::take(&mut self.early_notes).into_iter().for_each(|note| self.write_note(note));
    }

    fn write_note(&mut self, note: Note) {
        let written = self.recorder.as_mut().map(|recorder| recorder.note(&note));
        self.early_notes.extend(Some(note).filter(|_| written.is_none() && self.will_record && self.failure.is_none()));
        self.stop_on_error(written);
    }

    pub fn finish(&mut self) {
        let written = self.recorder.take().map(Recorder::finish);
        self.stop_on_error(written);
    }

    fn stop_on_error(&mut self, written: Option<io::Result<()>>) {
        if let Some(Err(error)) = written {
            self.recorder = None;
            self.failure = Some(format!("cannot write the recording: {error}"));
        }
    }

    pub(crate) fn add_entity_part(&mut self, serial: u64, hash: u64) {
        self.script_parts.push((serial, hash));
    }

    pub(crate) fn add_named_part(&mut self, name: String, hash: u64) {
        let key = FIRST_NAMED_PART + (xxh3_64(name.as_bytes()) >> 32);
        self.part_names.insert(key, name);
        self.script_parts.push((key, hash));
    }

    /// Joins what Lua has added to what the host holds.
    pub(crate) fn take_state(&mut self, world: &mut World) -> StateHashes {
        let mut parts = std::mem::take(&mut self.script_parts);
        parts.push((WORLD_PART, world.shared_hash()));
        parts.extend(world.entity_hashes().into_iter().map(|(entity, hash)| (world.serial(entity), hash)));
        StateHashes::new(parts)
    }

    pub(crate) fn end_tick(&mut self, world: &mut World) {
        let state = self.take_state(world);
        let written = self.recorder.as_mut().map(|recorder| recorder.tick(&world.input.next, &state));
        self.stop_on_error(written);
        let Some(playback) = self.playback.as_ref().filter(|_| self.failure.is_none() && !self.ignores_hashes) else {
            return;
        };
        let Some(differences) = playback.compare(&state) else { return };
        let mut message = format!("the replay diverges at tick {}", playback.played());
        if let Some(&first) = differences.first() {
            message += &format!(": {}", self.explain(first, world));
        }
        if differences.len() > 1 {
            message += &format!(" (and {} more)", differences.len() - 1);
        }
        for (tick, note) in playback.past_notes() {
            message += &format!("\n  noted at tick {tick}, {}: {}", note.kind, note.text);
        }
        self.failure = Some(message);
    }

    fn explain(&self, difference: Difference, world: &mut World) -> String {
        let (Difference::Changed(key) | Difference::OnlyInRun(key) | Difference::OnlyInRecording(key)) = difference;
        if key == WORLD_PART {
            return "the random stream of math.random, the clock or gravity differs".into();
        }
        if key >= FIRST_NAMED_PART {
            return format!("{} differs", self.part_names.get(&key).map_or("the data of a module", String::as_str));
        }
        let entities: Vec<Entity> = world.entity_hashes().into_iter().map(|(entity, _)| entity).collect();
        let entity = entities.into_iter().find(|&entity| world.serial(entity) == key);
        let label = entity.map_or(format!("entity #{key}"), |entity| world.label(entity));
        match difference {
            Difference::Changed(_) => format!("{label} differs"),
            Difference::OnlyInRun(_) => format!("{label} is not in the recording"),
            Difference::OnlyInRecording(_) => format!("{label} is in the recording, but not in this run"),
        }
    }
}
