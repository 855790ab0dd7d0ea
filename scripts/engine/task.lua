local check = require("engine.internal.check")
local guard = require("engine.internal.guard")
local handles = require("engine.classes.handle")
local owners = require("engine.internal.owners")
local scheduler = require("engine.internal.scheduler")
local tasks = require("engine.internal.tasks")

---Tasks, which are functions that can wait, and timers. Both go by simulated time, and wake at the start of a tick.
---
---Each belongs to the behaviour, file or spec that is running, and ends with it. A behaviour or an entity given as the
---first argument owns it instead; with a behaviour, the function may be the name of one of its methods.
---@class engine.task
local task = {}

---As many as Luau can unpack.
local MAX_ARGUMENTS = 7900

local TIMER = owners.define_kind({
    name = "timer",
    fields = {
        seconds = "number",
        handler = "function|string",
        repeats = "boolean",
        carried = "number",
        arguments = "table",
    },
    progress = { carried = "number" },
})

function TIMER.is_sound(fields)
    local count = fields.arguments.n
    return type(count) == "number" and count >= 0 and count <= MAX_ARGUMENTS and fields.seconds >= 0
end

---@param timer Registration
function TIMER.start(timer)
    -- What is left over from rounding up to whole ticks carries on, so that a repeating timer does not drift.
    local ticks = math.max(scheduler.to_ticks(timer.seconds) + timer.carried, 0)
    timer.carried = math.max(ticks + 1e-6 - math.max(1, math.ceil(ticks)), -1)
    scheduler.wake_in(timer, ticks)
end

---@param timer Registration
function TIMER.wake(timer)
    if timer.repeats then
        TIMER.start(timer)
    else
        owners.cancel(timer)
    end
    guard.call(timer.owner, owners.invoke, timer.owner, timer.handler, unpack(timer.arguments, 1, timer.arguments.n))
end

---@param caller string
---@param repeats boolean
---@param owner Owner
---@param seconds any
---@param handler any
---@param ... any
---@return Handle
local function start_timer(caller, repeats, owner, seconds, handler, ...)
    check.seconds(caller, "seconds", seconds)
    owners.check_handler(caller, owner, handler)
    local timer = { kind = TIMER, owner = owner, seconds = seconds, handler = handler, repeats = repeats, carried = 0 }
    timer.arguments = table.pack(...)
    return handles.wrap(owners.register(caller, timer))
end

---@param owner Owner
---@param handler any
---@param ... any
---@return Handle
local function spawn(owner, handler, ...)
    owners.check_handler("task.spawn", owner, handler)
    return handles.wrap(tasks.spawn(owner, handler, ...))
end

---Runs a function as a task, at once and up to its first wait. Further arguments are passed to it.
---@param handler function
---@param ... any
---@return Handle
---@overload fun(owner: table|Entity, handler: function|string, ...: any): Handle
function task.spawn(handler, ...)
    return spawn(owners.split("task.spawn", handler, ...))
end

---Inside a task: waits for some seconds, rounded up to whole ticks; without any, for the next tick.
---@param seconds? number
function task.wait(seconds)
    check.seconds("task.wait", "seconds", seconds or 0)
    tasks.wait("task.wait", scheduler.to_ticks(seconds or 0))
end

---Inside a task: waits until a function returns something true, asking it now and in each tick. Returns that.
---@generic T
---@param condition fun(): T
---@return T
function task.wait_until(condition)
    check.callable("task.wait_until", "condition", condition)
    local answer = condition()
    while not answer do
        tasks.wait("task.wait_until", 1)
        answer = condition()
    end
    return answer
end

---Calls a handler once, after some seconds. Further arguments are passed to it.
---@param seconds number
---@param handler function
---@param ... any
---@return Handle
---@overload fun(owner: table|Entity, seconds: number, handler: function|string, ...: any): Handle
function task.after(seconds, handler, ...)
    return start_timer("task.after", false, owners.split("task.after", seconds, handler, ...))
end

---Calls a handler each time that some seconds have passed, and at most once in a tick. Further arguments are passed to it.
---@param seconds number
---@param handler function
---@param ... any
---@return Handle
---@overload fun(owner: table|Entity, seconds: number, handler: function|string, ...: any): Handle
function task.every(seconds, handler, ...)
    return start_timer("task.every", true, owners.split("task.every", seconds, handler, ...))
end

return task
