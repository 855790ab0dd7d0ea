-- A mod can break the engine's own code in the midst of its work, as by a metamethod, and must then be stopped like any
-- other.

local between_ticks = require("engine.internal.between_ticks")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local instances = require("engine.internal.instances")
local owners = require("engine.internal.owners")
local realms = require("engine.internal.mods.realms")

local shield = {}

---Puts right what the broken call has left half done.
---@param outer Owner
local function recover(outer)
    guard.depth, between_ticks.is_ticking, owners.current, instances.unstarted = 0, false, outer, {}
    for _, owner in ipairs(instances.all) do
        instances.unstarted[#instances.unstarted + 1] = not owner.is_started and owner or nil
    end
end

---For what the host calls. Returns the body's result, or nil if that fails.
---@param body function
---@param ... any
---@return any
function shield.run(body, ...)
    if not realms.are_any then
        return body(...)
    end
    host.grant_time(1)
    local outer = owners.current
    local succeeded, result = xpcall(body, guard.capture, ...)
    if not succeeded then
        recover(outer)
        guard.report_unowned(result)
        result = nil
    end
    realms.enter(nil)
    return result
end

return shield
