---@meta engine.window
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The game's window. Without one, as in a spec, the settings are only kept. Saved games and rewinds leave them alone.
---@class engine.window
local window = {}

---Changes the given settings from the next frame on, and leaves the others. They start as `window` in
---`scripts/conf.lua` has them.
---@param changes WindowConfig
function window.configure(changes) end

---A copy of the settings, as they were asked for.
---@return WindowConfig
function window.settings() end

return window
