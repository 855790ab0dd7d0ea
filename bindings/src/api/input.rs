use crate::{Host, binding::HostPart};
use moonseed_base::{Reflect, Result, Value, api, fail};
use moonseed_world::{
    World,
    input::{AxisBinding, Button, InputMap, Keystroke, PadEvent, Simulated, Stick},
};

const MAX_SIMULATED_GAMEPADS: u32 = 16;
const MAX_SCREEN_SIDE: u32 = 16384;

/// What a player plays with.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
enum InputDevice {
    /// With the mouse.
    Keyboard,
    /// Any of them.
    Gamepad,
}

fn simulated(host: &mut Host) -> Result<&mut Simulated> {
    World::write(host)?;
    host.load_bindings()?;
    Ok(host.world.input.simulated.get_or_insert_default())
}

fn simulate_on(host: &mut Host, gamepad: Option<u32>, event: PadEvent) -> Result<()> {
    let number = gamepad.unwrap_or(1);
    if !(1..=MAX_SIMULATED_GAMEPADS).contains(&number) {
        fail!("argument 'gamepad': gamepads are numbered from 1 to {MAX_SIMULATED_GAMEPADS}");
    }
    simulated(host).map(|simulated| simulated.devices.hear_gamepad(number as usize, event))
}

/// The actions and axes that `input` in `scripts/conf.lua` names. They are sampled once for each tick, and a press
/// shorter than a tick still counts.
#[api(module = "engine.input")]
impl InputModule {
    /// Whether an action is held in this tick.
    fn is_down(world: &World, action: String) -> Result<bool> {
        world.input.is_down(&action)
    }

    /// Whether an action began in this tick.
    fn was_pressed(world: &World, action: String) -> Result<bool> {
        world.input.was_pressed(&action)
    }

    /// Whether an action ended in this tick.
    fn was_released(world: &World, action: String) -> Result<bool> {
        world.input.was_released(&action)
    }

    /// An axis's value in this tick: -1, 0 or 1 from its keys or else its stick's, plus the mouse's movement if that
    /// drives it.
    fn axis(world: &World, axis: String) -> Result<f32> {
        world.input.axis(&axis)
    }

    /// The mouse pointer's x and y, in pixels from the picture's top left corner.
    fn pointer(world: &World) -> (f32, f32) {
        world.input.frame().pointer.into()
    }

    /// What the player last pressed a button of, for showing the right prompts. A push of a stick counts.
    fn device(world: &World) -> InputDevice {
        if world.input.frame().uses_gamepad { InputDevice::Gamepad } else { InputDevice::Keyboard }
    }

    /// How many gamepads are plugged in.
    fn gamepad_count(world: &World) -> u32 {
        world.input.frame().gamepads
    }

    /// The name of the first key or button that was pressed since the last tick, bound or not. It is for rebinding.
    fn pressed_button(world: &World) -> Option<Button> {
        world.input.frame().button
    }

    /// A copy of the input map, with the player's changes.
    fn bindings(host: &mut Host) -> Result<InputMap> {
        host.load_bindings().map(|()| host.world.input.map().clone())
    }

    /// Gives an action other keys and buttons, and keeps that in the player's settings. With nil it has the game's again.
    fn rebind(host: &mut Host, action: String, buttons: Option<Vec<Button>>) -> Result<()> {
        host.world.input.check_action(&action)?;
        host.rebind(&["actions", &action], buttons.to_value())
    }

    /// Likewise replaces all that drives an axis.
    fn rebind_axis(host: &mut Host, axis: String, binding: Option<AxisBinding>) -> Result<()> {
        host.world.input.axis(&axis)?;
        host.rebind(&["axes", &axis], binding.to_value())
    }

    /// Forgets all the player's changes.
    fn reset_bindings(host: &mut Host) -> Result<()> {
        host.rebind(&[], Value::Nil)
    }

    /// Holds an action down from the next tick on, as the player might. For specs, demos and bots.
    fn hold(world: &mut World, action: String) -> Result<()> {
        world.input.inject_action(action, true)
    }

