//! The input of recent ticks, for a rewind to play again.

use super::{Input, InputFrame};
use std::collections::VecDeque;

#[derive(Default)]
pub struct InputHistory {
    /// What the latest ticks saw, with what scripts injected.
    frames: VecDeque<InputFrame>,
    /// How many ticks there have been, which is the position of the next.
    end: usize,
    coming: VecDeque<InputFrame>,
    /// What [`InputHistory::play_again`] plays.
    stretch: Vec<InputFrame>,
}

impl InputHistory {
    /// For a tick that has just sampled its input: replaces that if a stretch is playing, and notes it.
    pub fn pass(&mut self, input: &mut Input) {
        if let Some(frame) = self.coming.pop_front() {
            input.current = frame;
        }
        self.frames.push_back(input.current.clone());
        self.end += 1;
    }

    pub fn position(&self) -> usize {
        self.end
    }

    pub fn is_playing(&self) -> bool {
        !self.coming.is_empty()
    }

    /// The input that is still to be played.
    pub fn coming(&self) -> &VecDeque<InputFrame> {
        &self.coming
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

    fn go_back(&mut self, position: usize) -> VecDeque<InputFrame> {
        let count = std::mem::replace(&mut self.end, position).saturating_sub(position);
        self.frames.split_off(self.frames.len().saturating_sub(count))
    }
}
