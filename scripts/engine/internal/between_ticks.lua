-- Holds back what needs the whole simulation at rest, such as a snapshot, until no tick and no callback is running.

local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local realms = require("engine.internal.mods.realms")

local between_ticks = {
    is_ticking = false,
    ---@type { work: function, realm: Realm? }[]
    waiting = {},
}

---Runs a function now if it can, and returns true and its result. Otherwise that waits.
---@param work function
---@return boolean is_done
---@return any result
function between_ticks.run(work)
    if between_ticks.is_ticking or guard.depth > 0 then
        table.insert(between_ticks.waiting, { work = work, realm = realms.current })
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
    for _, entry in ipairs(waiting) do
        if not (entry.realm and entry.realm.is_stopped) then
            host.grant_time(guard.limits())
            local outer = realms.enter(entry.realm)
            local succeeded, thrown = xpcall(entry.work, guard.capture)
            if not succeeded then
                guard.report_unowned(thrown)
            end
            realms.enter(outer)
        end
    end
end

return between_ticks
