-- Every callback runs for an owner: a behaviour instance, an entity, a module or the spec. What it registers belongs
-- to that owner and ends with it, and its errors pause that owner alone.

local check = require("engine.internal.check")
local data = require("engine.internal.data")
local phase = require("engine.internal.phase")
local realms = require("engine.internal.mods.realms")
local store = require("engine.internal.store")

---@class Owner
---@field name string What messages call it.
---@field is_running boolean Started, active, not paused and not ended.
---@field parent? Owner Set on a scope: a part of its parent whose registrations a reload drops.
---@field stands_for? string The name of the owner whose errors it takes.
---@field entity? Entity
---@field instance? table
---@field registrations? table<Registration, true>
---@field declared? Registration[] In a scope, what its file or its `attach` registered, in order.
---@field is_declaring? boolean
---@field undone_at? integer The count of registrations when its failed `start` was last taken back.
---@field is_paused? boolean
---@field failure? string The error that last paused it.
---@field is_ended? boolean

---A subscription, timer, task, tween, command or the like.
---@class Registration
---@field kind RegistrationKind
---@field owner Owner
---@field number? integer Counts the registrations that have started.
---@field cell? table What its handles find it through, as a restored snapshot replaces it.
---@field is_ended? boolean
---@field [string] any

---@class RegistrationKind
---@field name? string Those that are state have one.
---@field fields? table<string, string> What a snapshot keeps of one, with the types. With none, it cannot be kept.
---@field progress? table<string, string> The fields that change as it runs.
---@field is_sound? fun(fields: table): boolean Looks deeper than the types, at what comes from a saved game.
---@field start? fun(registration: Registration)
---@field stop? fun(registration: Registration)
---@field wake? fun(registration: Registration) Called by the scheduler.

local owners = {
    ---@type Owner
    current = { name = "the host", is_running = true },
    ---The console's or the spec's.
    ---@type Owner?
    outside = nil,
    ---@type table<string, RegistrationKind>
    kinds = {},
    count = 0,
    ---While a file loads, what it registers waits here.
    ---@type Registration[]?
    staged = nil,
    ---Made when something is first given to an entity itself.
    ---@type table<Entity, Owner>
    of_entity = {},
    ---@type table<Owner, true>
    paused = {},
    ---Hears when a behaviour instance may have started or stopped running.
    ---@type fun(owner: InstanceOwner)
    on_running_changed = nil,
}

---Nil for anything but a behaviour instance that is on its entity.
---@param value any
---@return InstanceOwner?
function owners.of_instance(value)
    local owner = data.identities[value]
    return owner ~= true and owner or nil --[[@as InstanceOwner?]]
end

---Names a kind of registration that is part of the game's state.
---@param kind RegistrationKind
---@return RegistrationKind
function owners.define_kind(kind)
    owners.kinds[kind.name] = kind
    return kind
end

---@param scope Owner
---@param registration Registration
function owners.declare(scope, registration)
    if registration.kind.name then
        scope.declared = scope.declared or {}
        table.insert(scope.declared, registration)
    end
end

---@param name string
---@return Owner
function owners.create(name)
    return { name = name, is_running = true }
end

---@param parent Owner
---@return Owner
function owners.create_scope(parent)
    return { name = parent.name, is_running = true, parent = parent }
end

---The owner itself, or the one that it is a scope of.
---@param owner Owner
---@return Owner
function owners.whole(owner)
    return owner.parent or owner
end

---@param owner Owner
---@return boolean
function owners.can_run(owner)
    return (owner.parent or owner).is_running
end

---@param owner Owner
---@param is_running boolean
local function set_running(owner, is_running)
    if owner.is_running ~= is_running then
        owner.is_running = is_running
    end
    if owner.instance then
        owners.on_running_changed(owner --[[@as InstanceOwner]])
    end
end

---Works `is_running` out anew.
---@param owner Owner
function owners.refresh(owner)
    local entity = owner.entity
    local is_waiting = owner.instance ~= nil and not (owner --[[@as InstanceOwner]]).is_started
    local realm = realms.of_module[owner.name]
    local is_paused = owner.is_paused or realm and realm.is_stopped
    set_running(owner, not (owner.is_ended or is_paused or is_waiting) and (not entity or entity.active))
end

---@param owner Owner
function owners.pause(owner)
    owner.is_paused, owners.paused[owner] = true, not owner.is_ended or nil
    set_running(owner, false)
end

