-- Holds back what needs the whole simulation at rest, such as a snapshot, until no tick and no callback is running.

local guard = require("engine.internal.guard")
local host = require("engine.internal.host")

local between_ticks = {
    is_ticking = false,
    ---@type function[]
    waiting = {},
}

---Runs a function now if it can, and returns true and its result. Otherwise that waits.
---@param work function
---@return boolean is_done
---@return any result
function between_ticks.run(work)
    if between_ticks.is_ticking or guard.depth > 0 then
        table.insert(between_ticks.waiting, work)
        return false, nil
    end
    return true, work()
end

---Runs what has been waiting. What that asks for in turn waits for the next call.
function between_ticks.catch_up()
    if not between_ticks.waiting[1] then
        return
    end
    local waiting = between_ticks.waiting
    between_ticks.waiting = {}
    for _, work in ipairs(waiting) do
        host.grant_time(guard.limits())
        local succeeded, thrown = xpcall(work, guard.capture)
        if not succeeded then
            guard.report(guard.take_captured(thrown))
        end
    end
end

return between_ticks
