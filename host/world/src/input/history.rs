//! The input of recent ticks, for a rewind to play again.

use super::{Input, InputFrame};
use std::collections::VecDeque;

#[derive(Clone, Default)]
pub struct PastTick {
    /// What it saw, with what scripts injected.
    pub input: InputFrame,
    /// The lines of the game's commands that were given between it and the next.
    pub commands: Vec<String>,
}

#[derive(Default)]
pub struct InputHistory {
    frames: VecDeque<PastTick>,
    /// How many ticks there have been, which is the position of the next.
    end: usize,
    coming: VecDeque<PastTick>,
    /// What [`InputHistory::play_again`] plays.
    stretch: Vec<PastTick>,
}

impl InputHistory {
    /// For a tick that has just sampled its input: replaces that if a stretch is playing, and notes it.
    pub fn pass(&mut self, input: &mut Input) {
        let mut commands = Vec::new();
        if let Some(past) = self.coming.pop_front() {
            (input.current, commands) = (past.input, past.commands);
        }
        self.frames.push_back(PastTick { input: input.current.clone(), commands });
        self.end += 1;
    }

    /// Those after the latest tick, if that is still kept.
    pub fn latest_commands(&mut self) -> Option<&mut Vec<String>> {
        self.frames.back_mut().map(|tick| &mut tick.commands)
    }

    pub fn position(&self) -> usize {
        self.end
    }

    pub fn is_playing(&self) -> bool {
        !self.coming.is_empty()
    }

    /// How many ticks are still to be played.
    pub fn coming(&self) -> usize {
        self.coming.len()
    }

    /// All from a position on, with what is still to be played; or with no position, the stretch that is kept.
    pub fn since(&self, position: Option<usize>) -> Vec<&PastTick> {
        let Some(position) = position else { return self.stretch.iter().collect() };
        let older = self.frames.len().saturating_sub(self.end.saturating_sub(position));
        self.frames.iter().skip(older).chain(&self.coming).collect()
    }

    pub fn forget_before(&mut self, position: usize) {
        let kept = self.end.saturating_sub(position);
        self.frames.drain(..self.frames.len().saturating_sub(kept));
    }

    /// Goes back to a position, and has the coming ticks see the input from there up to `end`. With `keeps`, that
    /// becomes the stretch to play again.
    pub fn play_from(&mut self, position: usize, end: usize, keeps: bool) {
        let mut frames = self.go_back(position);
        frames.truncate(end.saturating_sub(position));
        frames.append(&mut self.coming);
        if keeps {
            self.stretch = frames.iter().cloned().collect();
        }
        self.coming = frames;
    }

    pub fn play_again(&mut self, position: usize) {
        self.go_back(position);
        self.coming = self.stretch.iter().cloned().collect();
    }

    pub fn stop(&mut self) {
        self.coming.clear();
    }

    fn go_back(&mut self, position: usize) -> VecDeque<PastTick> {
        let count = std::mem::replace(&mut self.end, position).saturating_sub(position);
        self.frames.split_off(self.frames.len().saturating_sub(count))
    }
}
