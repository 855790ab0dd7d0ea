//! Input as the simulation sees it: named actions and axes that hold still for a tick.

mod devices;
mod gamepad;
mod history;
mod map;

pub use devices::Devices;
pub use gamepad::PadEvent;
pub use history::{InputHistory, PastTick};
pub use map::{AxisBinding, Button, InputMap, MouseAxis, Stick};

use moonseed_base::{Result, did_you_mean, fail};
use std::collections::{BTreeMap, BTreeSet};

/// All that one tick learns from the player. A recording is a list of these.
#[derive(Clone, Debug, PartialEq)]
pub struct InputFrame {
    pub down: BTreeSet<String>,
    /// Actions that were let go and pressed again since the last tick, and so are down in both.
    pub repressed: BTreeSet<String>,
    /// Those at zero are left out.
    pub axes: BTreeMap<String, f32>,
    /// In pixels from the picture's top left corner.
    pub pointer: [f32; 2],
    /// The picture's size in pixels.
    pub viewport: [u32; 2],
    /// The first that was pressed since the last tick, bound or not.
    pub button: Option<Button>,
    /// How many are plugged in.
    pub gamepads: u32,
    pub uses_gamepad: bool,
}

impl Default for InputFrame {
    fn default() -> Self {
        let (down, repressed, axes, button, gamepads, uses_gamepad) = Default::default();
        Self { down, repressed, axes, pointer: [0.0; 2], viewport: [1280, 720], button, gamepads, uses_gamepad }
    }
}

#[derive(Clone)]
pub struct Input {
    map: InputMap,
    previous: InputFrame,
    current: InputFrame,
    /// What the player or a recording gives the next tick.
    pub next: InputFrame,
    /// What scripts hold down on the player's behalf.
    injected: InputFrame,
    /// Actions that scripts pressed since the last tick. Each is down for a tick even if it was let go at once.
    tapped: BTreeSet<String>,
    /// Devices that scripts work on the player's behalf.
    pub simulated: Option<Box<Devices>>,
}

impl Input {
    pub(crate) fn new(map: InputMap) -> Self {
        let (previous, current, next, injected, tapped, simulated) = Default::default();
        Self { map, previous, current, next, injected, tapped, simulated }
    }

    pub(crate) fn begin_tick(&mut self) {
        self.previous = std::mem::replace(&mut self.current, self.next.clone());
        if let Some(devices) = &mut self.simulated {
            let (frame, current) = (devices.sample(&self.map, self.current.viewport), &mut self.current);
            current.down.extend(frame.down);
            current.repressed.extend(frame.repressed);
            current.axes.extend(frame.axes);
            current.button = current.button.or(frame.button);
            current.gamepads += frame.gamepads;
            current.uses_gamepad |= frame.uses_gamepad;
        }
        self.current.repressed.extend(self.tapped.iter().cloned());
        self.current.down.extend(self.injected.down.iter().cloned().chain(std::mem::take(&mut self.tapped)));
        self.current.axes.extend(self.injected.axes.iter().map(|(name, value)| (name.clone(), *value)));
    }

    pub fn map(&self) -> &InputMap {
        &self.map
    }

    pub fn set_map(&mut self, map: InputMap) {
        self.map = map;
    }

    /// For a world that takes another's place: the player's hands stay where they are.
    pub fn hold_as(&mut self, other: &Self) {
        self.injected.clone_from(&other.injected);
        self.simulated.clone_from(&other.simulated);
        self.tapped.clear();
    }

    pub fn frame(&self) -> &InputFrame {
        &self.current
    }

    pub fn check_action(&self, action: &str) -> Result<()> {
        check_name("action", "actions", action, &self.map.actions)
    }

    pub fn is_down(&self, action: &str) -> Result<bool> {
        self.check_action(action).map(|()| self.current.down.contains(action))
    }

    pub fn was_pressed(&self, action: &str) -> Result<bool> {
        Ok(self.is_down(action)? && (!self.previous.down.contains(action) || self.current.repressed.contains(action)))
    }

    pub fn was_released(&self, action: &str) -> Result<bool> {
        Ok((!self.is_down(action)? || self.current.repressed.contains(action)) && self.previous.down.contains(action))
    }

    pub fn axis(&self, axis: &str) -> Result<f32> {
        check_name("axis", "axes", axis, &self.map.axes).map(|()| self.current.axes.get(axis).copied().unwrap_or(0.0))
    }

    pub fn inject_action(&mut self, action: String, is_down: bool) -> Result<()> {
        self.check_action(&action)?;
        if !is_down {
            self.injected.down.remove(&action);
        } else if self.injected.down.insert(action.clone()) {
            self.tapped.insert(action);
        }
        Ok(())
    }

    pub fn inject_press(&mut self, action: String) -> Result<()> {
        self.check_action(&action)?;
        self.tapped.insert(action);
        Ok(())
    }

    /// Zero hands the axis back to the player.
    pub fn inject_axis(&mut self, axis: String, value: f32) -> Result<()> {
        check_name("axis", "axes", &axis, &self.map.axes)?;
        match value {
            0.0 => self.injected.axes.remove(&axis),
            _ => self.injected.axes.insert(axis, value),
        };
        Ok(())
    }
}

fn check_name<T>(noun: &str, field: &str, name: &str, declared: &BTreeMap<String, T>) -> Result<()> {
    if !declared.contains_key(name) {
        let hint = did_you_mean(name, declared.keys().map(String::as_str));
        fail!("there is no {noun} '{name}' under input.{field} in scripts/conf.lua{hint}");
    }
    Ok(())
}
