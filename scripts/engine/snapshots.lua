local between_ticks = require("engine.internal.between_ticks")
local check = require("engine.internal.check")
local in_memory = require("engine.internal.state.snapshots")
local phase = require("engine.internal.phase")

---Snapshots of the whole game in memory, for checkpoints and for specs. From one that is restored, the game goes on
---exactly as it did, under the code as it is now. Asked for inside a tick or a callback, each step waits for its end.
---@class engine.snapshots
local snapshots = {}

---Stands for a snapshot. Its memory is freed some time after nothing holds it.
---@class Snapshot
---@field package open function

---Keeps a box where neither a script nor a search of the heap can reach it.
---@param box table
local function guard_box(box)
    local key = coroutine.yield()
    while true do
        key = coroutine.yield(key == in_memory and box or nil)
    end
end

---@type table<Snapshot, true>
local is_snapshot = setmetatable({}, { __mode = "k" })

---@param caller string
---@param snapshot Snapshot
---@return { capture: Capture? }
local function open(caller, snapshot)
    if not is_snapshot[snapshot or false] then
        check.fail("%s: argument 'snapshot': expected what snapshots.take returned, got %s", caller, typeof(snapshot))
    end
    return snapshot.open(in_memory)
end

---Takes a snapshot.
---@return Snapshot
function snapshots.take()
    phase.check_writable("snapshots.take")
    local box, snapshot = {}, table.freeze({ open = coroutine.wrap(guard_box) })
    snapshot.open(box)
    is_snapshot[snapshot] = true
    between_ticks.run(function()
        box.capture = in_memory.take()
    end)
    return snapshot
end

---Goes back to a snapshot, as often as you like. No `start` or `stop` runs, and each `attach` does.
---@param snapshot Snapshot
function snapshots.restore(snapshot)
    local box = open("snapshots.restore", snapshot)
    phase.check_writable("snapshots.restore")
    between_ticks.run(function()
        in_memory.restore(assert(box.capture), false)
    end)
end

---Describes what a snapshot could not keep: the tasks that no `attach` starts. Restoring it also logs these.
---@param snapshot Snapshot
---@return string[]
function snapshots.lost(snapshot)
    local capture = open("snapshots.lost", snapshot).capture
    return table.clone(capture and capture.lost or {})
end

---The hash of the whole state, as recordings check it. Not for inside a tick.
---@return string
function snapshots.hash()
    return require("engine.internal.state_hash").whole()
end

return snapshots
