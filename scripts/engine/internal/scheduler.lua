-- Wakes timers, tasks and tweens at the start of the tick that they are due in, in the order of their asking.

local owners = require("engine.internal.owners")
local time = require("engine.time")

local scheduler = {
    ---Counts on through fresh worlds, which a module's timers outlive.
    tick = 0,
    ---The kind of each of these has a `wake`.
    ---@type table<integer, Registration[]>
    due = {},
}

---A span of time in ticks. It forgives rounding, so that 0.1 s is six ticks at 60 Hz and not seven.
---@param seconds number
---@return number
function scheduler.to_ticks(seconds)
    return seconds / time.tick_length() - 1e-6
end

---@param registration Registration
---@param ticks number Rounded up, and never less than 1.
function scheduler.wake_in(registration, ticks)
    local tick = scheduler.tick + math.max(1, math.ceil(ticks))
    scheduler.due[tick] = scheduler.due[tick] or {}
    table.insert(scheduler.due[tick], registration)
end

function scheduler.run()
    scheduler.tick = scheduler.tick + 1
    local due = scheduler.due[scheduler.tick]
    scheduler.due[scheduler.tick] = nil
    for index = 1, due and #due or 0 do
        local registration = due[index]
        if not registration.is_ended then
            if owners.can_run(registration.owner) then
                (registration.kind --[[@as any]]).wake(registration)
            else
                scheduler.wake_in(registration, 1)
            end
        end
    end
end

return scheduler
