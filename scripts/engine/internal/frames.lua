-- Runs `frame` callbacks and panels. A headless run has no frames, so they must not change the simulation: the world
-- is locked, and so are the behaviours that they are handed and the tables of the game's modules.

local check = require("engine.internal.check")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")
local raw = require("engine.internal.raw")
local sandbox = require("engine.internal.sandbox")
local updates = require("engine.internal.updates")

---A frame looks through this many values for tables to lock. All of a large game's could take longer than the frame.
local SEARCH_BUDGET = 10000

local frames = {
    ---@type table[]
    locked = {},
    ---How many of those have been looked through, and how many more values may be.
    searched = 0,
    budget = 0,
    ---@type Registration[]
    panels = {},
    ---An error in a frame pauses one of these, since pausing the behaviour would change the simulation.
    ---@type table<table, Owner|{ scratch: table }>
    stand_ins = setmetatable({}, { __mode = "k" }),
}

frames.PANEL = owners.define_kind({
    name = "panel",
    fields = { title = "string", handler = "function|string" },
    start = function(panel)
        table.insert(frames.panels, panel)
    end,
    stop = function(panel)
        table.remove(frames.panels, table.find(frames.panels, panel))
    end,
})

---@param value any
local function lock_alone(value)
    if type(value) == "table" and not table.isfrozen(value) and not modules.is_engine(modules.names[value] or "") then
        raw.set_read_only(value, true)
        table.insert(frames.locked, value)
    end
end

---Keeps a table from being changed for the rest of this frame, and with it what is inside, nearest first.
---@param value any
function frames.lock(value)
    lock_alone(value)
    while frames.budget > 0 and frames.searched < #frames.locked do
        frames.searched = frames.searched + 1
        for _, item in pairs(frames.locked[frames.searched]) do
            lock_alone(item)
            frames.budget = frames.budget - 1
            if frames.budget == 0 then
                break
            end
        end
    end
end

local function lock_modules_and_subjects()
    frames.searched, frames.budget = 0, SEARCH_BUDGET
    for _, list in ipairs(updates.lists.frame or {}) do
        for _, instance in ipairs(list.instances) do
            lock_alone(instance)
        end
    end
    for _, panel in ipairs(frames.panels) do
        lock_alone(owners.whole(panel.owner).instance)
    end
    for _, value in pairs(modules.values) do
        lock_alone(value)
    end
    -- The libraries among the globals are not the simulation's, and would use up the search.
    raw.set_read_only(sandbox.globals, true)
    frames.lock(sandbox.declared_data())
end

---@param subject table
---@param name string
---@return Owner|{ scratch: table }
local function stand_in_for(subject, name)
    frames.stand_ins[subject] = frames.stand_ins[subject] or { name = name, is_running = true, scratch = {} }
    return frames.stand_ins[subject]
end

---@param panel Registration
---@return string[]? lines Nil if the panel has nothing to show.
local function fill(panel)
    local stand_in, lines = stand_in_for(panel, "the panel '" .. panel.title .. "'"), {}
    if not (owners.can_run(panel.owner) and stand_in.is_running) then
        return nil
    end
    local ui = {
        label = function(_, text)
            check.type("Ui:label", "text", text, "string")
            table.insert(lines, text)
        end,
    }
    return guard.call(stand_in, owners.invoke, panel.owner, panel.handler, ui) and lines[1] and lines or nil
end

---@param seconds number
local function run_callbacks(seconds)
    for _, list in ipairs(updates.lists.frame or {}) do
        for _, owner in ipairs(list.owners) do
            local stand_in = stand_in_for(owner, "the frame callback of " .. owner.name)
            if owner.is_running and stand_in.is_running then
                guard.call(stand_in, owner.class.frame, owner.instance, seconds, stand_in.scratch)
            end
        end
    end
end

---Runs one frame.
---@param seconds number Real time since the last.
---@return Panel[]
function frames.run(seconds)
    local shown = {}
    if updates.lists.frame or frames.panels[1] then
        local outer = phase.enter("drawing")
        lock_modules_and_subjects()
        run_callbacks(seconds)
        for _, panel in ipairs(frames.panels) do
            local lines = fill(panel)
            shown[#shown + 1] = lines and { title = panel.title, lines = lines }
        end
        for _, value in ipairs(frames.locked) do
            raw.set_read_only(value, false)
        end
        raw.set_read_only(sandbox.globals, false)
        table.clear(frames.locked)
        phase.enter(outer)
    end
    host.show_panels(shown)
    return shown
end

return frames
