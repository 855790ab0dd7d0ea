-- Replaces tables and functions wherever a script can reach them: in tables, metatables and upvalues.

local raw = require("engine.internal.raw")

---The time between two reloads.
---@class Era
---@field replacements? table<any, any> What the reload that ended it replaced.
---@field next? Era

local heap = {
    ---Tables that a reload does not search, as snapshots would make it slow. What they hold must `catch_up`.
    ---@type table<table, true>
    hidden = setmetatable({}, { __mode = "k" }),
    ---Made when it is first asked for, and held by nothing else once it has ended.
    ---@type Era?
    era = nil,
}

---@return Era
function heap.present_era()
    heap.era = heap.era or {}
    heap.hidden[heap.era] = true
    return heap.era
end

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
local function replace(roots, replacements)
    local starts, stops = table.clone(roots), table.clone(replacements)
    for hidden in pairs(heap.hidden) do
        stops[hidden] = true
    end
    for _, replacement in pairs(replacements) do
        table.insert(starts, replacement)
    end
    for _, holder in ipairs(raw.find_holders(starts, stops)) do
        if type(holder) == "table" then
            rewrite_table(holder, replacements)
        else
            rewrite_function(holder, replacements)
        end
    end
end

---@param roots table[]
---@param replacements table<any, any>
function heap.replace(roots, replacements)
    replace(roots, replacements)
    local ended = heap.era
    if ended then
        heap.era = nil
        ended.replacements, ended.next = replacements, heap.present_era()
    end
end

---Does to hidden data what the reloads since an era have done to the rest. Returns the present era.
---@param root table
---@param era Era
---@return Era
function heap.catch_up(root, era)
    while era.next do
        replace({ root }, era.replacements)
        era = era.next --[[@as Era]]
    end
    return era
end

return heap
