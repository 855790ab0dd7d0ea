-- Reads and sets the fields of a running level's entities by their ids, for an editor.

local components = require("engine.internal.components")
local data_store = require("engine.internal.data_store")
local definitions = require("engine.internal.definitions")
local instances = require("engine.internal.instances")
local levels = require("engine.levels")
local prefab_store = require("engine.internal.prefab_store")

local MAX_DEPTH = 16

local tuning = {}

---@param value any
---@param convert fun(value: any): any Nil leaves a value as it is, and false leaves it out.
---@param depth integer
---@return any
local function mapped(value, convert, depth)
    local converted = convert(value)
    if converted ~= nil then
        return converted or nil
    elseif type(value) ~= "table" or depth > MAX_DEPTH then
        return value
    end
    local copy = {}
    for key, item in pairs(value) do
        copy[key] = mapped(item, convert, depth + 1)
    end
    return copy
end

---@param value any
---@return table|false|nil
local function to_reference(value)
    if typeof(value) ~= "Entity" then
        return nil
    end
    local id = value:is_alive() and select(2, prefab_store.source(value))
    return id and { ["$entity"] = id } or false
end

---@param path string
---@param id string
---@param fields string[][]
---@return any[][]?
function tuning.read(path, id, fields)
    for _, level in ipairs(levels.list()) do
        local entity = level.path == path and prefab_store.find(level.root, id)
        if entity then
            local found = {}
            for index, field in ipairs(fields) do
                local holder = field[1] ~= "components" and entity or components.get(entity, field[2])
                local value = field[1] == "tags" and entity:tags() or holder and holder[field[#field]]
                value = mapped(value, to_reference, 0)
                found[index] = pcall(data_store.check, value) and { value } or {}
            end
            return found
        end
    end
    return nil
end

---@param entity Entity
---@param field string[]
---@param value any
local function set(entity, field, value)
    local owner = field[1] == "components" and instances.find(entity, field[2])
    if owner then
        local values = definitions.read_fields(field[2], owner.definition, { [field[3]] = value })
        owner.instance[field[3]] = values[field[3]]
    elseif field[1] == "tags" then
        for _, tag in ipairs(entity:tags()) do
            entity:remove_tag(tag)
        end
        for _, tag in ipairs(value or {}) do
            entity:add_tag(tag)
        end
    elseif field[1] == "position" then
        entity.position = value
        entity:teleport(entity.world_position)
    else
        local holder = field[1] ~= "components" and entity or components.get(entity, field[2]) or {}
        holder[field[#field]] = value
    end
end

---@param path string
---@param id string
---@param field string[]
---@param value any
function tuning.write(path, id, field, value)
    for _, level in ipairs(levels.list()) do
        local entity = level.path == path and prefab_store.find(level.root, id)
        ---@param item any
        ---@return Entity|false|nil
        local function to_entity(item)
            if type(item) == "table" and item["$entity"] then
                return prefab_store.find(level.root, item["$entity"]) or false
            end
            return nil
        end
        if entity then
            set(entity, field, mapped(value, to_entity, 0))
        end
    end
end

return tuning
