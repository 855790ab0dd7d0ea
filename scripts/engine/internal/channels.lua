-- Delivers events. A channel is the subscriptions to one name, on one entity or on none.

local guard = require("engine.internal.guard")
local owners = require("engine.internal.owners")

---@class Channel
---@field [integer] Registration Oldest first, with some that have ended.
---@field ended_count integer

local channels = {
    ---The target of the events that concern no one entity.
    GLOBAL = "global",
    ---@type table<Entity|string, table<string, Channel>>
    by_target = {},
}

local SUBSCRIPTION = owners.define_kind({
    name = "subscription",
    fields = { target = "Entity|string", event = "string", handler = "function|string", is_once = "boolean|nil" },
})

---@param subscription Registration
function SUBSCRIPTION.start(subscription)
    local by_name = channels.by_target[subscription.target] or {}
    channels.by_target[subscription.target] = by_name
    by_name[subscription.event] = by_name[subscription.event] or { ended_count = 0 }
    table.insert(by_name[subscription.event], subscription)
end

---@param subscription Registration
function SUBSCRIPTION.stop(subscription)
    local by_name = channels.by_target[subscription.target]
    local channel = by_name and by_name[subscription.event]
    if not channel then
        return
    end
    channel.ended_count = channel.ended_count + 1
    if channel.ended_count * 2 > #channel then
        -- A new list, since an event may be going through the old one.
        local living = { ended_count = 0 }
        for _, other in ipairs(channel) do
            living[#living + 1] = not other.is_ended and other or nil
        end
        by_name[subscription.event] = living[1] and living
    end
end

---@param caller string
---@param owner Owner
---@param target Entity|string
---@param event string
---@param handler function|string
---@return Registration
function channels.subscribe(caller, owner, target, event, handler)
    local subscription = { kind = SUBSCRIPTION, owner = owner, target = target, event = event, handler = handler }
    return owners.register(caller, subscription)
end

---@param target Entity|string
---@param event string
---@param ... any
function channels.emit(target, event, ...)
    local by_name = channels.by_target[target]
    local channel = by_name and by_name[event]
    for index = 1, channel and #channel or 0 do
        local subscription = channel[index]
        if not subscription.is_ended and owners.can_run(subscription.owner) then
            if subscription.is_once then
                owners.cancel(subscription)
            end
            -- What a handler starts is no part of the subscription, and outlives the reload that renews that.
            local owner = owners.whole(subscription.owner)
            guard.call(owner, owners.invoke, owner, subscription.handler, ...)
        end
    end
end

---Ends all subscriptions to an entity's events.
---@param target Entity
function channels.close(target)
    local by_name = channels.by_target[target]
    channels.by_target[target] = nil
    for _, channel in pairs(by_name or {}) do
        for _, subscription in ipairs(channel) do
            owners.cancel(subscription)
        end
    end
end

return channels
