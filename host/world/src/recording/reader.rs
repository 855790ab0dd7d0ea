//! Reads a recording, feeds its input to a run and compares that run with it.

use super::{FORMAT, MAGIC, Note, READ, StateHashes};
use crate::{
    WorldSettings,
    input::{Button, InputFrame},
};
use moonseed_base::{Error, Result, fail, text};
use serde_json::{Value as Json, from_value};
use std::collections::{BTreeMap, VecDeque};

#[derive(Default)]
struct Tick {
    input: Option<Box<InputFrame>>,
    notes: Vec<Note>,
    whole: u64,
    /// The parts that differ from the tick before; `None` for one that is gone.
    changes: Vec<(u64, Option<u16>)>,
}

/// How a run first differs from its recording. Each variant holds a part's key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Difference {
    Changed(u64),
    OnlyInRun(u64),
    OnlyInRecording(u64),
}

pub struct Playback {
    pub settings: WorldSettings,
    ticks: Vec<Tick>,
    /// By name, what each reading gave.
    readings: BTreeMap<String, VecDeque<Option<String>>>,
    played: usize,
    input: InputFrame,
}

impl Playback {
    /// `name` is for errors.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes);
        let mut lines = text.split_inclusive('\n').zip(1..);
        let format = lines.next().and_then(|(line, _)| line.strip_prefix(MAGIC)?.trim().parse::<u32>().ok());
        match format {
            None => fail!("{name}: this is no recording; `moonseed run --record FILE` makes one"),
            Some(FORMAT) => {}
            Some(format) => fail!("{name}: the recording has format {format}, and this Moonseed reads format {FORMAT}"),
        }
        let settings = WorldSettings { seed: 0, tick_rate: 60 };
        let mut playback =
            Self { settings, ticks: Vec::new(), readings: BTreeMap::new(), played: 0, input: InputFrame::default() };
        let mut tick = Tick::default();
        for (line, number) in lines {
            // A run that was killed may have left half a line.
            if playback.read_line(line.trim(), &mut tick).is_none() && line.ends_with('\n') {
                let start: String = line.trim().chars().take(40).collect();
                return Err(Error::new(format!("{name}:{number}: the recording is damaged at {start:?}")));
            }
        }
        Ok(playback)
    }

    fn read_line(&mut self, line: &str, tick: &mut Tick) -> Option<()> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word {
            "" => {}
            "seed" => self.settings.seed = rest.parse().ok()?,
            "tick_rate" => self.settings.tick_rate = rest.parse().ok().filter(|rate| (1..=1000).contains(rate))?,
            "input" => tick.input = Some(Box::new(read_input(serde_json::from_str(rest).ok()?)?)),
            "note" => {
                let note: Json = serde_json::from_str(rest).ok()?;
                match (note["kind"].as_str()?, note["text"].as_str()?) {
                    (READ, text) => {
                        let (name, text) = text.split_once('\n').map_or((text, None), |(name, it)| (name, Some(it)));
                        self.readings.entry(name.into()).or_default().push_back(text.map(str::to_owned));
                    }
                    (kind, text) => tick.notes.push(Note { kind: kind.into(), text: text.into() }),
                }
            }
            "tick" => {
                let mut words = rest.split_whitespace();
                tick.whole = u64::from_str_radix(words.next().filter(|word| word.len() == 16)?, 16).ok()?;
                tick.changes = words.map(read_change).collect::<Option<_>>()?;
                self.ticks.push(std::mem::take(tick));
            }
            _ => return None,
        }
        Some(())
    }

    /// What the recorded game got when it next read something from outside its project.
    pub fn take_reading(&mut self, name: &str) -> Option<String> {
        self.readings.get_mut(name)?.pop_front()?
    }

    pub fn has_console_lines(&self) -> bool {
        self.ticks.iter().flat_map(|tick| &tick.notes).any(|note| note.kind == "console")
    }

    pub fn played(&self) -> usize {
        self.played
    }

    pub fn is_over(&self) -> bool {
        self.played >= self.ticks.len()
    }

    /// What was noted before the end of the tick that comes next.
    pub fn coming_notes(&self) -> &[Note] {
        self.ticks.get(self.played).map_or(&[], |tick| &tick.notes)
    }

    /// The notes of the ticks played, with their ticks' numbers.
    pub fn past_notes(&self) -> impl Iterator<Item = (usize, &Note)> {
        (1..)
            .zip(&self.ticks[..self.played])
            .flat_map(|(number, tick)| tick.notes.iter().map(move |note| (number, note)))
    }

    /// Moves on to the next tick and returns its input.
    pub fn advance(&mut self) -> Option<&InputFrame> {
        if let Some(input) = &self.ticks.get(self.played)?.input {
            self.input.clone_from(input);
        }
        self.played += 1;
        Some(&self.input)
    }

    /// Compares the state after the tick just played. An empty list means that no single part shows the difference.
    pub fn compare(&self, state: &StateHashes) -> Option<Vec<Difference>> {
        let played = &self.ticks[..self.played];
        if played.last()?.whole == state.whole() {
            return None;
        }
        let changes = played.iter().flat_map(|tick| tick.changes.iter().copied());
        let mut recorded: BTreeMap<u64, Option<u16>> = changes.collect();
        let mut differences = Vec::new();
        for (key, hash) in state.short_parts() {
            match recorded.remove(&key).flatten() {
                None => differences.push(Difference::OnlyInRun(key)),
                Some(expected) if expected != hash => differences.push(Difference::Changed(key)),
                Some(_) => {}
            }
        }
        let missing = recorded.into_iter().filter(|(_, hash)| hash.is_some());
        differences.extend(missing.map(|(key, _)| Difference::OnlyInRecording(key)));
        Some(differences)
    }
}

fn read_change(word: &str) -> Option<(u64, Option<u16>)> {
    let (key, hash) = word.split_once(':')?;
    Some((key.parse().ok()?, if hash == "-" { None } else { Some(u16::from_str_radix(hash, 16).ok()?) }))
}

fn read_input(mut json: Json) -> Option<InputFrame> {
    let mut field = |name: &str| json.get_mut(name).map(Json::take);
    Some(InputFrame {
        down: from_value(field("down")?).ok()?,
        repressed: from_value(field("repressed")?).ok()?,
        axes: from_value(field("axes")?).ok()?,
        pointer: from_value(field("pointer")?).ok()?,
        viewport: from_value(field("viewport")?).ok()?,
        button: field("button").and_then(|name| Button::named(name.as_str()?)),
        gamepads: field("gamepads").map_or(Ok(0), from_value).ok()?,
        uses_gamepad: field("uses_gamepad").map_or(Ok(false), from_value).ok()?,
        system_scale: field("system_scale").map_or(Ok(1.0), from_value).ok()?,
        menu: field("menu").map_or(Ok(Default::default()), from_value).ok()?,
    })
}
