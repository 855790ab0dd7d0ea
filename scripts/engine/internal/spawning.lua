-- Spawns and destroys entities together with their behaviours and children.

local channels = require("engine.internal.channels")
local check = require("engine.internal.check")
local components = require("engine.internal.components")
local instances = require("engine.internal.instances")
local owners = require("engine.internal.owners")
local realms = require("engine.internal.mods.realms")
local store = require("engine.internal.store")
local watchers = require("engine.internal.watchers")

local spawning = {
    ---@type table<Entity, true>
    dying = {},
}

---@param a { name: string }
---@param b { name: string }
---@return boolean
local function by_name(a, b)
    return a.name < b.name
end

---Spawns one entity, or nothing.
---@param context string
---@param description any
---@param parent Entity?
---@return Entity
local function spawn_alone(context, description, parent)
    if type(description) ~= "table" then
        check.fail("%s: expected a table that describes an entity, got %s", context, typeof(description))
    elseif description.prefab ~= nil then
        return require("engine.internal.prefab_instances").spawn(context, description, parent)
    end
    local for_host, behaviours = table.clone(description), {}
    for_host.parent = parent or description.parent
    if type(description.children) == "table" and (description.children[1] or not next(description.children)) then
        for_host.children = nil
    end
    if type(description.components) == "table" then
        for_host.components = {}
        for key, fields in pairs(description.components) do
            if components.of_host[key] then
                for_host.components[key] = fields
            else
                table.insert(behaviours, components.prepare(context, key, fields))
            end
        end
    end
    table.sort(behaviours, by_name)
    local entity = store.spawn(context, for_host)
    for _, behaviour in ipairs(behaviours) do
        instances.create(entity, behaviour.name, behaviour.class, behaviour.values)
    end
    watchers.touch(entity)
    return entity
end

---@param context string
---@param description table
---@param parent Entity
local function spawn_children(context, description, parent)
    for index, child in ipairs(description.children) do
        -- The path of a description that contains itself would fill the screen.
        local inner = #context < 80 and ("%s: children[%d]"):format(context, index) or context
        local entity = spawn_alone(inner, child, parent)
        if child.children then
            spawn_children(inner, child, entity)
        end
    end
end

---Ends all that Lua holds for an entity, without a word to anyone.
---@param entity Entity
local function forget(entity)
    while instances.first_on[entity] do
        instances.discard(instances.first_on[entity])
    end
    owners.finish(owners.of_entity[entity])
    channels.close(entity)
    owners.of_entity[entity], spawning.dying[entity] = nil, nil
end

---@param top Entity
local function remove(top)
    for _, entity in ipairs(store.subtree(top)) do
        forget(entity)
    end
    store.destroy(top)
end

---Spawns all that a description holds, or nothing.
---@param description table
---@param caller string
---@param is_level? boolean A level is the game's, whoever has asked for it.
---@return Entity
function spawning.spawn(description, caller, is_level)
    local entity = spawn_alone(caller, description)
    if description.children then
        local succeeded, thrown = pcall(spawn_children, caller, description, entity)
        if not succeeded then
            remove(entity)
            error(thrown, 0)
        end
    end
    local undo = (owners.current --[[@as InstanceOwner]]).undo
    if undo then
        table.insert(undo.spawned, entity)
    end
    if realms.current and not is_level then
        require("engine.internal.mods.stopping").count_entities(realms.current, entity)
    end
    return entity
end

---Parents go first, so that one may still save a child by giving it away. Any callback may destroy anything.
---@param entity Entity
local function take_leave(entity)
    spawning.dying[entity] = true
    watchers.take_leave(entity)
    for _, owner in ipairs(instances.on(entity)) do
        instances.stop(owner)
    end
    for _, child in ipairs(store.is_alive(entity) and entity:children() or {}) do
        if store.is_alive(child) and not spawning.dying[child] then
            take_leave(child)
        end
    end
end

---@param entity Entity
function spawning.destroy(entity)
    if store.is_alive(entity) and not spawning.dying[entity] then
        take_leave(entity)
        if store.is_alive(entity) then
            remove(entity)
        end
    end
end

---@param entities Entity[] Have been switched on or off.
function spawning.follow_activity(entities)
    for _, entity in ipairs(entities) do
        if store.is_alive(entity) then
            instances.follow_activity(entity)
            if owners.of_entity[entity] then
                owners.refresh(owners.of_entity[entity])
            end
            watchers.touch(entity)
        end
    end
end

---For a world that is about to be replaced.
function spawning.forget_all()
    instances.discard_all()
    for entity in pairs(owners.of_entity) do
        forget(entity)
    end
    for target in pairs(channels.by_target) do
        if target ~= channels.GLOBAL then
            channels.close(target --[[@as Entity]])
        end
    end
    watchers.all, watchers.touched, spawning.dying = {}, {}, {}
end

return spawning
