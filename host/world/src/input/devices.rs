//! Gathers what the keyboard, the mouse and gamepads do between two ticks.

use super::{Button, InputFrame, InputMap, Keystroke, MenuInput, MouseAxis, PadEvent, gamepad::Gamepad};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default)]
pub struct Devices {
    held: BTreeSet<Button>,
    /// Since the last sample, so that a press shorter than a tick is not lost.
    pressed: BTreeSet<Button>,
    held_at_last_sample: BTreeSet<Button>,
    pointer: Vec2,
    motion: Vec2,
    wheel: f32,
    typed: Vec<Keystroke>,
    /// All drive the same actions.
    gamepads: BTreeMap<usize, Gamepad>,
    first_pressed: Option<Button>,
    /// Whether the last button to be pressed was a gamepad's.
    uses_gamepad: bool,
}

impl Devices {
    pub fn set_button(&mut self, button: Button, is_down: bool) {
        if !is_down {
            self.held.remove(&button);
        } else if self.held.insert(button) {
            self.pressed.insert(button);
            self.first_pressed.get_or_insert(button);
            self.uses_gamepad = button.is_of_gamepad();
        }
    }

    /// Any event but its unplugging counts as a gamepad's arrival.
    pub fn hear_gamepad(&mut self, number: usize, event: PadEvent) {
        let gamepad = self.gamepads.entry(number).or_default();
        let before = gamepad.held.clone();
        match event {
            PadEvent::Connected => {}
            PadEvent::Disconnected => *gamepad = Gamepad::default(),
            PadEvent::Button(button, is_down) => gamepad.set_button(button, is_down),
            PadEvent::Moved(stick, value) => gamepad.move_stick(stick, value),
        }
        for button in &before ^ &gamepad.held {
            self.set_button(button, self.gamepads.values().any(|it| it.held.contains(&button)));
        }
        if event == PadEvent::Disconnected {
            self.gamepads.remove(&number);
            self.uses_gamepad &= !self.gamepads.is_empty();
        }
    }

    /// For a window that has lost the focus, and so will not hear of keys being let go.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.gamepads.values_mut().for_each(|gamepad| *gamepad = Gamepad::default());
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

    pub fn add_keystroke(&mut self, keystroke: Keystroke) {
        self.typed.push(keystroke);
    }

    fn sample_menu(&mut self, map: &InputMap) -> MenuInput {
        let bits_of = |set: &BTreeSet<Button>| {
            map.menu.commands().filter(|(_, buttons)| buttons.iter().any(|it| set.contains(it))).map(|it| it.0).sum()
        };
        let (held, pressed) = (bits_of(&self.held), bits_of(&self.pressed));
        MenuInput { held, pressed, wheel: self.wheel, typed: std::mem::take(&mut self.typed) }
    }

    /// What has happened since the last sample, in the game's own words.
    pub fn sample(&mut self, map: &InputMap, viewport: [u32; 2]) -> InputFrame {
        let menu = self.sample_menu(map);
        let any_down =
            |buttons: &[Button]| buttons.iter().any(|it| self.held.contains(it) || self.pressed.contains(it));
        let mut frame = InputFrame {
            pointer: self.pointer.into(),
            viewport,
            menu,
            button: self.first_pressed,
            gamepads: self.gamepads.len() as u32,
            uses_gamepad: self.uses_gamepad,
            ..InputFrame::default()
        };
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
            let tilts = self.gamepads.values().filter_map(|gamepad| Some(gamepad.value(axis.stick?, map.dead_zone)));
            let tilt = tilts.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
            let value = if keys == 0.0 { tilt * axis.stick_scale } else { keys } + mouse * axis.mouse_scale;
            if value != 0.0 && value.is_finite() {
                frame.axes.insert(name.clone(), value);
            }
        }
        self.pressed.clear();
        self.held_at_last_sample.clone_from(&self.held);
        (self.motion, self.wheel, self.first_pressed) = (Vec2::ZERO, 0.0, None);
        frame
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{AxisBinding, Input, Stick};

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

    #[test]
    fn losing_the_focus_lets_go_of_keys_buttons_and_sticks() {
        let [space, south] = ["space", "pad_south"].map(|name| Button::named(name).unwrap());
        let axis = AxisBinding { stick: Some(Stick::LeftX), ..AxisBinding::default() };
        let actions = [("jump".to_owned(), vec![space]), ("fire".to_owned(), vec![south])].into();
        let map = InputMap { actions, axes: [("right".to_owned(), axis)].into(), ..InputMap::default() };
        let mut devices = Devices::default();
        devices.set_button(space, true);
        devices.hear_gamepad(3, PadEvent::Button(south, true));
        devices.hear_gamepad(3, PadEvent::Moved(Stick::LeftX, 1.0));
        let counts = |frame: InputFrame| (frame.down.len(), frame.axes.len(), frame.gamepads);
        assert_eq!(counts(devices.sample(&map, [1, 1])), (2, 1, 1));
        devices.release_all();
        assert_eq!(counts(devices.sample(&map, [1, 1])), (0, 0, 1));
    }
}
