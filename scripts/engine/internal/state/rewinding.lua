-- Rewinding, for `engine.rewind` and for the console's commands.

local between_ticks = require("engine.internal.between_ticks")
local check = require("engine.internal.check")
local console = require("engine.internal.console")
local history = require("engine.internal.state.history")
local host = require("engine.internal.host")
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

local SECONDS = { { name = "seconds", default = DEFAULT_SECONDS, min = 0, max = 1e9 } }
local DOCS = {
    rewind = "Goes back, and plays the same input again",
    rewind_loop = "Goes back, and does so again after each save",
}

for name, doc in pairs(DOCS) do
    console.add_command(name, { doc = doc, arguments = SECONDS }, function(seconds)
        local has_past, loops = history.moments[1] ~= nil, name == "rewind_loop"
        local gone = rewinding.back(name, seconds, loops)
        local sequel = loops and "; each save plays them again, until rewind_stop (F7)" or ""
        return host.announce(has_past and ("rewound %.4g s%s"):format(gone, sequel) or "there is no past to rewind to")
    end)
end

console.add_command("rewind_again", { doc = "Plays the loop from its start", arguments = {} }, function()
    between_ticks.run(history.play_again)
end)

console.add_command(
    "rewind_stop",
    { doc = "Ends the loop, and hands the game to the player", arguments = {} },
    function()
        history.stop()
        host.announce("the game goes on from here")
    end
)

return rewinding
