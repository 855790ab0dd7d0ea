local check = require("engine.internal.check")
local loop = require("engine.internal.loop")
local modules = require("engine.internal.modules")
local tape = require("engine.internal.tape")
local variables = require("engine.internal.variables")
local world = require("engine.world")

---Plays a recording from a spec.
---@class engine.replay
local replay = {}

---What `replay.play` may be told.
---@class ReplayOptions
---@field verify? boolean False plays the input and ignores the hashes, so that the spec outlives changes to the game.
---@field each_tick? fun(tick: integer) Called after each tick, counted from 1.

local OPTIONS = { verify = "boolean", each_tick = "function" }

---Starts the game in a fresh world, with its modules loaded afresh, and plays a recording to its end. It raises at the
---first tick that differs. The world then stays, for the spec to look at. Returns the number of ticks.
---@param path string Relative to the project, like `tests/first_level.replay`.
---@param options? ReplayOptions
---@return integer
function replay.play(path, options)
    check.type("replay.play", "path", path, "string")
    check.type("replay.play", "options", options, "table?")
    options = options or {}
    check.options("replay.play", options, OPTIONS)
    world.step(0)
    tape.open(path, options.verify ~= false)
    for name, module in pairs(modules.loaded) do
        if module.path:gsub("^mods/[^/]+/", ""):find("^scripts/") and not modules.is_engine(name) then
            modules.unload(name)
        end
    end
    variables.load()
    loop.configure()
    loop.reset()
    world.start_game()
    local ticks = 0
    local is_over, failure = tape.status()
    while not (is_over or failure) do
        world.step(1)
        ticks = ticks + 1
        is_over, failure = tape.status()
        if options.each_tick and not failure then
            options.each_tick(ticks)
        end
    end
    tape.close()
    if failure then
        check.fail("%s: %s", path, failure)
    end
    return ticks
end

return replay
