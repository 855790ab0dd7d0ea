-- What the owners of a crowd of behaviour instances have in common, kept once as their metatable. An owner then has
-- three fields of its own, and takes a third of the memory.

local data = require("engine.internal.data")

---@class Mold
---@field name string
---@field class table
---@field definition Definition
---@field given? table<string, true> Sealed.
---@field is_started boolean
---@field is_running boolean An owner that differs has a field of its own.
---@field twin Mold The same, on the other side of `start`.

local molds = {}

---@param name string
---@param class table
---@param definition Definition
---@param given table<string, any>?
---@return Mold
local function make(name, class, definition, given)
    local names = given and next(given) and data.seal(data.keys_of(given))
    local waiting = { name = name, class = class, definition = definition, given = names }
    local started = table.clone(waiting)
    waiting.is_started, waiting.is_running, waiting.twin, waiting.__index = false, false, started, waiting
    started.is_started, started.is_running, started.twin, started.__index = true, true, waiting, started
    return waiting
end

---The mold of instances that have not started.
---@param name string
---@param class table
---@param definition Definition
---@param given table<string, any>? Only its keys count.
---@return Mold
function molds.find(name, class, definition, given)
    local key = name
    if given then
        for field in pairs(given) do
            key = key .. "\0" .. field
        end
    end
    local mold = definition.molds[key] or make(name, class, definition, given)
    definition.molds[key] = mold
    return mold
end

---@param owner InstanceOwner
---@param is_started boolean
function molds.set_started(owner, is_started)
    local mold = getmetatable(owner)
    setmetatable(owner, mold.is_started == is_started and mold or mold.twin)
end

---@param owner InstanceOwner
---@param definition Definition
---@param given table<string, any>?
function molds.recast(owner, definition, given)
    local mold = molds.find(owner.name, owner.class, definition, given)
    setmetatable(owner, owner.is_started and mold.twin or mold)
end

return molds
