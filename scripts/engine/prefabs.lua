local check = require("engine.internal.check")
local files = require("engine.internal.prefab_files")
local guard = require("engine.internal.guard")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")
local prefab_instances = require("engine.internal.prefab_instances")
local prefab_store = require("engine.internal.prefab_store")
local realms = require("engine.internal.mods.realms")
local store = require("engine.internal.store")

---Asks about prefabs, and edits them; `world.instantiate` spawns one. An entity is named by its id, like `guard/sword`.
---A field is named by its keys, like `components/Model/tint`, or by a list of them; with none, the whole entity is meant.
---
---An edit is made in memory, and running instances follow it at once. One that would keep the prefab from loading is
---refused.
---@class engine.prefabs
local prefabs = {}

---Calls one of the host's functions on a prefab that is ready, and names the caller in its errors.
---@param name string
---@param path string
---@param ... any
---@return any ...
local function on_file(name, path, ...)
    check.type("prefabs." .. name, "path", path, "string")
    prefab_instances.prepare({ prefab = path })
    return check.as("prefabs." .. name, files[name], path, ...)
end

---@param name string
---@param id string
---@param field string|string[]|nil
---@return string id
---@return string[] keys
local function address(name, id, field)
    check.type("prefabs." .. name, "id", id, "string")
    check.type("prefabs." .. name, "field", field, "string|table?")
    local keys = type(field) == "string" and field:split("/") or field or {}
    if keys[1] == "components" and type(keys[2]) == "string" then
        prefab_instances.prepare({ components = { [keys[2]] = {} } })
    end
    return id, keys --[=[@as string[]]=]
end

---@param name string
---@param ... any
---@return any
local function edit(name, ...)
    phase.check_writable("prefabs." .. name)
    local realm, result = realms.current, on_file(name, ...)
    for _, path in ipairs(realm and files.unsaved() or {}) do
        ---@cast realm Realm
        realm.edited_prefabs = realm.edited_prefabs or {}
        realm.edited_prefabs[path] = true
    end
    prefab_instances.follow()
    return result
end

---The ids of all of a prefab's entities, nested ones too, in the order of spawning.
---@param path string
---@return string[]
function prefabs.ids(path)
    return on_file("ids", path)
end

---A copy of a field's value, with all overrides and defaults applied.
---@param path string
---@param id string
---@param field? string|string[]
---@return any
function prefabs.get(path, id, field)
    return on_file("get", path, address("get", id, field))
end

---The file that has the last word on a field, and the line. For one that no file sets, nothing.
---@param path string
---@param id string
---@param field? string|string[]
---@return string? file
---@return integer? line
function prefabs.origin(path, id, field)
    return on_file("origin", path, address("origin", id, field))
end

---Sets a field in this file; inside an instance, as an override. Given a component and a table, it adds the component
---if need be, and sets those fields. Given nil, it removes the component, or the entity.
---@param path string
---@param id string
---@param field string|string[]|nil
---@param value any
function prefabs.set(path, id, field, value)
    local _, keys = address("set", id, field)
    if type(value) == "table" then
        prefab_instances.prepare(keys[1] and { [keys[1]] = #keys == 1 and value or nil } or value)
    end
    edit("set", path, id, keys, value)
end

---Takes what this file says of a field out of it, so that the field follows its base or its default again.
---@param path string
---@param id string
---@param field? string|string[]
function prefabs.revert(path, id, field)
    edit("revert", path, address("revert", id, field))
end

---Moves a field's value from an instance into the prefab that it is an instance of, and returns that prefab's path.
---@param path string
---@param id string
---@param field? string|string[]
---@return string
function prefabs.apply_to_base(path, id, field)
    return edit("apply_to_base", path, address("apply_to_base", id, field))
end

---Adds an entity under a new id. Its `parent`, and any reference in it, is an id.
---@param path string
---@param id string
---@param description table
function prefabs.add(path, id, description)
    check.type("prefabs.add", "description", description, "table")
    prefab_instances.prepare(description)
    edit("add", path, address("add", id), description)
end

---Makes a prefab that has no file until it is saved.
---@param path string
---@param entities table<string, table> By id, one of them `root`.
function prefabs.create(path, entities)
    check.type("prefabs.create", "entities", entities, "table")
    for _, description in pairs(entities) do
        prefab_instances.prepare(description)
    end
    edit("create", path, entities)
end

---Sets a field of an entity in each loaded level of a path, and leaves the prefab as it is. An entity in the value is
---named by its id.
---@param path string
---@param id string
---@param field string|string[]
---@param value any
function prefabs.tune(path, id, field, value)
    check.type("prefabs.tune", "path", path, "string")
    phase.check_writable("prefabs.tune")
    check.as(
        "prefabs.tune",
        require("engine.internal.tuning").write,
        path,
        id,
        select(2, address("tune", id, field)),
        value
    )
end

---The text that `save` would write.
---@param path string
---@return string
function prefabs.text(path)
    return on_file("text", path)
end

---Writes a prefab's file, with its comments, unless nothing in it has changed. A game's scripts may not write to the
---project, so this is for the console and for specs.
---@param path string
function prefabs.save(path)
    phase.check_writable("prefabs.save")
    if guard.depth > 0 or owners.current ~= owners.outside then
        check.fail("prefabs.save: only the console or a spec may write to the project")
    elseif realms.are_any then
        check.fail("prefabs.save: what mods have done to a prefab would be saved with it; use the editor")
    end
    on_file("save", path)
end

---The paths of the prefabs that have unsaved edits, sorted.
---@return string[]
function prefabs.unsaved()
    return files.unsaved()
end

---Drops a prefab's unsaved edits.
---@param path string
function prefabs.discard(path)
    edit("discard", path)
end

---All that `moonseed check` would say of one prefab, each with its file and line.
---@param path string
---@return string[]
function prefabs.problems(path)
    check.type("prefabs.problems", "path", path, "string")
    prefab_instances.prepare({ prefab = path })
    return prefab_store.problems(path)
end

---The path of the prefab or level that an entity was spawned with, and its id there. For any other entity, nothing.
---@param entity Entity
---@return string? path
---@return string? id
function prefabs.source(entity)
    store.check_alive("prefabs.source: argument 'entity'", entity)
    return prefab_store.source(entity)
end

---The living entity with an id, in the instance that an entity is or else in the nearest one round it.
---@param entity Entity
---@param id string
---@return Entity?
function prefabs.find(entity, id)
    store.check_alive("prefabs.find: argument 'entity'", entity)
    check.type("prefabs.find", "id", id, "string")
    return prefab_store.find(entity, id)
end

return prefabs
