-- The life of a behaviour on an entity: made, started, attached and stopped.

local channels = require("engine.internal.channels")
local data = require("engine.internal.data")
local definitions = require("engine.internal.definitions")
local guard = require("engine.internal.guard")
local molds = require("engine.internal.molds")
local owners = require("engine.internal.owners")
local updates = require("engine.internal.updates")
local vm = require("engine.internal.vm")

---What it shares with others of its kind is in its `Mold`. Even a field that is set to nil takes room in a table.
---@class InstanceOwner: Owner
---@field entity Entity
---@field instance table
---@field class table
---@field definition Definition The one that the instance was last fitted to.
---@field given? table<string, true> The fields that its description set.
---@field sibling? InstanceOwner The next on its entity.
---@field number integer Counts the instances that have been made.
---@field is_started? boolean
---@field is_stopping? boolean
---@field attachment? Owner The scope of what `attach` registered.
---@field undo? Undo What `start` has done, until it has ended well.

---@class Undo
---@field spawned Entity[]
---@field added { entity: Entity, component: string|table }[]
---@field fields table<table, table> Copies of the instance and of its own tables.

---A `start` may spawn what has a `start` in turn. After this many rounds, the rest wait for the next stage.
local MAX_START_ROUNDS = 64

local instances = {
    ---Oldest first. Those that have ended stay until `tidy`.
    ---@type InstanceOwner[]
    all = {},
    ended_count = 0,
    count = 0,
    last_enlisted = 0,
    is_out_of_order = false,
    ---@type InstanceOwner[]
    unstarted = {},
    ---Likewise, for each behaviour.
    ---@type table<string, InstanceOwner[]>
    by_name = {},
    ---@type table<Entity, InstanceOwner>
    first_on = {},
    ---Hears of each instance that has been attached.
    ---@type fun(owner: InstanceOwner)
    on_attached = nil,
}

---@param entity Entity
---@param name string
---@return InstanceOwner?
function instances.find(entity, name)
    local owner = instances.first_on[entity]
    while owner and owner.name ~= name do
        owner = owner.sibling
    end
    return owner
end

---A new list of those on an entity, oldest first.
---@param entity Entity
---@return InstanceOwner[]
function instances.on(entity)
    local found, owner = {}, instances.first_on[entity]
    while owner do
        table.insert(found, owner)
        owner = owner.sibling
    end
    return found
end

---The entities that have a behaviour.
---@param name string
---@return Entity[]
function instances.bearers(name)
    local found = {}
    for _, owner in ipairs(instances.by_name[name] or {}) do
        if not owner.is_ended then
            table.insert(found, owner.entity)
        end
    end
    return found
end

---Puts another in the place of one in an entity's chain. Nil stands for the chain's end.
---@param entity Entity
---@param old InstanceOwner?
---@param new InstanceOwner?
local function relink(entity, old, new)
    local before = instances.first_on[entity]
    if before == old then
        instances.first_on[entity] = new
        return
    end
    while before.sibling ~= old do
        before = before.sibling --[[@as InstanceOwner]]
    end
    before.sibling = new
end

---@param owner InstanceOwner
local function file_by_name(owner)
    instances.by_name[owner.name] = instances.by_name[owner.name] or {}
    table.insert(instances.by_name[owner.name], owner)
end

---A new instance that is not in the world yet.
---@param entity Entity
---@param class table
---@param values table<string, any> From `definitions.read_fields`.
---@return table
function instances.build(entity, class, values)
    local definition = definitions.of_class[class]
    local instance = table.clone(definition.template)
    for _, field in ipairs(definition.tables) do
        instance[field] = data.copy(instance[field])
    end
    for field, value in pairs(values) do
        instance[field] = value
    end
    instance.entity = entity
    return setmetatable(instance, class)
end

---Puts an instance on its entity, to be started.
---@param entity Entity
---@param name string
---@param class table
---@param instance table
---@param given table<string, any>?
---@return InstanceOwner
function instances.adopt(entity, name, class, instance, given)
    instances.count = instances.count + 1
    local mold = molds.find(name, class, definitions.of_class[class], given)
    local owner = setmetatable({ entity = entity, instance = instance, number = instances.count }, mold) --[[@as InstanceOwner]]
    data.identities[instance] = owner
    relink(entity, nil, owner)
    file_by_name(owner)
    table.insert(instances.all, owner)
    table.insert(instances.unstarted, owner)
    return owner
end

---@param entity Entity
---@param name string
---@param class table
---@param values table<string, any> From `definitions.read_fields`.
---@return table instance
function instances.create(entity, name, class, values)
    return instances.adopt(entity, name, class, instances.build(entity, class, values), values).instance
end

---@param owner InstanceOwner
local function enlist(owner)
    -- One that starts late gets its place by age at the next tick, so that the order never depends on the past.
    instances.is_out_of_order = instances.is_out_of_order or owner.number < instances.last_enlisted
    instances.last_enlisted = owner.number
    updates.add(owner)
