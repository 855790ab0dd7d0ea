local channels = require("engine.internal.channels")
local check = require("engine.internal.check")
local handles = require("engine.classes.handle")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")

---Global events. Those for one entity go through `Entity:on` and `Entity:emit`.
---
---A subscription belongs to the behaviour, file or spec that is running, and ends with it. A behaviour or an entity
---given as the first argument owns it instead; with a behaviour, the handler may be the name of one of its methods.
---@class engine.events
local events = {}

---@param caller string
---@param ... any
---@return Registration
local function subscribe(caller, ...)
    local owner, name, handler = owners.split(caller, ...)
    check.type(caller, "name", name, "string")
    owners.check_handler(caller, owner, handler)
    return channels.subscribe(caller, owner, channels.GLOBAL, name, handler)
end

---Calls a handler for each event of a name, with the event's arguments.
---@param name string
---@param handler function
---@return Handle
---@overload fun(owner: table|Entity, name: string, handler: function|string): Handle
function events.on(name, handler, ...)
    return handles.wrap(subscribe("events.on", name, handler, ...))
end

---Like `on`, for the next such event alone.
---@param name string
---@param handler function
---@return Handle
---@overload fun(owner: table|Entity, name: string, handler: function|string): Handle
function events.once(name, handler, ...)
    local subscription = subscribe("events.once", name, handler, ...)
    subscription.is_once = true
    return handles.wrap(subscription)
end

---Calls the handlers of an event, oldest first, before it returns. An error in one pauses that one's owner alone.
---@param name string
---@param ... any
function events.emit(name, ...)
    check.type("events.emit", "name", name, "string")
    phase.check_writable("events.emit")
    channels.emit(channels.GLOBAL, name, ...)
end

return events
