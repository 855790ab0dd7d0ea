-- Replaces tables and functions wherever a script can reach them: in tables, metatables and upvalues.

local raw = require("engine.internal.raw")

local heap = {}

---@param target table
---@param replacements table<any, any>
local function rewrite_table(target, replacements)
    local is_frozen, moved = table.isfrozen(target), {}
    raw.set_read_only(target, false)
    for key, value in pairs(target) do
        if replacements[value] then
            rawset(target, key, replacements[value])
        end
        if replacements[key] then
            moved[key] = replacements[value] or value
        end
    end
    -- Afterwards, so that what was noted about a new table overwrites what was noted about the live one.
    for key, value in pairs(moved) do
        rawset(target, key, nil)
        rawset(target, replacements[key], value)
    end
    local metatable = raw.get_metatable(target)
    raw.set_metatable(target, replacements[metatable or false] or metatable)
    raw.set_read_only(target, is_frozen)
end

---@param target function
---@param replacements table<any, any>
local function rewrite_function(target, replacements)
    for index = 1, math.huge do
        local name, value = raw.get_upvalue(target, index)
        if not name then
            break
        elseif replacements[value] then
            raw.set_upvalue(target, index, replacements[value])
        end
    end
end

---@param roots table[]
---@param replacements table<any, any>
function heap.replace(roots, replacements)
    local starts = table.clone(roots)
    for _, replacement in pairs(replacements) do
        table.insert(starts, replacement)
    end
    for _, holder in ipairs(raw.find_holders(starts, replacements)) do
        if type(holder) == "table" then
            rewrite_table(holder, replacements)
        else
            rewrite_function(holder, replacements)
        end
    end
end

return heap
