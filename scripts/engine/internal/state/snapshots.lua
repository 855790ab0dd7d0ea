-- Snapshots in memory: a copy of the host's world and of Lua's data, from which the game goes on exactly as it did.

local graph = require("engine.internal.state.graph")
local guard = require("engine.internal.guard")
local heap = require("engine.internal.heap")
local host = require("engine.internal.host")
local past = require("engine.internal.past")
local prefab_instances = require("engine.internal.prefab_instances")
local state = require("engine.internal.state")
local streams = require("engine.internal.streams")

local BYTES_PER_VALUE = 48

---@class Capture
---@field world integer The host's number for its half.
---@field graph Graph
---@field era Era The last reload that its data has been brought up to.
---@field lost string[]
---@field bytes number Roughly.

local snapshots = {
    ---By the host's numbers.
    ---@type table<integer, Capture>
    living = setmetatable({}, { __mode = "v" }),
    ---@type table<integer, true>
    held_by_host = {},
}
heap.hidden[snapshots.living] = true

---@param capture Capture
function snapshots.release(capture)
    past.drop_world(capture.world)
    snapshots.held_by_host[capture.world] = nil
end

---Not for while a tick or a callback runs.
---@return Capture
function snapshots.take()
    -- Luau has no finalisers, so this is how the host hears that a snapshot has been collected.
    for number in pairs(snapshots.held_by_host) do
        if not snapshots.living[number] then
            past.drop_world(number)
            snapshots.held_by_host[number] = nil
        end
    end
    local world, bytes = past.keep_world()
    snapshots.held_by_host[world] = true
    local collected, lost = state.collect()
    local taken = graph.take(collected, state.identities(collected))
    local capture = {
        world = world,
        graph = taken,
        era = heap.present_era(),
        lost = lost,
        bytes = bytes + taken.size * BYTES_PER_VALUE,
    }
    snapshots.living[world] = capture
    return capture
end

local function follow_prefabs()
    local succeeded, thrown = xpcall(prefab_instances.follow, guard.capture)
    if not succeeded then
        guard.report(guard.take_captured(thrown))
    end
end

---Goes back to a snapshot, under the code and the prefabs as they are now.
---@param capture Capture
---@param keeps_holds boolean Whether what scripts hold down now stays down.
function snapshots.restore(capture, keeps_holds)
    capture.era = heap.catch_up(capture.graph, capture.era)
    state.drop()
    past.restore_world(capture.world, keeps_holds)
    streams.reset()
    state.apply(graph.restore(capture.graph), follow_prefabs)
    host.settle()
    for _, lost in ipairs(capture.lost) do
        host.warn(lost)
    end
end

return snapshots
