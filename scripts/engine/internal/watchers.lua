-- Tells world systems of the components that they watch, as those come and go.

local components = require("engine.internal.components")
local data = require("engine.internal.data")
local guard = require("engine.internal.guard")
local instances = require("engine.internal.instances")
local store = require("engine.internal.store")

---@class Watch
---@field owner InstanceOwner
---@field members table<string, table<Entity, any>> What it has been told of, by component name.
---@field is_behind boolean Whether it must look at the whole world, and not just at what has changed.

local watchers = {
    ---@type Watch[]
    all = {},
    ---Entities whose components may have changed since the last `deliver`.
    ---@type Entity[]
    touched = {},
}

---@param watch Watch
---@param name string
---@param entity Entity
---@param component any What the entity has now, or nil.
local function settle(watch, name, entity, component)
    local owner, members = watch.owner, watch.members[name]
    local known = members[entity]
    if rawequal(known, component) then
        return
    elseif not owner.is_running then
        watch.is_behind = true
        return
    end
    members[entity] = component
    if known and owner.class.removed then
        guard.call(owner, owner.class.removed, owner.instance, entity, known, name)
    end
    if component and owner.class.added and rawequal(members[entity], component) then
        guard.call(owner, owner.class.added, owner.instance, entity, component, name)
    end
end

---@param watch Watch
---@param name string
---@param entities Entity[]
local function review(watch, name, entities)
    for _, entity in ipairs(entities) do
        local is_present = store.is_alive(entity) and entity.active
        settle(watch, name, entity, is_present and components.get(entity, name) or nil)
    end
end

---@param owner InstanceOwner
---@param old table<string, table>
---@return table<string, table>
local function watched_names(owner, old)
    local members = {}
    for _, key in ipairs(owner.definition.watches) do
        local name = components.name("watches", key)
        members[name] = old[name] or {}
    end
    return members
end

function instances.on_attached(owner)
    local watch
    for _, other in ipairs(watchers.all) do
        watch = other.owner == owner and other or watch
    end
    if not watch and owner.definition.watches[1] then
        watch = { owner = owner, members = {} }
        table.insert(watchers.all, watch)
    end
    if watch then
        local succeeded, members = guard.call(owner, watched_names, owner, watch.members)
        watch.members, watch.is_behind = succeeded and members or watch.members, true
    end
end

---@param entity Entity
function watchers.touch(entity)
    if watchers.all[1] then
        table.insert(watchers.touched, entity)
    end
end

---Has each system look at the whole world at the next `deliver`.
function watchers.review_all()
    for _, watch in ipairs(watchers.all) do
        watch.is_behind = true
    end
end

---Tells at once of a component that is about to go, or of all of an entity's.
---@param entity Entity
---@param only? string
function watchers.take_leave(entity, only)
    for _, watch in ipairs(watchers.all) do
        for _, name in ipairs(data.names(watch.members)) do
            if name == (only or name) then
                settle(watch, name, entity, nil)
            end
        end
    end
end

function watchers.deliver()
    if not watchers.all[1] then
        return
    end
    local touched, living = watchers.touched, nil
    watchers.touched = touched[1] and {} or touched
    for index, watch in ipairs(watchers.all) do
        if watch.owner.is_ended then
            living = living or table.move(watchers.all, 1, index - 1, 1, {})
        elseif living then
            table.insert(living, watch)
        end
        local is_catching_up = watch.is_behind and watch.owner.is_running
        if is_catching_up or touched ~= watchers.touched then
            watch.is_behind = watch.is_behind and not is_catching_up
            for _, name in ipairs(data.names(watch.members)) do
                if is_catching_up then
                    local members = {}
                    for entity in pairs(watch.members[name]) do
                        table.insert(members, entity)
                    end
                    review(watch, name, members)
                end
                review(watch, name, is_catching_up and components.query({ name }) or touched)
            end
        end
    end
    watchers.all = living or watchers.all
end

return watchers
