-- Replaces tables and functions wherever a script can reach them: in tables, metatables and upvalues.

local raw = require("engine.internal.raw")

local get_metatable, get_upvalue = raw.get_metatable, raw.get_upvalue

local heap = {}

---@param target table
---@param keys any[] Those whose entries hold something to replace.
---@param replacements table<any, any>
local function rewrite(target, keys, replacements)
    local is_frozen = table.isfrozen(target)
    raw.set_read_only(target, false)
    local values = {}
    for index, key in ipairs(keys) do
        values[index] = rawget(target, key)
        rawset(target, key, replacements[values[index]] or values[index])
    end
    -- Afterwards, so that what was noted about a new table overwrites what was noted about the live one.
    for index, key in ipairs(keys) do
        if replacements[key] then
            rawset(target, key, nil)
            rawset(target, replacements[key], replacements[values[index]] or values[index])
        end
    end
    local metatable = get_metatable(target)
    raw.set_metatable(target, replacements[metatable or false] or metatable)
    raw.set_read_only(target, is_frozen)
end

---@param roots table
---@param replacements table<any, any>
function heap.replace(roots, replacements)
    local seen, waiting, count = { [replacements] = true }, { roots }, 1
    ---@param value table|function
    ---@return any replacement
    local function meet(value)
        local replacement = replacements[value]
        value = replacement or value
        if not seen[value] then
            count = count + 1
            seen[value], waiting[count] = true, value
        end
        return replacement
    end

    while count > 0 do
        local holder = waiting[count]
        count = count - 1
        if type(holder) == "table" then
            local metatable = get_metatable(holder)
            local keys = metatable and meet(metatable) and {} or nil
            for key, value in pairs(holder) do
                local is_key_replaced = (type(key) == "table" or type(key) == "function") and meet(key)
                if (type(value) == "table" or type(value) == "function") and meet(value) or is_key_replaced then
                    keys = keys or {}
                    table.insert(keys, key)
                end
            end
            if keys then
                rewrite(holder, keys, replacements)
            end
        elseif type(holder) == "function" then
            for index = 1, math.huge do
                local name, value = get_upvalue(holder, index)
                if not name then
                    break
                elseif (type(value) == "table" or type(value) == "function") and meet(value) then
                    raw.set_upvalue(holder, index, replacements[value])
                end
            end
        end
    end
end

return heap
