---@meta engine.input
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The actions and axes that `input` in `scripts/conf.lua` names. They are sampled once for each tick, and a press
---shorter than a tick still counts.
---@class engine.input
local input = {}

---Whether an action is held in this tick.
---@param action string
---@return boolean
function input.is_down(action) end

---Whether an action began in this tick.
---@param action string
---@return boolean
function input.was_pressed(action) end

---Whether an action ended in this tick.
---@param action string
---@return boolean
function input.was_released(action) end

---An axis's value in this tick: -1, 0 or 1 from its keys or else its stick's, plus the mouse's movement if that
---drives it.
---@param axis string
---@return number
function input.axis(axis) end

---The mouse pointer's x and y, in pixels from the picture's top left corner.
---@return number
---@return number
function input.pointer() end

---What the player last pressed a button of, for showing the right prompts. A push of a stick counts.
---@return InputDevice
function input.device() end

---How many gamepads are plugged in.
---@return integer
function input.gamepad_count() end

---The name of the first key or button that was pressed since the last tick, bound or not. It is for rebinding.
---@return string?
function input.pressed_button() end

---A copy of the input map, with the player's changes.
---@return InputMap
function input.bindings() end

---Gives an action other keys and buttons, and keeps that in the player's settings. With nil it has the game's again.
---@param action string
---@param buttons string[]?
function input.rebind(action, buttons) end

---Likewise replaces all that drives an axis.
---@param axis string
---@param binding AxisBinding?
function input.rebind_axis(axis, binding) end

---Forgets all the player's changes.
function input.reset_bindings() end

---Holds an action down from the next tick on, as the player might. For specs, demos and bots.
---@param action string
function input.hold(action) end

---Ends a `hold`.
---@param action string
function input.release(action) end

---Holds an action down for the next tick alone.
---@param action string
function input.press(action) end

---Gives an axis a value from the next tick on. Zero hands it back to the player.
---@param axis string
---@param value number
function input.set_axis(axis, value) end

---Presses or lets go of a key or a button, which the next tick sees through the bindings. A gamepad's is on the
---simulated one of that number, by default 1, and plugs it in.
---@param button string
---@param is_down boolean
---@param gamepad integer?
function input.simulate_button(button, is_down, gamepad) end

---Likewise moves a stick or a trigger. The dead zone applies.
---@param stick Stick
---@param value number
---@param gamepad integer?
function input.simulate_stick(stick, value, gamepad) end

---Plugs a simulated gamepad in, or pulls it out.
---@param is_plugged_in boolean
---@param gamepad integer?
function input.simulate_gamepad(is_plugged_in, gamepad) end

---Holds the mouse pointer at a pixel from the next tick on. With neither number, the player has it again.
---@param x number?
---@param y number?
function input.simulate_pointer(x, y) end

---Turns the mouse's wheel; away from the player is positive.
---@param notches number
function input.simulate_wheel(notches) end

---Types into the text field that has the keyboard in the next tick.
---@param keystroke Keystroke
function input.simulate_typing(keystroke) end

---Tells the coming ticks, and a spec's frames, that the picture has so many pixels.
---@param width integer
---@param height integer
function input.simulate_screen(width, height) end

return input
