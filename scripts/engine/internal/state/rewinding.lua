-- Rewinding, for `engine.rewind` and for the console's commands.

local between_ticks = require("engine.internal.between_ticks")
local check = require("engine.internal.check")
local console = require("engine.internal.console")
local history = require("engine.internal.state.history")
local host = require("engine.internal.host")
local owners = require("engine.internal.owners")
local past = require("engine.internal.past")
local phase = require("engine.internal.phase")
local time = require("engine.time")

local DEFAULT_SECONDS = 5

local rewinding = {}

---Returns how many seconds it goes back.
---@param caller string
---@param seconds number
---@param loops boolean
---@return number
function rewinding.back(caller, seconds, loops)
    check.seconds(caller, "seconds", seconds)
    phase.check_writable(caller)
    local moment = history.find(seconds)
    -- What the game itself asks for while a stretch plays is an echo of the past.
    if not moment or between_ticks.is_ticking and past.is_playing() then
        return 0
    end
    -- The key that has a game rewind itself must not be played again.
    local position = past.position()
    local last = position - (between_ticks.is_ticking and 1 or 0)
    between_ticks.run(function()
        history.rewind(moment, last, loops)
    end)
    return (position - moment.position) * time.tick_length()
end

---@param name string
---@param handler function
local function add_command(name, handler)
    owners.register("commands", { kind = console.COMMAND, owner = owners.current, name = name, handler = handler })
end

for name, loops in pairs({ rewind = false, rewind_loop = true }) do
    add_command(name, function(seconds)
        if seconds ~= nil and not (type(seconds) == "number" and seconds >= 0 and seconds <= 1e9) then
            return host.announce(("%s takes a number of seconds, like %s 5"):format(name, name))
        end
        local gone = rewinding.back(name, seconds or DEFAULT_SECONDS, loops)
        local sequel = loops and "; each save plays them again, until rewind_stop (F7)" or ""
        return host.announce(gone > 0 and ("rewound %.4g s%s"):format(gone, sequel) or "there is no past to rewind to")
    end)
end

add_command("rewind_again", function()
    between_ticks.run(history.play_again)
end)

add_command("rewind_stop", function()
    history.stop()
    host.announce("the game goes on from here")
end)

return rewinding
