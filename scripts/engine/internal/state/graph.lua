--!native
-- Copies all the Lua data that can be reached from one table, and brings it back later.
--
-- An object, which is a table with a metatable, comes back as the same table. A plain table comes back as a copy of its
-- copy, since only that has the very layout that it had, and so goes on to iterate in the order that it would have.

local baseline = require("engine.internal.baseline")
local data = require("engine.internal.data")
local raw = require("engine.internal.raw")

---@class Graph
---@field root table
---@field copies table<table, table>
---@field frozen table<table, true>
---@field upvalues table<function, table> Of the closures that were made at run time.
---@field buffers table<any, string>
---@field size integer How many values it holds.

local graph = {}

---@param original table
---@return table
local function clone(original)
    local metatable = raw.get_metatable(original)
    if not metatable then
        return table.clone(original)
    end
    -- `table.clone` refuses a protected metatable.
    local is_frozen = table.isfrozen(original)
    raw.set_read_only(original, false)
    raw.set_metatable(original, nil)
    local copy = table.clone(original)
    raw.set_metatable(original, metatable)
    raw.set_metatable(copy, metatable)
    raw.set_read_only(original, is_frozen)
    return copy
end

---Whether a function is one that the game has made at run time, and so has variables of its own.
---@param body function
---@return boolean
local function is_closure(body)
    local path = not baseline.functions[body] and debug.info(body, "s")
    return path and path ~= "[C]" and path:sub(1, 15) ~= "scripts/engine/"
end

---@param body function
---@return table
local function read_upvalues(body)
    local values = { n = 0 }
    while true do
        local name, value = raw.get_upvalue(body, values.n + 1)
        if not name then
            return values
        end
        values.n = values.n + 1
        values[values.n] = value
    end
end

---@param root table
---@param identities table[] These are copied too. Other tables with an identity, a module's, and sealed ones are not.
---@return Graph
function graph.take(root, identities)
    local copies, upvalues, buffers, frozen, waiting, size = {}, {}, {}, {}, {}, 0
    local has_identity, claimed = data.identities, baseline.claimed
    ---@param value any
    local function meet(value)
        if type(value) == "table" then
            local is_frozen = table.isfrozen(value)
            if not (copies[value] or has_identity[value] or claimed[value] or is_frozen and data.is_sealed(value)) then
                copies[value], frozen[value] = clone(value), is_frozen or nil
                table.insert(waiting, value)
            end
        elseif type(value) == "function" then
            if not upvalues[value] and is_closure(value) then
                upvalues[value] = read_upvalues(value)
                table.insert(waiting, upvalues[value])
            end
        elseif type(value) == "buffer" and not buffers[value] then
            buffers[value], size = buffer.tostring(value), size + buffer.len(value) / 32
        end
    end
    for _, identity in ipairs(identities) do
        copies[identity] = clone(identity)
        table.insert(waiting, identity)
    end
    meet(root)
    while #waiting > 0 do
        size = size + 2
        for key, value in pairs(table.remove(waiting)) do
            size = size + 1
            meet(value)
            if type(key) ~= "string" then
                meet(key)
            end
        end
    end
    return { root = root, copies = copies, frozen = frozen, upvalues = upvalues, buffers = buffers, size = size }
end

---@param target table
---@param revived table<table, table>
local function point_at_revived(target, revived)
    local moved
    for key, value in pairs(target) do
        if type(value) == "table" and revived[value] then
            rawset(target, key, revived[value])
        end
        if type(key) == "table" and revived[key] then
            moved = moved or {}
            table.insert(moved, key)
        end
    end
    for _, key in ipairs(moved or {}) do
        rawset(target, revived[key], rawget(target, key))
        rawset(target, key, nil)
    end
end

---Returns the root, as it was.
---@param taken Graph
---@return table
function graph.restore(taken)
    local revived = {}
    for original, copy in pairs(taken.copies) do
        local stays = raw.get_metatable(copy) or data.identities[original] or taken.frozen[original]
        revived[original] = not stays and table.clone(copy) or nil
    end
    for original, copy in pairs(taken.copies) do
        local target = revived[original] or original
        if not revived[original] then
            raw.set_read_only(original, false)
            data.refill(original, copy)
            raw.set_metatable(original, raw.get_metatable(copy))
        end
        point_at_revived(target, revived)
        raw.set_read_only(target, taken.frozen[original] == true)
    end
    for body, values in pairs(taken.upvalues) do
        for index = 1, values.n do
            local value = values[index]
            raw.set_upvalue(body, index, type(value) == "table" and revived[value] or value)
        end
    end
    for target, bytes in pairs(taken.buffers) do
        buffer.writestring(target, 0, bytes)
    end
    return revived[taken.root]
end

return graph
