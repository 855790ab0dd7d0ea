-- The `Asset` handles that scripts hold, each of which keeps its asset loaded, and the news of assets that change.

local asset_store = require("engine.internal.asset_store")
local between_ticks = require("engine.internal.between_ticks")
local channels = require("engine.internal.channels")
local check = require("engine.internal.check")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local phase = require("engine.internal.phase")
local tape = require("engine.internal.tape")
local vm = require("engine.internal.vm")

local MAX_NAMED = 8

local asset_handles = {
    ---@type table<string, Asset>
    by_path = setmetatable({}, { __mode = "v" }),
}

---The event for one asset alone.
---@param path string
---@return string
function asset_handles.event_of(path)
    return "asset_changed " .. path
end

function asset_handles.release_collected()
    local held = {}
    for path in pairs(asset_handles.by_path) do
        held[path] = true
    end
    asset_store.hold_only(held)
end

---Raises in the simulation, whose outcome must not depend on how fast assets arrive.
---@param caller string
function asset_handles.check_may_observe(caller)
    local is_outside = phase.current == "drawing" or vm.options.runs_tools
    -- A spec draws its panels as callbacks, and is never replayed.
    local is_callback = guard.depth > 0 and not vm.options.runs_specs
    if not is_outside and (between_ticks.is_ticking or is_callback or phase.current == "loading") then
        local advice = "ask in a frame callback, a panel, the console or a spec"
        check.fail("%s: the simulation cannot see what has loaded, as that differs from run to run; %s", caller, advice)
    end
end

---@param reloaded string[]
---@param saved string[] Assets that were not in use.
---@param is_reported boolean? Whether the log has the news already.
function asset_handles.announce(reloaded, saved, is_reported)
    if reloaded[1] and not is_reported and not vm.options.runs_tools then
        local news = "reloaded " .. table.concat(reloaded, ", ", 1, math.min(#reloaded, MAX_NAMED))
        news = #reloaded > MAX_NAMED and ("%s and %d more"):format(news, #reloaded - MAX_NAMED) or news
        tape.note("reload", news)
        host.announce(news)
    end
    for _, paths in ipairs({ reloaded, saved }) do
        for _, path in ipairs(paths) do
            host.grant_time(1)
            channels.emit(channels.GLOBAL, asset_handles.event_of(path), path)
            channels.emit(channels.GLOBAL, "asset_changed", path)
        end
    end
    host.settle()
end

return asset_handles
