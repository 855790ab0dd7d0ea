-- Copies and compares plain data.

local raw = require("engine.internal.raw")

local data = {
    ---Tables that are things in their own right, and never part of another's data: modules and behaviour instances.
    ---While an instance is on its entity, it has its owner here.
    ---@type table<table, true|InstanceOwner>
    identities = setmetatable({}, { __mode = "k" }),
}

local SEALED = {}

---Marks one of the engine's own tables as something that a snapshot holds on to, but does not look into.
---@generic T: table
---@param box T
---@return T
function data.seal(box)
    return table.freeze(setmetatable(box, SEALED))
end

---@param value table
---@return boolean
function data.is_sealed(value)
    return raw.get_metatable(value) == SEALED
end

---A deep copy that keeps metatables, and shares what cannot change or has an identity.
---@generic T
---@param value T
---@param copies? table<table, table>
---@return T
function data.copy(value, copies)
    if type(value) ~= "table" or data.identities[value] or table.isfrozen(value) then
        return value
    end
    copies = copies or {}
    if not copies[value] then
        local copy = {}
        copies[value] = copy
        for key, item in pairs(value) do
            copy[key] = data.copy(item, copies)
        end
        raw.set_metatable(copy, raw.get_metatable(value))
    end
    return copies[value]
end

---Equality that runs no script's metamethod, and under which NaN equals itself.
---@param a any
---@param b any
---@return boolean
function data.same(a, b)
    return rawequal(a, b) or type(a) ~= "table" and type(a) == type(b) and (a == b or a ~= a and b ~= b)
end

---@param a any
---@param b any
---@param assumed? table<table, table> Pairs that are being compared already.
---@return boolean
function data.equal(a, b, assumed)
    if data.same(a, b) or assumed and type(a) == "table" and rawequal(assumed[a], b) and b ~= nil then
        return true
    elseif type(a) ~= "table" or type(b) ~= "table" or data.identities[a] then
        return false
    end
    assumed = assumed or {}
    assumed[a] = b
    for key, item in pairs(a) do
        if not data.equal(item, rawget(b, key), assumed) then
            return false
        end
    end
    for key in pairs(b) do
        if rawget(a, key) == nil then
            return false
        end
    end
    return true
end

---Gives a table other contents.
---@param target table
---@param contents table
function data.refill(target, contents)
    local is_frozen = table.isfrozen(target)
    raw.set_read_only(target, false)
    for key in pairs(target) do
        if rawget(contents, key) == nil then
            rawset(target, key, nil)
        end
    end
    for key, value in pairs(contents) do
        rawset(target, key, value)
    end
    raw.set_read_only(target, is_frozen)
end

---Like `value or default`, for where false is a value.
---@param value any
---@param default any
---@return any
function data.first_set(value, default)
    if value == nil then
        return default
    end
    return value
end

---A new table with `true` under each of another's keys.
---@param map table
---@return table<any, true>
function data.keys_of(map)
    local keys = {}
    for key in pairs(map) do
        keys[key] = true
    end
    return keys
end

---The keys of a table that are strings, sorted.
---@param map table
---@return string[]
function data.names(map)
    local names = {}
    for key in pairs(map) do
        if type(key) == "string" then
            table.insert(names, key)
        end
    end
    table.sort(names)
    return names
end

return data
