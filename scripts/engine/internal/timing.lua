-- Shares the time of the game's scripts out among their owners, for the profiler.

local host = require("engine.internal.host")

local timing = {
    is_on = false,
    ---@type table<string, number>
    seconds = {},
    ---@type table<string, integer>
    calls = {},
    ---Whose time is running.
    ---@type string?
    name = nil,
    since = 0,
}

---Counts the time from now on for another owner, and returns the one before.
---@param name string?
---@param calls integer
---@return string?
function timing.switch(name, calls)
    local now, before = os.clock(), timing.name
    if before then
        timing.seconds[before] = (timing.seconds[before] or 0) + now - timing.since
    end
    if name then
        timing.calls[name] = (timing.calls[name] or 0) + calls
    end
    timing.name, timing.since = name, now
    return before
end

---Hands the host what has been counted, and asks whether to go on. Not for while a callback runs.
function timing.hand_over()
    if timing.is_on then
        for name, seconds in pairs(timing.seconds) do
            host.add_script_time(name, seconds, timing.calls[name] or 0)
        end
        table.clear(timing.seconds)
        table.clear(timing.calls)
    end
    timing.is_on = host.is_profiling()
end

return timing
