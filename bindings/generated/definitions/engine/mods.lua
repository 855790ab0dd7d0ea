---@meta engine.mods
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The mods that have been found. A change is stored with the player's settings, and applies once the tick has ended. A
---mod may only look.
---@class engine.mods
local mods = {}

---All of them, in load order.
---@return ModInfo[]
function mods.list() end

---Opens the engine's own list, as F9 does. There the player can also trust a mod.
function mods.show_list() end

---Switches a mod on or off.
---@param name string
---@param is_enabled boolean
function mods.set_enabled(name, is_enabled) end

---Has these load first, in this order, as far as their dependencies allow.
---@param names string[]
function mods.set_order(names) end

---For the tools alone: lets a mod's shaders and editor scripts load, or no longer.
---@param name string
---@param is_trusted boolean
function mods.set_trusted(name, is_trusted) end

---For the tools alone: the folders that mods are looked for in.
---@return string[]
function mods.folders() end

---For the tools alone: whether `show_list` has been called since the last call.
---@return boolean
function mods.take_list_request() end

---The names of the mods whose patches set a field of a file, in load order. The last wins.
---@param path string
---@param keys string[]
---@return string[]
function mods.setters(path, keys) end

return mods
