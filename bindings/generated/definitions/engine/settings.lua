---@meta engine.settings
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The player's own choices, kept in their data folder from one run to the next. Saved games and rewinds leave them
---alone. Each spec starts with none, and writes no file.
---@class engine.settings
local settings = {}

---A copy of what is stored under a key, or else the default.
---@param key string
---@param default any
---@return any
function settings.get(key, default) end

---Stores plain data under a key, and writes the file if that changes it. Nil removes the key.
---@param key string
---@param value any
function settings.set(key, value) end

---The keys that have values, sorted.
---@return string[]
function settings.keys() end

return settings
