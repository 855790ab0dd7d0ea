-- Runs `frame` callbacks, screens and panels. A headless run has no frames, so they must not change the simulation: the world
-- is locked, and so are the behaviours that they are handed and the tables of the game's modules.

local canvas_host = require("engine.internal.canvas_host")
local guard = require("engine.internal.guard")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")
local raw = require("engine.internal.raw")
local sandbox = require("engine.internal.sandbox")
local screens = require("engine.gui.screens")
local timing = require("engine.internal.timing")
local updates = require("engine.internal.updates")

---A frame looks through this many values for tables to lock. All of a large game's could take longer than the frame.
local SEARCH_BUDGET = 10000
local PANEL_FILL = vector.create(0.055, 0.06, 0.085)
local PANELS_PLACE = { offset = vector.create(14, 14, 0) }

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
    for _, registrations in ipairs({ frames.panels, screens.all }) do
        for _, registration in ipairs(registrations) do
            lock_alone(owners.whole(registration.owner).instance)
        end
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

---@param ui Ui
local function draw_each_panel(ui)
    for _, panel in ipairs(frames.panels) do
        local stand_in = stand_in_for(panel, "the panel '" .. panel.title .. "'")
        ---@type GroupOptions
        local look = { title = panel.title, fill = PANEL_FILL, opacity = 0.75, hides_empty = true }
        if owners.can_run(panel.owner) then
            ui:group(look, function()
                if
                    not (stand_in.is_running and guard.call(stand_in, owners.invoke, panel.owner, panel.handler, ui))
                then
                    require("engine.internal.interface").show_error(stand_in.failure or "")
                end
            end)
        end
    end
end

---@param seconds number
local function run_callbacks(seconds)
    for _, list in ipairs(updates.lists.frame or {}) do
        for _, owner in ipairs(list.owners) do
            local stand_in = stand_in_for(owner, "the frame callback of " .. owner.name)
            if owner.is_running and stand_in.is_running then
                guard.call(stand_in, owner.class.frame, owner.instance, seconds, stand_in.scratch)
                canvas_host.pop_all_clips()
            end
        end
    end
    if screens.all[1] then
        require("engine.gui.painter").run()
    end
end

---@param outer Phase
---@param succeeded boolean
---@param result any
---@return any
local function unlock(outer, succeeded, result)
    for _, value in ipairs(frames.locked) do
        raw.set_read_only(value, false)
    end
    raw.set_read_only(sandbox.globals, false)
    table.clear(frames.locked)
    phase.enter(outer)
    if not succeeded then
        error(result, 0)
    end
    return result
end

---@param body function
---@param ... any
local function run_locked(body, ...)
    local outer = phase.enter("drawing")
    lock_modules_and_subjects()
    unlock(outer, pcall(body, ...))
end

---Runs code that may only look, outside a frame too. Every tick does that, so there it locks no more than the code is
---handed, and leaves it to frames to find deeper changes.
---@param subject table?
---@param body function
---@param ... any
---@return any
function frames.look(subject, body, ...)
    if phase.current == "drawing" then
        return body(...)
    end
    local outer = phase.enter("drawing")
    frames.searched, frames.budget = 0, 0
    lock_alone(subject)
    return unlock(outer, pcall(body, ...))
end

---Runs the callbacks of one frame.
---@param seconds number Real time since the last.
function frames.run(seconds)
    if updates.lists.frame or screens.all[1] then
        run_locked(run_callbacks, seconds)
    end
    timing.hand_over()
end

---For while the host has lent a Ui. It may do that twice in a frame.
function frames.draw_panels()
    if frames.panels[1] then
        local ui = require("engine.internal.interface").ui
        run_locked(ui.overlay, ui, "the game's panels", PANELS_PLACE, draw_each_panel)
    end
end

return frames
