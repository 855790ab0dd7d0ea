//! Input as the simulation sees it: named actions and axes that hold still for a tick.

mod devices;
mod gamepad;
mod history;
mod map;
mod menu;

pub use devices::Devices;
pub use gamepad::PadEvent;
pub use history::{InputHistory, PastTick};
pub use map::{AxisBinding, Button, InputMap, MouseAxis, Stick};
pub use menu::{EditingKey, Keystroke, MenuInput, MenuMap};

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
    /// What the system scales programs by on the window's screen.
    pub system_scale: f32,
    pub menu: MenuInput,
}

impl Default for InputFrame {
    fn default() -> Self {
        let (down, repressed, axes, button, gamepads, uses_gamepad, menu) = Default::default();
        let (pointer, viewport, system_scale) = ([0.0; 2], [1280, 720], 1.0);
        Self { down, repressed, axes, pointer, viewport, button, gamepads, uses_gamepad, system_scale, menu }
    }
}

/// What scripts do in the player's place.
#[derive(Clone, Default)]
pub struct Simulated {
    pub devices: Devices,
    pub pointer: Option<[f32; 2]>,
    pub viewport: Option<[u32; 2]>,
}

/// What the game's UI has taken, so that the game does not see it too.
#[derive(Clone, Default)]
pub struct Taken {
    /// Each until it has been let go.
    actions: BTreeSet<String>,
    /// These three for this tick.
    pub axes: bool,
    pub wheel: bool,
    pub typing: bool,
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
    pub simulated: Option<Box<Simulated>>,
    pub taken: Taken,
}

impl Input {
    pub(crate) fn new(map: InputMap) -> Self {
        let (previous, current, next, injected, tapped, simulated, taken) = Default::default();
        Self { map, previous, current, next, injected, tapped, simulated, taken }
    }

    pub(crate) fn begin_tick(&mut self) {
        self.previous = std::mem::replace(&mut self.current, self.next.clone());
        if let Some(simulated) = &mut self.simulated {
            let (frame, current) = (simulated.devices.sample(&self.map, self.current.viewport), &mut self.current);
            current.pointer = simulated.pointer.unwrap_or(current.pointer);
            current.viewport = simulated.viewport.unwrap_or(current.viewport);
            current.menu.held |= frame.menu.held;
            current.menu.pressed |= frame.menu.pressed;
            current.menu.wheel += frame.menu.wheel;
            current.menu.typed.extend(frame.menu.typed);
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

    /// For once this tick's input is final, which a rewind has the last word on.
    pub fn give_back(&mut self) {
        let mut actions = std::mem::take(&mut self.taken).actions;
        actions.retain(|action| self.previous.down.contains(action) && !self.current.repressed.contains(action));
        self.taken.actions = actions;
    }

    /// Hides the actions that have just begun, and that share a button with the menu's commands of these bits.
    pub fn take_commands(&mut self, bits: u32) {
        let used: Vec<&[Button]> = self.map.menu.commands().filter(|(bit, _)| bits & bit != 0).map(|it| it.1).collect();
        let shared =
            self.map.actions.iter().filter(|(_, own)| used.iter().copied().flatten().any(|it| own.contains(it)));
        let begun: Vec<String> =
            shared.map(|it| it.0).filter(|it| self.was_pressed(it).unwrap_or(false)).cloned().collect();
        self.taken.actions.extend(begun);
    }

    pub fn has_pointer_moved(&self) -> bool {
        self.current.pointer != self.previous.pointer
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
        self.check_action(action).map(|()| self.current.down.contains(action) && !self.taken.actions.contains(action))
    }

    pub fn was_pressed(&self, action: &str) -> Result<bool> {
        Ok(self.is_down(action)? && (!self.previous.down.contains(action) || self.current.repressed.contains(action)))
    }

    pub fn was_released(&self, action: &str) -> Result<bool> {
        let is_up = !self.is_down(action)? || self.current.repressed.contains(action);
        Ok(is_up && self.previous.down.contains(action) && !self.taken.actions.contains(action))
    }

    pub fn axis(&self, axis: &str) -> Result<f32> {
        check_name("axis", "axes", axis, &self.map.axes)?;
        let is_taken = self.taken.axes || self.taken.wheel && self.map.axes[axis].mouse == Some(MouseAxis::Wheel);
        Ok(self.current.axes.get(axis).copied().filter(|_| !is_taken).unwrap_or(0.0))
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