    /// Ends a `hold`.
    fn release(world: &mut World, action: String) -> Result<()> {
        world.input.inject_action(action, false)
    }

    /// Holds an action down for the next tick alone.
    fn press(world: &mut World, action: String) -> Result<()> {
        world.input.inject_press(action)
    }

    /// Gives an axis a value from the next tick on. Zero hands it back to the player.
    fn set_axis(world: &mut World, axis: String, value: f32) -> Result<()> {
        world.input.inject_axis(axis, value)
    }

    /// Presses or lets go of a key or a button, which the next tick sees through the bindings. A gamepad's is on the
    /// simulated one of that number, by default 1, and plugs it in.
    fn simulate_button(host: &mut Host, button: Button, is_down: bool, gamepad: Option<u32>) -> Result<()> {
        match button.is_of_gamepad() {
            true => simulate_on(host, gamepad, PadEvent::Button(button, is_down)),
            false => simulated(host).map(|simulated| simulated.devices.set_button(button, is_down)),
        }
    }

    /// Likewise moves a stick or a trigger. The dead zone applies.
    fn simulate_stick(host: &mut Host, stick: Stick, value: f32, gamepad: Option<u32>) -> Result<()> {
        simulate_on(host, gamepad, PadEvent::Moved(stick, value))
    }

    /// Plugs a simulated gamepad in, or pulls it out.
    fn simulate_gamepad(host: &mut Host, is_plugged_in: bool, gamepad: Option<u32>) -> Result<()> {
        simulate_on(host, gamepad, if is_plugged_in { PadEvent::Connected } else { PadEvent::Disconnected })
    }

    /// Holds the mouse pointer at a pixel from the next tick on. With neither number, the player has it again.
    fn simulate_pointer(host: &mut Host, x: Option<f32>, y: Option<f32>) -> Result<()> {
        if x.is_some() != y.is_some() {
            fail!("expected both x and y, or neither");
        }
        simulated(host).map(|simulated| simulated.pointer = x.zip(y).map(|(x, y)| [x, y]))
    }

    /// Turns the mouse's wheel; away from the player is positive.
    fn simulate_wheel(host: &mut Host, notches: f32) -> Result<()> {
        simulated(host).map(|simulated| simulated.devices.add_wheel(notches))
    }

    /// Types into the text field that has the keyboard in the next tick.
    fn simulate_typing(host: &mut Host, keystroke: Keystroke) -> Result<()> {
        simulated(host).map(|simulated| simulated.devices.add_keystroke(keystroke))
    }

    /// Tells the coming ticks, and a spec's frames, that the picture has so many pixels.
    fn simulate_screen(host: &mut Host, width: u32, height: u32) -> Result<()> {
        if ![width, height].iter().all(|side| (1..=MAX_SCREEN_SIDE).contains(side)) {
            fail!("a screen's sides go from 1 to {MAX_SCREEN_SIDE}, got {width} by {height}");
        }
        simulated(host).map(|simulated| simulated.viewport = Some([width, height]))
    }
}

/// What `engine.gui` hears, and what it keeps from the game. `scripts/engine/gui/commands.lua` names the bits.
#[api(module = "engine.internal.menu_input")]
impl MenuInputModule {
    /// The bits of the commands that are held and that have begun, and the wheel's turn.
    fn read(world: &World) -> (u32, u32, f32) {
        let menu = &world.input.frame().menu;
        (menu.held, menu.pressed, menu.wheel)
    }

    /// Whether the pointer is not where it was a tick ago.
    fn has_pointer_moved(world: &World) -> bool {
        world.input.has_pointer_moved()
    }

    /// This tick's typing.
    fn typed(world: &World) -> Vec<Keystroke> {
        world.input.frame().menu.typed.clone()
    }

    /// Hides from the game the actions that these commands have begun, and for this tick all axes, the wheel or the keys
    /// that type.
    fn take(world: &mut World, commands: u32, axes: bool, wheel: bool, typing: bool) {
        world.input.take_commands(commands);
        let taken = &mut world.input.taken;
        (taken.axes, taken.wheel, taken.typing) = (axes, wheel, typing);
    }
}
