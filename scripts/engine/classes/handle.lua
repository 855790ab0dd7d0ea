local check = require("engine.internal.check")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")

---Stands for a subscription, timer, task, tween, command, panel or screen. There is no need to keep it: each of those ends
---with its owner.
---@class Handle
local Handle = {}
Handle.__index = Handle

local handles = {
    ---Kept out of the handle, so that one stored in a behaviour is not a way into the engine's data.
    ---@type table<Handle, Registration[]> Each of these holds one.
    cells = setmetatable({}, { __mode = "k" }),
}

---Ends it. Doing so again does nothing.
function Handle:cancel()
    check.self("Handle:cancel", self, Handle)
    local registration = handles.cells[self][1]
    if not (owners.staged and table.find(owners.staged, registration)) then
        phase.check_writable("Handle:cancel")
    end
    owners.cancel(registration)
end

---Whether it has neither finished nor been cancelled.
---@return boolean
function Handle:is_active()
    check.self("Handle:is_active", self, Handle)
    return not handles.cells[self][1].is_ended
end

---@param cell Registration[]
---@return Handle
function handles.for_cell(cell)
    local handle = table.freeze(setmetatable({}, Handle))
    handles.cells[handle] = cell
    return handle
end

---@param registration Registration
---@return Handle
function handles.wrap(registration)
    registration.cell = { registration }
    return handles.for_cell(registration.cell)
end

handles.class = table.freeze(Handle)

return handles
