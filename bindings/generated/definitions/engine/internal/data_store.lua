---@meta engine.internal.data_store
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The host's half of game data, and of the shapes that Lua declares.
---@class engine.internal.data_store
local data_store = {}

---A path as the watcher spells it.
---@param path string
---@return string
function data_store.normalise(path) end

---What a data file holds, checked against a shape.
---@param path string
---@param shape any
---@return any
function data_store.read(path, shape) end

---Why a data file cannot be read, or else which of the files that it names are missing.
---@param path string
---@return string[]
function data_store.problems(path) end

---A value checked against a shape, or else nil and what is wrong.
---@param shape any
---@param value any
---@return any
---@return string?
function data_store.conform(shape, value) end

---Raises unless a value is plain data.
---@param value any
function data_store.check(value) end

return data_store
