-- Wakes timers, tasks and tweens at the start of the tick that they are due in, in the order of their asking.

local owners = require("engine.internal.owners")
local time = require("engine.time")

---@class Calendar
---@field tick integer Counts on through fresh worlds, which a module's timers outlive.
---@field due table<integer, Registration[]> The kind of each of these has a `wake`.

local scheduler = {
    ---@type Calendar
    pausable = { tick = 0, due = {} },
    ---For what the behaviours own that run while the game is paused.
    ---@type Calendar
    unpausable = { tick = 0, due = {} },
    ---Counts the askings.
    turns = 0,
}

---A span of time in ticks. It forgives rounding, so that 0.1 s is six ticks at 60 Hz and not seven.
---@param seconds number
---@return number
function scheduler.to_ticks(seconds)
    return seconds / time.tick_length() - 1e-6
end

---@param calendar Calendar
---@param registration Registration
local function enter(calendar, registration)
    calendar.due[registration.due] = calendar.due[registration.due] or {}
    table.insert(calendar.due[registration.due], registration)
end

---@param registration Registration
---@param ticks number Rounded up, and never less than 1.
function scheduler.wake_in(registration, ticks)
    local definition = (owners.whole(registration.owner) --[[@as InstanceOwner]]).definition
    local calendar = definition and definition.runs_while_paused and scheduler.unpausable or scheduler.pausable
    scheduler.turns = scheduler.turns + 1
    registration.due, registration.turn = calendar.tick + math.max(1, math.ceil(ticks)), scheduler.turns
    registration.is_unpausable = calendar == scheduler.unpausable
    enter(calendar, registration)
end

---@param registration Registration
---@return integer
local function present_tick(registration)
    return (registration.is_unpausable and scheduler.unpausable or scheduler.pausable).tick
end

---The ticks until a registration wakes, if it does.
---@param registration Registration
---@return integer?
function scheduler.due_in(registration)
    return registration.due and registration.due - present_tick(registration)
end

---Gives a registration that is waiting another tick and turn. `sort` must follow.
---@param registration Registration
---@param ticks integer
---@param turn integer
function scheduler.move(registration, ticks, turn)
    registration.due, registration.turn = present_tick(registration) + math.max(1, math.ceil(ticks)), turn
    scheduler.turns = math.max(scheduler.turns, turn)
end

function scheduler.sort()
    for _, calendar in ipairs({ scheduler.pausable, scheduler.unpausable }) do
        local waiting = {}
        for _, due in pairs(calendar.due) do
            for _, registration in ipairs(due) do
                waiting[#waiting + 1] = not registration.is_ended and registration or nil
            end
        end
        table.sort(waiting, function(a, b)
            return a.turn < b.turn or a.turn == b.turn and (a.number or 0) < (b.number or 0)
        end)
        calendar.due = {}
        for _, registration in ipairs(waiting) do
            enter(calendar, registration)
        end
    end
end

---@param calendar Calendar
local function wake_due(calendar)
    local due = calendar.due[calendar.tick]
    calendar.due[calendar.tick] = nil
    for index = 1, due and #due or 0 do
        local registration = due[index]
        if not registration.is_ended then
            if owners.can_run(registration.owner) then
                registration.kind.wake(registration)
            else
                scheduler.wake_in(registration, 1)
            end
        end
    end
end

---@param is_paused boolean
function scheduler.run(is_paused)
    scheduler.pausable.tick = scheduler.pausable.tick + (is_paused and 0 or 1)
    scheduler.unpausable.tick = scheduler.unpausable.tick + 1
    wake_due(scheduler.pausable)
    wake_due(scheduler.unpausable)
end

return scheduler
