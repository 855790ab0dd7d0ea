---@meta engine.internal.var_store
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The host's half of vars.
---@class engine.internal.var_store
local var_store = {}

---The host's vars by name, each as `vars.define` takes it.
---@return any
function var_store.declared() end

---Changes one of those.
---@param name string
---@param value any
function var_store.apply(name, value) end

---The values that a game starts with. A recording holds them, as they change without the project's other files.
---@return any
---@return string[]
function var_store.read_first() end

---The values in the file as it is now, and a message for each that no var can have.
---@return any
---@return string[]
function var_store.read() end

---Stores a value in the file, or for nil takes it out.
---@param name string
---@param value any
function var_store.write(name, value) end

return var_store
