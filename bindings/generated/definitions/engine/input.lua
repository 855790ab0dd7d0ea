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

---An axis's value in this tick: -1, 0 or 1 from its keys, plus the mouse's movement if that drives it.
---@param axis string
---@return number
function input.axis(axis) end

---The mouse pointer's x and y, in pixels from the picture's top left corner.
---@return number
---@return number
function input.pointer() end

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

return input
