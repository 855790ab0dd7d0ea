-- Which mods have set a field of a level's entity.

local mods = require("engine.mods")

local modded = {}

---@param path string
---@param id string In that file.
---@param field string[]
---@return string[]
local function setters_in(path, id, field)
    local entry, inner = id:match("^([^/]*)/?(.*)$")
    local keys = inner == "" and { "entities", entry } or { "entities", entry, "overrides", inner }
    return mods.setters(path, table.move(field, 1, #field, #keys + 1, keys))
end

---@param level Level
---@param node Node
---@param row SheetRow
---@return string[]
local function find_setters(level, node, row)
    local names, id = setters_in(level.path, node.id, row.keys), node.id
    -- In the file that has the last word it goes by the end of its id, or is the root.
    while not names[1] and row.origin and row.origin ~= level.path and id do
        id = id:match("/(.*)$")
        names = (id or node.prefab) and setters_in(row.origin --[[@as string]], id or "root", row.keys) or {}
    end
    return names
end

---Nil if none has.
---@param level Level
---@param node Node
---@param row SheetRow
---@return string? note
---@return boolean is_clash
function modded.describe(level, node, row)
    local names = find_setters(level, node, row)
    if names[2] then
        local losers, winner = table.concat(names, ", ", 1, #names - 1), names[#names]
        return ("Set by the mods %s and %s; %s wins."):format(losers, winner, winner), true
    end
    return names[1] and ("Set by the mod %s."):format(names[1]), false
end

return modded