end

---For an instance whose `start` ran before it was saved.
---@param owner InstanceOwner
function instances.mark_started(owner)
    molds.set_started(owner, true)
    owners.refresh(owner)
    enlist(owner)
end

---@param owner InstanceOwner
local function subscribe_and_attach(owner)
    local events = owner.definition.events
    for _, event in ipairs(data.names(events)) do
        owners.check_handler("events." .. event, owner, events[event])
        channels.subscribe("events", owners.current, channels.GLOBAL, event, events[event])
        channels.subscribe("events", owners.current, owner.entity, event, events[event])
    end
    if owner.instance.attach then
        owner.instance:attach()
    end
end

---@param owner InstanceOwner
function instances.attach(owner)
    if owner.attachment then
        owners.finish(owner.attachment)
        owner.attachment = nil
    end
    if owner.class.attach or next(owner.definition.events) then
        local scope = owners.create_scope(owner)
        owner.attachment, scope.is_declaring = scope, true
        if not guard.call(scope, subscribe_and_attach, owner) then
            -- Has the next save attach it again, whichever file that changes.
            owners.finish(scope)
        end
        scope.is_declaring = nil
    end
    instances.on_attached(owner)
end

---@param owner InstanceOwner
---@return table<table, table>
local function copy_fields(owner)
    local copies = { [owner.instance] = table.clone(owner.instance) }
    for _, field in ipairs(owner.definition.tables) do
        local value = rawget(owner.instance, field)
        if type(value) == "table" and not (getmetatable(value) or data.identities[value]) then
            copies[value] = table.clone(value)
        end
    end
    return copies
end

---@param owner InstanceOwner
local function start(owner)
    molds.set_started(owner, true)
    owners.refresh(owner)
    if owner.class.start then
        owner.undo = { spawned = {}, added = {}, fields = vm.options.reloads and copy_fields(owner) or {} }
        if not guard.call(owner, owner.class.start, owner.instance) then
            return
        end
        owner.undo = nil
    end
    if not owner.is_ended then
        enlist(owner)
        instances.attach(owner)
    end
end

---@param owner InstanceOwner
---@return boolean
local function can_start(owner)
    return not (owner.is_started or owner.is_ended or owner.is_paused) and owner.entity.active
end

---Starts an entity's new instances ahead of their turn, so that they hear an event.
---@param entity Entity
function instances.start_on(entity)
    local owner = instances.first_on[entity]
    while owner do
        if can_start(owner) then
            start(owner)
            -- That may have changed the chain.
            return instances.start_on(entity)
        end
        owner = owner.sibling
    end
end

---Starts the instances that were made since the last call, if their entities are active.
function instances.start_new()
    for _ = 1, MAX_START_ROUNDS do
        local round = instances.unstarted
        if #round == 0 then
            return
        end
        instances.unstarted = {}
        for _, owner in ipairs(round) do
            if can_start(owner) then
                start(owner)
            end
        end
    end
end

---Ends an instance without a word to it.
---@param owner InstanceOwner
function instances.discard(owner)
    if owner.is_ended then
        return
    end
    owners.finish(owner.attachment)
    owners.finish(owner)
    relink(owner.entity, owner, owner.sibling)
    data.identities[owner.instance] = true
    instances.ended_count = instances.ended_count + 1
end

---Calls an instance's `stop` if it has been started, while it and its entity are still whole.
---@param owner InstanceOwner
function instances.stop(owner)
    if owner.is_started and owner.class.stop and not (owner.is_stopping or owner.is_ended or owner.undo) then
        owner.is_stopping = true
        guard.call(owner, owner.class.stop, owner.instance)
    end
end

---@param entity Entity Has been switched on or off.
function instances.follow_activity(entity)
    for _, owner in ipairs(instances.on(entity)) do
        owners.refresh(owner)
        if not owner.is_started and entity.active then
            table.insert(instances.unstarted, owner)
        end
    end
end

function instances.rebuild_lists()
    local living = {}
    updates.lists, instances.by_name, instances.last_enlisted, instances.is_out_of_order = {}, {}, 0, false
    for _, owner in ipairs(instances.all) do
        if not owner.is_ended then
            table.insert(living, owner)
            file_by_name(owner)
            if owner.is_started and not owner.undo then
                enlist(owner)
            end
        end
    end
    instances.all, instances.ended_count = living, 0
end

---Drops ended instances from the lists once they are worth the walk. Not for while a stage runs.
function instances.tidy()
    if instances.is_out_of_order or instances.ended_count * 4 > #instances.all then
        instances.rebuild_lists()
    end
end

function instances.discard_all()
    for _, owner in ipairs(instances.all) do
        instances.discard(owner)
    end
    instances.unstarted = {}
    instances.rebuild_lists()
end

function guard.on_repeated_runaway(name)
    for _, owner in ipairs(instances.by_name[name] or {}) do
        owners.pause(owner)
    end
end

return instances
