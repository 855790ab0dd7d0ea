local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")

---Stands for a subscription, timer, task, tween, command or panel. There is no need to keep it: each of those ends
---with its owner.
---@class Handle
local Handle = {}
Handle.__index = Handle

local handles = {
    ---Kept out of the handle, so that one stored in a behaviour is not a way into the engine's data.
    ---@type table<Handle, Registration>
    registrations = setmetatable({}, { __mode = "k" }),
}

---Ends it. Doing so again does nothing.
function Handle:cancel()
    local registration = handles.registrations[self]
    if not (owners.staged and table.find(owners.staged, registration)) then
        phase.check_writable("Handle:cancel")
    end
    owners.cancel(registration)
end

---Whether it has neither finished nor been cancelled.
---@return boolean
function Handle:is_active()
    return not handles.registrations[self].is_ended
end

---@param registration Registration
---@return Handle
function handles.wrap(registration)
    local handle = table.freeze(setmetatable({}, Handle))
    handles.registrations[handle] = registration
    return handle
end

handles.class = Handle

return handles
