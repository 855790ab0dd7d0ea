//! Input as the simulation sees it: named actions and axes that hold still for a tick.

mod devices;
mod history;
mod map;

pub use devices::Devices;
pub use history::{InputHistory, PastTick};
pub use map::{AxisBinding, Button, InputMap, MouseAxis};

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
}

impl Default for InputFrame {
    fn default() -> Self {
        let (down, repressed, axes) = Default::default();
        Self { down, repressed, axes, pointer: [0.0; 2], viewport: [1280, 720] }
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
}

impl Input {
    pub(crate) fn new(map: InputMap) -> Self {
        let (previous, current, next, injected, tapped) = Default::default();
        Self { map, previous, current, next, injected, tapped }
    }

    pub(crate) fn begin_tick(&mut self) {
        self.previous = std::mem::replace(&mut self.current, self.next.clone());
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
        self.tapped.clear();
    }

    pub fn frame(&self) -> &InputFrame {
        &self.current
    }

    pub fn is_down(&self, action: &str) -> Result<bool> {
        check_name("action", "actions", action, &self.map.actions).map(|()| self.current.down.contains(action))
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
        check_name("action", "actions", &action, &self.map.actions)?;
        if !is_down {
            self.injected.down.remove(&action);
        } else if self.injected.down.insert(action.clone()) {
            self.tapped.insert(action);
        }
        Ok(())
    }

    pub fn inject_press(&mut self, action: String) -> Result<()> {
        check_name("action", "actions", &action, &self.map.actions)?;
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
