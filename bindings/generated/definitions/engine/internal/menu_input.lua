---@meta engine.internal.menu_input
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---What `engine.gui` hears, and what it keeps from the game. `scripts/engine/gui/commands.lua` names the bits.
---@class engine.internal.menu_input
local menu_input = {}

---The bits of the commands that are held and that have begun, and the wheel's turn.
---@return integer
---@return integer
---@return number
function menu_input.read() end

---Whether the pointer is not where it was a tick ago.
---@return boolean
function menu_input.has_pointer_moved() end

---This tick's typing.
---@return Keystroke[]
function menu_input.typed() end

---Hides from the game the actions that these commands have begun, and for this tick all axes, the wheel or the keys
---that type.
---@param commands integer
---@param axes boolean
---@param wheel boolean
---@param typing boolean
function menu_input.take(commands, axes, wheel, typing) end

return menu_input
