//! One gamepad's buttons and sticks.

use super::{Button, Stick};
use glam::Vec2;
use std::collections::BTreeSet;

/// How far a stick or a trigger goes to count as a button, and how far back to count no more. With one threshold, a
/// trembling thumb would press it over and over.
const PRESSED_AT: f32 = 0.55;
const RELEASED_AT: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Connected,
    Disconnected,
    Button(Button, bool),
    Moved(Stick, f32),
}

#[derive(Clone, Default)]
pub(super) struct Gamepad {
    pub held: BTreeSet<Button>,
    /// In the order of [`Stick`], with no dead zone.
    sticks: [f32; 6],
}

/// The buttons that it stands for, each with the sign of its way.
fn buttons_of(stick: Stick) -> &'static [(&'static str, f32)] {
    match stick {
        Stick::LeftX => &[("pad_left_stick_left", -1.0), ("pad_left_stick_right", 1.0)],
        Stick::LeftY => &[("pad_left_stick_down", -1.0), ("pad_left_stick_up", 1.0)],
        Stick::RightX => &[("pad_right_stick_left", -1.0), ("pad_right_stick_right", 1.0)],
        Stick::RightY => &[("pad_right_stick_down", -1.0), ("pad_right_stick_up", 1.0)],
        Stick::LeftTrigger => &[("pad_left_trigger", 1.0)],
        Stick::RightTrigger => &[("pad_right_trigger", 1.0)],
    }
}

impl Gamepad {
    pub fn set_button(&mut self, button: Button, is_down: bool) {
        let _ = if is_down { self.held.insert(button) } else { self.held.remove(&button) };
    }

    pub fn move_stick(&mut self, stick: Stick, value: f32) {
        let least = if matches!(stick, Stick::LeftTrigger | Stick::RightTrigger) { 0.0 } else { -1.0 };
        let value = if value.is_nan() { 0.0 } else { value.clamp(least, 1.0) };
        self.sticks[stick as usize] = value;
        for (button, sign) in buttons_of(stick).iter().filter_map(|(name, sign)| Some((Button::named(name)?, sign))) {
            let threshold = if self.held.contains(&button) { RELEASED_AT } else { PRESSED_AT };
            self.set_button(button, value * sign >= threshold);
        }
    }

    /// The dead zone is round, since one for each axis would make a stick cling to those.
    pub fn value(&self, stick: Stick, dead_zone: f32) -> f32 {
        let index = stick as usize;
        let tilt = Vec2::new(self.sticks[index], if index < 4 { self.sticks[index ^ 1] } else { 0.0 });
        match tilt.length() {
            length if length > dead_zone => tilt.x / length * (length.min(1.0) - dead_zone) / (1.0 - dead_zone),
            _ => 0.0,
        }
    }
}
