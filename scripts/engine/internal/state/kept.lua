-- What a loaded game had of mods that are missing. It goes into each later saved game, with its entities and its tables
-- numbered anew, and so is there when those mods are back.

local instances = require("engine.internal.instances")
local modules = require("engine.internal.modules")
local save_store = require("engine.internal.save_store")
local store = require("engine.internal.store")
local vm = require("engine.internal.vm")

---Above the number of anything that is spawned.
local FIRST_NUMBER = 1e9
local NAMES_ENTITY = { entity = true, members = true, ["$entity"] = true, ["$behaviour"] = true, ["$component"] = true }

---@class KeptData
---@field mods { name: string, version: string }[]
---@field firsts table<string, Entity> What the loaded file's numbers stand for.
---@field numbers table<string, integer> The new numbers of those that stand for nothing.
---@field spawned table[]
---@field lasting table<string, string> The keys of those that outlive a change of level, by number.
---@field changes table<string, table> By number and id.
---@field scripts table The parts of the file's that were left out, and all of its `tables`.

local kept = {
    ---@type KeptData?
    data = nil,
}

---The mods that a game was saved with, and that are not active.
---@param file table
---@return { name: string, version: string }[]
function kept.missing_mods(file)
    local is_active, missing = {}, {}
    for _, info in ipairs(vm.host_modules["engine.mods"].list()) do
        is_active[info.name] = info.is_active
    end
    for _, saved in ipairs(type(file.mods) == "table" and file.mods or {}) do
        missing[#missing + 1] = type(saved) == "table" and not is_active[saved.name] and saved or nil
    end
    return missing
end

---@param firsts table<string, Entity>
---@param key string
---@return Entity?
local function find(firsts, key)
    local number, id = key:match("^#(%d+)/(.*)$")
    return save_store.find(firsts[number or ""], id or "")
end

---What a game that has just loaded has had to leave out.
---@param file table
---@param firsts table<string, Entity>
---@return KeptData?
function kept.gather(file, firsts)
    local scripts = { behaviours = {}, removed = {}, entities = {}, modules = {}, tables = file.scripts.tables or {} }
    local found = { mods = kept.missing_mods(file), firsts = firsts, numbers = {}, spawned = {}, changes = {} }
    if not found.mods[1] then
        return nil
    end
    for _, spawned in ipairs(file.spawned) do
        local number = ("%d"):format(spawned.id)
        if not firsts[number] then
            table.insert(found.spawned, spawned)
            found.numbers[number] = FIRST_NUMBER + #found.spawned
        end
        for id, change in pairs(firsts[number] and spawned.changes or {}) do
            found.changes[number] = found.changes[number] or {}
            found.changes[number][id] = not save_store.find(firsts[number], id) and change or nil
        end
    end
    for _, list in ipairs({ "behaviours", "removed" }) do
        for _, saved in ipairs(file.scripts[list] or {}) do
            local entity = find(firsts, saved.entity)
            scripts[list][#scripts[list] + 1] = not (entity and instances.find(entity, saved.name)) and saved or nil
        end
    end
    for key, records in pairs(file.scripts.entities or {}) do
        scripts.entities[key] = not find(firsts, key) and records or nil
    end
    for name, saved in pairs(file.scripts.modules or {}) do
        scripts.modules[name] = not modules.find(name) and saved or nil
    end
    scripts.spawned_by, found.lasting = {}, {}
    for _, mod in ipairs(found.mods) do
        scripts.spawned_by[mod.name] = (file.scripts.spawned_by or {})[mod.name]
    end
    for _, reference in ipairs(file.scripts.levels.kept) do
        local number = reference["$entity"]:match("^#(%d+)/") or ""
        found.lasting[number] = found.numbers[number] and reference["$entity"]
    end
    found.scripts = scripts
    return found
end

---A change of level would have destroyed these, had their mod been there.
function kept.leave_level()
    local held = kept.data
    for number in pairs(held and held.numbers or {}) do
        ---@cast held KeptData
        held.numbers[number] = held.lasting[number] and held.numbers[number]
    end
end

---Whether one of the mods that were missing is active now.
---@return boolean
function kept.is_wanted()
    return kept.data ~= nil and #kept.missing_mods(kept.data) < #kept.data.mods
end

---@param held KeptData
---@param old string
---@return string?
local function new_number(held, old)
    local first = held.firsts[old]
    return held.numbers[old] and ("%d"):format(held.numbers[old])
        or first and store.is_alive(first) and save_store.key_of(first):match("^#(%d+)/")
        or nil
end

---Makes a function that copies kept data into the numbering of a new file.
---@param held KeptData
---@param tables table[] The new file's, which gain those that the data holds.
---@return fun(value: any, names_entity: boolean?): any
local function renumbering(held, tables)
    local places = {}
    ---@param value any
    ---@param names_entity boolean?
    ---@return any
    local function copy(value, names_entity)
        if type(value) == "string" and names_entity then
            local number, rest = value:match("^#(%d+)/(.*)$")
            return number and ("#%s/%s"):format(new_number(held, number) or "gone", rest) or value
        elseif type(value) ~= "table" then
            return value
        elseif value["$table"] and not places[value["$table"]] then
            table.insert(tables, {})
            places[value["$table"]] = #tables
            tables[places[value["$table"]]] = copy(held.scripts.tables[value["$table"]] or {})
        end
        local copied = {}
        for key, item in pairs(value) do
            copied[key] = key == "$table" and places[item] or copy(item, names_entity or NAMES_ENTITY[key])
        end
        return copied
    end
    return copy
end

---Adds to Lua's half of a game that is being saved, and returns what the host is to add to its own.
---@param scripts table
---@return table?
function kept.add_to(scripts)
    local held = kept.data
    if not held then
        return nil
    end
    local copy, for_host = renumbering(held, scripts.tables), { mods = held.mods, spawned = {}, changes = {} }
    for _, spawned in ipairs(held.spawned) do
        local number, copied = ("%d"):format(spawned.id), copy(spawned)
        copied.id = held.numbers[number]
        for_host.spawned[#for_host.spawned + 1] = copied.id and copied
        if held.lasting[number] then
            table.insert(scripts.levels.kept, { ["$entity"] = copy(held.lasting[number], true) })
        end
    end
    for name, keys in pairs(held.scripts.spawned_by) do
        scripts.spawned_by = scripts.spawned_by or {}
        scripts.spawned_by[name] = copy(keys, true)
    end
    for number, changes in pairs(held.changes) do
        for_host.changes[new_number(held, number) or "gone"] = copy(changes)
    end
    for _, list in ipairs({ "behaviours", "removed" }) do
        local is_there = {}
        for _, saved in ipairs(scripts[list]) do
            is_there[saved.entity .. ":" .. saved.name] = true
        end
        for _, saved in ipairs(held.scripts[list]) do
            local key = copy(saved.entity, true)
            if not (key:find("^#gone/") or is_there[key .. ":" .. saved.name]) then
                table.insert(scripts[list], copy(saved))
            end
        end
    end
    for key, records in pairs(held.scripts.entities) do
        scripts.entities[copy(key, true)] = copy(records)
    end
    for name, saved in pairs(held.scripts.modules) do
        scripts.modules[name] = scripts.modules[name] or copy(saved)
    end
    return for_host
end

return kept
