-- Runs `frame` callbacks and panels. A headless run has no frames, so they must not change the simulation: the world
-- is locked, and so are the behaviours that they are handed and the tables of the game's modules.

local check = require("engine.internal.check")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")
local raw = require("engine.internal.raw")
local updates = require("engine.internal.updates")

---How far below a behaviour its tables are locked. Locking all that it reaches could take longer than the frame.
local LOCK_DEPTH = 3

local frames = {
    ---@type table[]
    locked = {},
    ---@type Registration[]
    panels = {},
    ---An error in a frame pauses one of these, since pausing the behaviour would change the simulation.
    ---@type table<table, Owner|{ scratch: table }>
    stand_ins = setmetatable({}, { __mode = "k" }),
}

---@type RegistrationKind
frames.PANEL = {
    start = function(panel)
        table.insert(frames.panels, panel)
    end,
    stop = function(panel)
        table.remove(frames.panels, table.find(frames.panels, panel))
    end,
}

---Keeps a table from being changed for the rest of this frame.
---@param value any
---@param depth? integer
function frames.lock(value, depth)
    depth = depth or LOCK_DEPTH
    if type(value) == "table" and not table.isfrozen(value) and not modules.is_engine(modules.names[value] or "") then
        raw.set_read_only(value, true)
        table.insert(frames.locked, value)
        for _, item in pairs(depth > 0 and value or {}) do
            frames.lock(item, depth - 1)
        end
    end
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
    frames.lock(owners.whole(panel.owner).instance)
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
        for _, owner in ipairs(list) do
            local stand_in = stand_in_for(owner, "the frame callback of " .. owner.name)
            if owner.is_running and stand_in.is_running then
                frames.lock(owner.instance)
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
        for _, value in pairs(modules.values) do
            frames.lock(value, 0)
        end
        run_callbacks(seconds)
        for _, panel in ipairs(frames.panels) do
            local lines = fill(panel)
            shown[#shown + 1] = lines and { title = panel.title, lines = lines }
        end
        for _, value in ipairs(frames.locked) do
            raw.set_read_only(value, false)
        end
        table.clear(frames.locked)
        phase.enter(outer)
    end
    host.show_panels(shown)
    return shown
end

return frames
