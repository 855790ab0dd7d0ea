-- The methods of an entity that concern behaviours too. The host has the rest.

local channels = require("engine.internal.channels")
local check = require("engine.internal.check")
local components = require("engine.internal.components")
local data = require("engine.internal.data")
local frames = require("engine.internal.frames")
local handles = require("engine.classes.handle")
local instances = require("engine.internal.instances")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")
local spawning = require("engine.internal.spawning")
local store = require("engine.internal.store")
local vm = require("engine.internal.vm")
local watchers = require("engine.internal.watchers")

---@class Entity
local Entity = {}

---@param caller string
---@param entity any
local function check_self(caller, entity)
    if typeof(entity) ~= "Entity" then
        check.fail_on_self(caller, entity)
    end
end

---@param caller string
---@param entity any
local function check_alive(caller, entity)
    check_self(caller, entity)
    if not store.is_alive(entity) then
        store.check_alive(caller, entity)
    end
end

---@param entity Entity
---@param component string|table
local function note_added(entity, component)
    local undo = (owners.current --[[@as InstanceOwner]]).undo
    if undo then
        table.insert(undo.added, { entity = entity, component = component })
    end
    watchers.touch(entity)
end

---Whether it still exists.
---@return boolean
function Entity:is_alive()
    check_self("Entity:is_alive", self)
    return store.is_alive(self)
end

---Destroys it and its descendants at once, after calling their behaviours' `stop`. Doing so again does nothing.
function Entity:destroy()
    check_self("Entity:destroy", self)
    phase.check_writable("Entity:destroy")
    if self == vm.host_modules["engine.world"].root() then
        check.fail("Entity:destroy: the root lives as long as its world")
    end
    spawning.destroy(self)
end

---One of its components, or nil if it has none of that kind.
---@generic T
---@param component `T`|table A name like `"RigidBody"` or `"game.mover"`, or a behaviour's table.
---@return T
function Entity:get(component)
    check_alive("Entity:get", self)
    local found = components.get(self, components.name("Entity:get", component, "component"))
    if phase.current == "drawing" then
        frames.lock(found)
    end
    return found
end

---Adds a component, of which it must have none yet, and returns it.
---@generic T
---@param component `T`|table A name like `"RigidBody"` or `"game.mover"`, or a behaviour's table.
---@param fields? table Those that are not to have their defaults.
---@return T
function Entity:add(component, fields)
    check_alive("Entity:add", self)
    check.type("Entity:add", "fields", fields, "table?")
    phase.check_writable("Entity:add")
    if components.of_host[component or false] then
        ---@cast component string
        store.add(self, component, fields or {})
        note_added(self, component)
        return store.get(self, component)
    end
    local behaviour = components.prepare("Entity:add", component, fields or {}, "component")
    if instances.find(self, behaviour.name) then
        check.fail("Entity:add: %s already has %s", tostring(self), behaviour.name)
    end
    note_added(self, behaviour.class)
    return instances.create(self, behaviour.name, behaviour.class, behaviour.values)
end

---Removes a component, if it has one of that kind. A behaviour's `stop` is called first.
---@param component string|table A name, or a behaviour's table.
function Entity:remove(component)
    check_alive("Entity:remove", self)
    phase.check_writable("Entity:remove")
    local name = components.name("Entity:remove", component, "component")
    watchers.take_leave(self, name)
    local owner = instances.find(self, name)
    if owner then
        instances.stop(owner)
        instances.discard(owner)
    elseif components.of_host[name] and store.is_alive(self) then
        store.remove(self, name)
    end
end

---Calls a handler for each event of a name that is sent to this entity. It ends with the entity, or with its owner.
---@param name string
---@param handler function
---@return Handle
---@overload fun(self: Entity, owner: table|Entity, name: string, handler: function|string): Handle
function Entity:on(name, handler, ...)
    check_alive("Entity:on", self)
    local owner, event, callback = owners.split("Entity:on", name, handler, ...)
    check.type("Entity:on", "name", event, "string")
    owners.check_handler("Entity:on", owner, callback)
    return handles.wrap(channels.subscribe("Entity:on", owner, self, event, callback))
end

---Sends this entity an event. Its handlers run before the call returns; behaviours that were just added start first.
---@param name string
---@param ... any
function Entity:emit(name, ...)
    check_alive("Entity:emit", self)
    check.type("Entity:emit", "name", name, "string")
    phase.check_writable("Entity:emit")
    instances.start_on(self)
    if store.is_alive(self) and self.active then
        channels.emit(self, name, ...)
    end
end

---The description from which `world.spawn` makes a copy of it and its descendants, with their present properties.
---@return EntityDescription
function Entity:describe()
    check_alive("Entity:describe", self)
    local description = store.describe(self)
    for _, owner in ipairs(instances.on(self)) do
        local fields = {}
        for name in pairs(owner.definition.properties) do
            fields[name] = data.copy(owner.instance[name])
        end
        description.components[components.nicknames[owner.class] and owner.class or owner.name] = fields
    end
    for index, child in ipairs(self:children()) do
        description.children[index] = child:describe()
    end
    return description
end

for name, method in pairs(Entity) do
    vm.methods[1][name] = method
end

return Entity
