//! Gathers what the keyboard and the mouse do between two ticks.

use super::{Button, InputFrame, InputMap, MouseAxis};
use glam::Vec2;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Devices {
    held: BTreeSet<Button>,
    /// Since the last sample, so that a press shorter than a tick is not lost.
    pressed: BTreeSet<Button>,
    held_at_last_sample: BTreeSet<Button>,
    pointer: Vec2,
    motion: Vec2,
    wheel: f32,
}

impl Devices {
    pub fn set_button(&mut self, button: Button, is_down: bool) {
        if !is_down {
            self.held.remove(&button);
        } else if self.held.insert(button) {
            self.pressed.insert(button);
        }
    }

    /// For a window that has lost the focus, and so will not hear of keys being let go.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    pub fn set_pointer(&mut self, position: Vec2) {
        self.pointer = position;
    }

    pub fn add_motion(&mut self, pixels: Vec2) {
        self.motion += pixels;
    }

    pub fn add_wheel(&mut self, notches: f32) {
        self.wheel += notches;
    }

    /// What has happened since the last sample, in the game's own words.
    pub fn sample(&mut self, map: &InputMap, viewport: [u32; 2]) -> InputFrame {
        let any_down =
            |buttons: &[Button]| buttons.iter().any(|it| self.held.contains(it) || self.pressed.contains(it));
        let mut frame = InputFrame { pointer: self.pointer.into(), viewport, ..InputFrame::default() };
        for (name, buttons) in map.actions.iter().filter(|(_, buttons)| any_down(buttons)) {
            frame.down.insert(name.clone());
            let was_held_throughout = |it| self.held_at_last_sample.contains(it) && !self.pressed.contains(it);
            if !buttons.iter().any(|it| self.held.contains(it) && was_held_throughout(it)) {
                frame.repressed.insert(name.clone());
            }
        }
        for (name, axis) in &map.axes {
            let mouse = match axis.mouse {
                Some(MouseAxis::X) => self.motion.x,
                Some(MouseAxis::Y) => self.motion.y,
                Some(MouseAxis::Wheel) => self.wheel,
                None => 0.0,
            };
            let keys = f32::from(any_down(&axis.positive)) - f32::from(any_down(&axis.negative));
            let value = keys + mouse * axis.mouse_scale;
            if value != 0.0 && value.is_finite() {
                frame.axes.insert(name.clone(), value);
            }
        }
        self.pressed.clear();
        self.held_at_last_sample.clone_from(&self.held);
        (self.motion, self.wheel) = (Vec2::ZERO, 0.0);
        frame
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Input;

    #[test]
    fn every_press_is_seen_once_however_short() {
        let space = Button::named("space").unwrap();
        let map = InputMap { actions: [("jump".to_owned(), vec![space])].into(), ..InputMap::default() };
        let (mut devices, mut input) = (Devices::default(), Input::new(map.clone()));
        let mut tick = |events: &[bool]| {
            events.iter().for_each(|&is_down| devices.set_button(space, is_down));
            input.next = devices.sample(&map, [1, 1]);
            input.begin_tick();
            [input.is_down("jump"), input.was_pressed("jump"), input.was_released("jump")].map(Result::unwrap)
        };
        assert_eq!(tick(&[true, false]), [true, true, false]);
        assert_eq!(tick(&[]), [false, false, true]);
        assert_eq!(tick(&[true]), [true, true, false]);
        assert_eq!(tick(&[true]), [true, false, false], "a key that repeats is not pressed again");
        assert_eq!(tick(&[false, true]), [true, true, true]);
    }
}
