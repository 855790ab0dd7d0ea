//! Writes a recording as the game runs, so that a crash leaves all but its last moment.

use super::{FORMAT, MAGIC, Note, StateHashes};
use crate::{WorldSettings, input::InputFrame};
use serde_json::json;
use std::{
    collections::BTreeMap,
    io::{self, BufWriter, Write},
};

const TICKS_BETWEEN_FLUSHES: u64 = 15;

pub struct Recorder {
    out: BufWriter<Box<dyn Write>>,
    input: InputFrame,
    parts: BTreeMap<u64, u16>,
    ticks: u64,
}

impl Recorder {
    pub fn new(out: Box<dyn Write>, settings: &WorldSettings) -> io::Result<Self> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        writeln!(out, "{MAGIC} {FORMAT}\nseed {}\ntick_rate {}", settings.seed, settings.tick_rate)?;
        out.flush()?;
        Ok(Self { out, input: InputFrame::default(), parts: BTreeMap::new(), ticks: 0 })
    }

    /// Notes something that happened before the end of the next tick to be written.
    pub fn note(&mut self, note: &Note) -> io::Result<()> {
        writeln!(self.out, "note {}", json!({ "tick": self.ticks + 1, "kind": note.kind, "text": note.text }))?;
        self.out.flush()
    }

    pub fn tick(&mut self, input: &InputFrame, state: &StateHashes) -> io::Result<()> {
        if *input != self.input {
            let InputFrame {
                down,
                repressed,
                axes,
                pointer,
                viewport,
                button,
                gamepads,
                uses_gamepad,
                system_scale,
                menu,
            } = input;
            let mut line =
                json!({ "down": down, "repressed": repressed, "axes": axes, "pointer": pointer, "viewport": viewport });
            button.inspect(|button| line["button"] = button.name().into());
            (*gamepads > 0).then(|| line["gamepads"] = (*gamepads).into());
            uses_gamepad.then(|| line["uses_gamepad"] = true.into());
            (*system_scale != 1.0).then(|| line["system_scale"] = json!(system_scale));
            (*menu != Default::default()).then(|| line["menu"] = json!(menu));
            writeln!(self.out, "input {line}")?;
            self.input.clone_from(input);
        }
        write!(self.out, "tick {:016x}", state.whole())?;
        let parts: BTreeMap<u64, u16> = state.short_parts().collect();
        for (key, hash) in parts.iter().filter(|(key, hash)| self.parts.get(key) != Some(hash)) {
            write!(self.out, " {key}:{hash:x}")?;
        }
        for key in self.parts.keys().filter(|key| !parts.contains_key(key)) {
            write!(self.out, " {key}:-")?;
        }
        writeln!(self.out)?;
        self.parts = parts;
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_BETWEEN_FLUSHES) { self.out.flush() } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.out.flush()
    }
}