---@param registration Registration
function owners.activate(registration)
    local owner = registration.owner
    if owner.is_ended then
        registration.is_ended = true
    elseif not registration.is_ended then
        owner.registrations = owner.registrations or {}
        owners.count = owners.count + 1
        owner.registrations[registration], registration.number = true, owners.count
        if registration.cell then
            registration.cell[1] = registration
        end
        if registration.kind.start then
            registration.kind.start(registration)
        end
    end
end

---Registers again what a file registered as it loaded.
---@param scope Owner
function owners.declare_again(scope)
    for ordinal, old in ipairs(scope.declared or {}) do
        local new = table.clone(old)
        new.is_ended, new.carried, scope.declared[ordinal] = nil, old.carried and 0, new
        owners.activate(new)
    end
end

---Starts a registration, or while a file loads, holds it back until that file has proved good.
---@param caller string
---@param registration Registration
---@return Registration
function owners.register(caller, registration)
    if owners.staged then
        table.insert(owners.staged, registration)
    else
        phase.check_writable(caller)
        if registration.owner.is_declaring then
            owners.declare(registration.owner, registration)
        end
        owners.activate(registration)
    end
    return registration
end

---@param registration Registration
function owners.cancel(registration)
    local registrations = registration.owner.registrations
    registration.is_ended = true
    if registrations and registrations[registration] then
        registrations[registration] = nil
        if registration.kind.stop then
            registration.kind.stop(registration)
        end
    end
end

---@param owner Owner
function owners.cancel_all(owner)
    for registration in pairs(owner.registrations or {}) do
        owners.cancel(registration)
    end
end

---@param owner Owner?
function owners.finish(owner)
    if owner then
        owner.is_ended, owners.paused[owner] = true, nil
        set_running(owner, false)
        owners.cancel_all(owner)
    end
end

---Ends the registrations that name a method which an instance no longer has, and adds a line for each to `news`.
---@param owner InstanceOwner
---@param news table<string, true>
function owners.cancel_nameless(owner, news)
    for registration in pairs(owner.registrations or {}) do
        local method = registration.handler
        if type(method) == "string" and owner.instance[method] == nil and not registration.thread then
            owners.cancel(registration)
            local line = "%s no longer has the method '%s', so a %s that named it has ended"
            news[line:format(owner.name, method, registration.kind.name)] = true
        end
    end
end

---Takes a leading behaviour instance or entity off a function's arguments. Without one, the running owner serves.
---@param caller string
---@param first any
---@param ... any
---@return Owner
---@return any ...
function owners.split(caller, first, ...)
    local owner = type(first) == "table" and owners.of_instance(first)
    if owner then
        -- Inside `attach`, `self` still means what `attach` owns.
        return owners.whole(owners.current) == owner and owners.current or owner, ...
    elseif typeof(first) == "Entity" then
        store.check_alive(caller, first)
        if not owners.of_entity[first] then
            owners.of_entity[first] = { name = "a callback", is_running = first.active, entity = first }
        end
        return owners.of_entity[first], ...
    elseif type(first) == "table" and typeof(rawget(first, "entity")) == "Entity" then
        check.fail("%s: the behaviour has been removed from its entity", caller)
    end
    return owners.current, first, ...
end

---A handler is a function, or the name of a method of the owner's instance.
---@param caller string
---@param owner Owner
---@param handler any
function owners.check_handler(caller, owner, handler)
    local instance = owners.whole(owner).instance
    if type(handler) ~= "string" then
        check.callable(caller, "handler", handler)
    elseif not instance then
        check.fail("%s: to name the method '%s', give its behaviour as the first argument", caller, handler)
    elseif not check.is_callable(instance[handler]) then
        local hint = check.suggest(handler, getmetatable(instance))
        check.fail("%s: %s has no method '%s'%s", caller, owner.name, handler, hint)
    end
end

---@param owner Owner
---@param handler function|string
---@param ... any
---@return any ...
function owners.invoke(owner, handler, ...)
    if realms.are_any then
        -- A mod may have given its function to one of the game's owners.
        local realm = realms.of_function(handler) or realms.of_module[owner.name]
        if realm and realm.is_stopped then
            return nil
        end
        realms.enter(realm)
    end
    if type(handler) ~= "string" then
        return handler(...)
    end
    local instance = owners.whole(owner).instance --[[@as table]]
    if instance[handler] == nil then
        check.fail("%s no longer has the method '%s', which a handler names", owner.name, handler)
    end
    return instance[handler](instance, ...)
end

return owners
