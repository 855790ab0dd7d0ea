-- Lua's half of a prefab's instances: tells the host what behaviours take, puts them on the entities that the host has
-- spawned, and has them follow their files.

local baseline = require("engine.internal.baseline")
local components = require("engine.internal.components")
local data = require("engine.internal.data")
local definitions = require("engine.internal.definitions")
local instances = require("engine.internal.instances")
local molds = require("engine.internal.molds")
local modules = require("engine.internal.modules")
local patch = require("engine.patch")
local prefab_store = require("engine.internal.prefab_store")
local properties = require("engine.internal.properties")
local store = require("engine.internal.store")
local watchers = require("engine.internal.watchers")

local MAX_MERGED_DEPTH = 16
---The engine's one behaviour.
local WIRING = "engine.wiring"

local prefab_instances = {
    ---The names in prefabs that no behaviour has.
    ---@type table<string, true>
    unknown = {},
}

---The behaviour that a file names, loaded. It raises only if that behaviour's script does.
---@param name string
---@return table? class
function prefab_instances.class_named(name)
    for class, nickname in pairs(components.nicknames) do
        if nickname == name then
            return class
        end
    end
    local is_module = not (modules.is_engine(name) and name ~= WIRING or name:find("%.%.") or name:find("^%."))
        and (modules.values[name] or modules.find(name))
    local class = is_module and modules.require_public(name)
    return definitions.of_class[class or false] and class or nil
end

---@param name string
local function declare(name)
    -- Requiring a dormant module would wake it.
    local loaded = modules.values[name]
    local definition = definitions.of_class[loaded or false]
        or definitions.of_class[prefab_instances.class_named(name) or false]
    prefab_instances.unknown[name] = not definition or nil
    if not definition then
        return prefab_store.declare(name, nil, components.suggest(name))
    end
    local fields = {}
    for field, default in pairs(definition.template) do
        fields[field] = properties.for_host({ type = "any", default = default, is_state = true })
    end
    for field, property in pairs(definition.properties) do
        fields[field] = properties.for_host(property)
    end
    fields.entity = nil
    return prefab_store.declare(name, fields)
end

---Loads the behaviours that an instance's files name, and tells the host of them.
---@param instance table? Has `prefab`, and any overrides. Left out, all of the world's instances are meant.
function prefab_instances.prepare(instance)
    for _, name in ipairs(prefab_store.undeclared(instance)) do
        declare(name)
    end
end

---Whether one of these scripts is a behaviour that a prefab has named in vain.
---@param paths string[]
---@return boolean
function prefab_instances.is_awaited(paths)
    for name in pairs(prefab_instances.unknown) do
        if table.find(paths, not name:find("^%.") and not name:find("%.%.") and modules.find(name) or "") then
            return true
        end
    end
    return false
end

---Tells the host anew of all the behaviours that it knows, which a reload may have changed.
function prefab_instances.declare_again()
    for _, name in ipairs(prefab_store.declared()) do
        declare(name)
    end
end

---Calls a function for each behaviour in a list from the host.
---@param placed any[]
---@param visit fun(entity: Entity, name: string, class: table, fields: table)
function prefab_instances.each_placed(placed, visit)
    local classes, names = {}, {}
    for index = 1, #placed, 3 do
        local spelt = placed[index + 1]
        if not classes[spelt] then
            classes[spelt] = assert(prefab_instances.class_named(spelt))
            names[spelt] = components.name("prefab", classes[spelt])
        end
        visit(placed[index], names[spelt], classes[spelt], placed[index + 2])
    end
end

---@param entity Entity
---@param name string
---@param class table
---@param fields table
local function place(entity, name, class, fields)
    if store.is_alive(entity) and not instances.find(entity, name) then
        instances.create(entity, name, class, fields)
    end
end

---Spawns a prefab with its behaviours, or nothing.
---@param context string
---@param description table Has `prefab`, and any overrides.
---@param parent Entity?
---@return Entity
function prefab_instances.spawn(context, description, parent)
    local instance = table.clone(description)
    instance.parent, instance.children = nil, nil
    if type(instance.components) == "table" then
        instance.components = {}
        for key, fields in pairs(description.components) do
            instance.components[type(key) == "string" and key or components.name(context, key)] = fields
        end
    end
    prefab_instances.prepare(instance)
    local root, placed = prefab_store.instantiate(context, instance, parent or description.parent)
    prefab_instances.each_placed(placed, place)
    prefab_store.report_warnings()
    for _, entity in ipairs(watchers.all[1] and store.subtree(root) or {}) do
        watchers.touch(entity)
    end
    return root
end

---@param boxed any As `prefab_store.follow` gives it.
---@return any
local function unbox(boxed)
    if type(boxed) == "table" then
        return boxed[1]
    end
    return boxed or nil
end

---Whether a copy of a value is as good as the value.
---@param value any
---@param depth integer
---@return boolean
local function is_plain(value, depth)
    if type(value) ~= "table" then
        return true
    elseif depth > MAX_MERGED_DEPTH or getmetatable(value) or data.identities[value] or baseline.claimed[value] then
        return false
    end
    for _, item in pairs(value) do
        if not is_plain(item, depth + 1) then
            return false
        end
    end
    return true
end

---Gives a behaviour a file's new value for a field, apart from what the game has changed in that field.
---@param owner InstanceOwner
---@param field string
---@param old any
---@param new any
local function follow_field(owner, field, old, new)
    local default, live = owner.definition.template[field], rawget(owner.instance, field)
    local before, after = data.first_set(old, default), data.first_set(new, default)
    if data.equal(live, before) then
        owner.instance[field] = data.copy(after)
    elseif type(live) == "table" and is_plain(live, 0) and is_plain(before, 0) and is_plain(after, 0) then
        local succeeded, merged = pcall(patch.merge, before, live, after)
        if succeeded and type(merged) == "table" then
            data.refill(live, merged)
        end
    end
    local given = data.keys_of(owner.given or {})
    given[field] = new ~= nil or nil
    molds.recast(owner, owner.definition, given)
    if owner.name == WIRING and owner.is_started then
        instances.attach(owner)
    end
end

---Brings all instances up to their prefabs as those are now. If one of those has an error, it raises and nothing changes.
function prefab_instances.follow()
    prefab_instances.prepare(nil)
    local followed = prefab_store.follow()
    local changed, names = followed.changed, {}
    for index = 1, #changed, 5 do
        local spelt = changed[index + 1]
        names[spelt] = names[spelt] or modules.normalise(spelt)
        local owner = instances.find(changed[index], names[spelt])
        if owner then
            follow_field(owner, changed[index + 2], unbox(changed[index + 3]), unbox(changed[index + 4]))
        end
    end
    for index = 1, #followed.removed, 2 do
        local entity = followed.removed[index]
        local owner = instances.find(entity, modules.normalise(followed.removed[index + 1]))
        if owner then
            entity:remove(owner.class)
        end
    end
    prefab_instances.each_placed(followed.added, place)
    for _, entity in ipairs(followed.doomed) do
        entity:destroy()
    end
    watchers.review_all()
    prefab_store.report_warnings()
end

return prefab_instances
