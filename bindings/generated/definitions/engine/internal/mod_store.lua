---@meta engine.internal.mod_store
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The host's half of mods.
---@class engine.internal.mod_store
local mod_store = {}

---The path that names the very file which a path leads to: a mod's starts with `mods/NAME/`. Nil if there is none.
---@param path string
---@return string?
function mod_store.place(path) end

---Whether a mod has a script in place of one of the game's.
---@param name string
---@return boolean
function mod_store.replaces_scripts(name) end

---The mod that is answerable for an error in a file that a message names.
---@param message string
---@return string?
function mod_store.behind(message) end

---The bytes of Lua's and the entities that each mod may have.
---@return number
---@return integer
function mod_store.budgets() end

---Reports why a mod has been stopped, and may have its files taken away before the next tick.
---@param name string
---@param message string
---@param details string
---@param withdraws_files boolean
function mod_store.stop(name, message, details, withdraws_files) end

---For when the mods that were only paused run again.
function mod_store.resume() end

---For when other mods have become active.
function mod_store.bind_input() end

---The roots of the instances whose prefabs are gone.
---@return Entity[]
function mod_store.orphans() end

---All of a mod's own settings.
---@param name string
---@return any
function mod_store.settings(name) end

---Stores one of them.
---@param name string
---@param key string
---@param value any
function mod_store.store_setting(name, key, value) end

return mod_store
