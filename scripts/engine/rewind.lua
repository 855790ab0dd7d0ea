local history = require("engine.internal.state.history")
local past = require("engine.internal.past")
local phase = require("engine.internal.phase")
local rewinding = require("engine.internal.state.rewinding")

---Goes back in time, and plays the same input again under the code as it is now. The past is kept in any run that has a
---player or a console, and in any other once this module has been required. The console has the commands `rewind`,
---`rewind_loop`, `rewind_again` and `rewind_stop`. Each arrival in the past sends the event `rewound`.
---@class engine.rewind
local rewind = {}

history.is_wanted = true
history.configure()

---Goes back to the latest snapshot that is at least some seconds old, or else to the oldest, and returns how far that
---is. Inside a tick, it goes there once the tick has ended.
---@param seconds number
---@return number
function rewind.back(seconds)
    return rewinding.back("rewind.back", seconds, false)
end

---Like `back`, and from then on each save of a script, a prefab or a data file plays that same stretch again.
---@param seconds number
---@return number
function rewind.loop(seconds)
    return rewinding.back("rewind.loop", seconds, true)
end

---Ends the loop, and hands the game to the player where it is.
function rewind.stop()
    phase.check_writable("rewind.stop")
    history.stop()
end

---Whether the next tick gets its input from the past.
---@return boolean
function rewind.is_playing()
    return past.is_playing()
end

return rewind
