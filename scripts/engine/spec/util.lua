-- Copying and list helpers. The public names are those of `luassert.util`, which custom assertions rely on.

local lazy = require("engine.spec.lazy")

---@module "engine.spec.compare"
local compare = lazy("compare")
---@module "engine.spec.format"
local format = lazy("format")

local util = {}

---Lets a matcher ask about the identity of an argument of which it is given a copy.
---@type table<table, table>
local originals = setmetatable({}, { __mode = "k" })

---@type fun(...): spec.Arguments
util.pack = table.pack
util.make_arglist = util.pack

---@param values table
---@param first? integer
---@param last? integer
---@return any ...
function util.unpack(values, first, last)
    return unpack(values, first or 1, last or values.n or #values)
end

---Like `table.insert`, for a list that may hold nils and so keeps its length in `n`.
---@param values table
---@param ... any The value, or a position and the value.
function util.tinsert(values, ...)
    local length = values.n or #values
    local position, value = ...
    if select("#", ...) < 2 then
        position, value = length + 1, position
    end
    for index = length, position, -1 do
        values[index + 1] = values[index]
    end
    values[position] = value
    values.n = math.max(length + 1, position)
end

---Like `table.remove`, for a list that may hold nils and so keeps its length in `n`.
---@param values table
---@param position? integer
---@return any removed
function util.tremove(values, position)
    local length = values.n or #values
    position = position or length
    if position < 1 or position > length then
        return nil
    end
    local removed = values[position]
    for index = position, length do
        values[index] = values[index + 1]
    end
    values.n = length - 1
    return removed
end

---Empties a list, so that a custom assertion can refill it with the values for its message.
---@param values table
function util.cleararglist(values)
    for index = values.n or #values, 1, -1 do
        values[index] = nil
    end
    values.n = nil
end

---@param value any
---@return boolean
function util.callable(value)
    return type(value) == "function" or compare.meta(value, "__call") ~= nil
end

---@param value any
---@return boolean
function util.hastostring(value)
    return type(value) ~= "number" and format.own_text(value) ~= nil
end

---@param left any
---@param right any
---@param ignore_eq? boolean
---@return boolean
function util.deepcompare(left, right, ignore_eq)
    return compare.same(left, right, not ignore_eq)
end

---@param original table
---@param copy table
---@return table copy
local function with_metatable_of(original, copy)
    local metatable = getmetatable(original)
    return type(metatable) == "table" and setmetatable(copy, metatable) or copy
end

---@generic T
---@param value T
---@return T
function util.shallowcopy(value)
    if type(value) ~= "table" then
        return value
    end
    -- selene: allow(manual_table_clone)
    local copy = {}
    -- `table.clone` refuses a table whose metatable is protected.
    for key, field in next, value do
        copy[key] = field
    end
    return with_metatable_of(value, copy)
end

---@param value any
---@param copies table<table, table>
---@return any
local function deep_copy(value, copies)
    if type(value) ~= "table" or compare.meta(value, "__spy") or compare.meta(value, "__matcher") then
        return value
    elseif copies[value] then
        return copies[value]
    end
    local copy = {}
    copies[value], originals[copy] = copy, value
    for key, field in next, value do
        copy[key] = deep_copy(field, copies)
    end
    return with_metatable_of(value, copy)
end

---Copies a table and those in it. Keys, metatables, spies and matchers are shared.
---@generic T
---@param value T
---@return T
function util.deepcopy(value)
    return deep_copy(value, {})
end

---@param value any
---@return any original What `deepcopy` made the value from, or else the value.
function util.original(value)
    return originals[value] or value
end

---@class spec.Record The arguments or the results of one call.
---@field vals spec.Arguments As they were then.
---@field refs spec.Arguments The values themselves, which may have changed since.

---@param values spec.Arguments
---@return spec.Record
function util.copyargs(values)
    return { vals = util.deepcopy(values), refs = values }
end

---@param level? integer
---@return integer level The error level of the caller's caller.
function util.errorlevel(level)
    return (level or 1) + 1
end

return util
