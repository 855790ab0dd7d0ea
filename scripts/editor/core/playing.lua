-- The game beside the editor. Play runs a copy of a level in the viewport, whose fields can be tuned. A game that F10
-- has left waits out of sight instead, and follows the edits when it is gone back to.

local disk = require("editor.core.disk")
local documents = require("editor.core.documents")
local fields = require("editor.level.fields")
local history = require("editor.core.history")
local look = require("editor.look")
local popups = require("editor.core.popups")
local session = require("engine.session")
local shapes = require("editor.core.shapes")
local table_text = require("engine.table_text")
local tools = require("engine.tools")
local tree = require("editor.level.tree")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local INSTANCE, PREFAB, DROP = "Keep here", "Keep in prefab", "Drop"

---@class Tuned
---@field id string
---@field field string[]
---@field value any
---@field choice string

local playing = {
    ---Whether there is a game of either kind.
    has_game = false,
    is_playing = false,
    ---The level that Play has started in.
    ---@type string?
    path = nil,
    ---@type Tuned[]
    tuned = {},
}

---@param workspace Workspace?
---@return boolean
function playing.covers(workspace)
    return playing.is_playing and (not workspace or workspace.path == playing.path)
end

---The level in view. For a mere prefab, which has no light of its own, it is the last level that is open.
---@return string?
function playing.likely_level()
    local first, found = shapes.project().config.level, nil
    for _, workspace in ipairs(values.joined(workspaces.all, workspaces.current)) do
        found = (workspace.path == first or (workspace.light_count or 0) > 0) and workspace.path or found
    end
    return found or first
end

---@param path string? Left out, the game starts as it does for a player.
function playing.launch(path)
    history.seal()
    documents.publish_all()
    session.play(path)
    playing.has_game = true
end

---@param path string?
function playing.start(path)
    playing.path, playing.tuned = path or shapes.project().config.level, {}
    if playing.path then
        workspaces.open(playing.path)
    end
    playing.launch(path)
    playing.is_playing = true
end

---@param id string
---@param field string[]
---@param value any
function playing.tune(id, field, value)
    local arguments = table_text.write({ path = playing.path, id = id, field = field, value = value })
    tools.run(("local it = %s require('engine.prefabs').tune(it.path, it.id, it.field, it.value)"):format(arguments))
    for _, known in ipairs(playing.tuned) do
        if known.id == id and values.equal(known.field, field) then
            known.value = value
            return
        end
    end
    table.insert(playing.tuned, { id = id, field = field, value = value, choice = INSTANCE })
end

---@param id string
---@param field string[]
---@return Tuned?
function playing.tuned_at(id, field)
    for _, known in ipairs(playing.tuned) do
        if known.id == id and values.equal(known.field, field) then
            return known
        end
    end
    return nil
end

---@param ui Ui
---@param level Level
---@param tuned Tuned
local function draw_offer(ui, level, tuned)
    local node = level.nodes[tuned.id]
    local label = ("%s: %s"):format(tree.name(level, node), values.label(tuned.field[#tuned.field]):lower())
    ui:label(label)
    ui:label(
        ("%s to %s"):format(disk.spell(values.plain(fields.get(node, tuned.field))), disk.spell(tuned.value)),
        look.WEAK
    )
    local choices = fields.base_of(level, node) and { INSTANCE, PREFAB, DROP } or { INSTANCE, DROP }
    tuned.choice = ui:choice("Keep " .. label, tuned.choice, choices, { hides_label = true, width = 120 })
    ui:end_row()
end

---@param path string
---@param all Tuned[]
local function offer(path, all)
    local level = workspaces.open(path) --[[@as Level]]
    local changed = {}
    for _, tuned in ipairs(all) do
        local node = level.nodes[tuned.id]
        changed[#changed + 1] = node
                and not values.equal(values.plain(fields.get(node, tuned.field)), tuned.value)
                and tuned
            or nil
    end
    local popup = popups.create("Keep what you have tuned?"):contents(function(ui)
        ui:scroll("tuned", { height = 320 }, function()
            ui:grid("tuned", function()
                for _, tuned in ipairs(changed) do
                    if level.nodes[tuned.id] then
                        draw_offer(ui, level, tuned)
                    end
                end
            end)
        end)
    end, 600)
    popup:button("Keep", function()
        history.edit("Keep tuned values", function()
            for _, tuned in ipairs(changed) do
                if tuned.choice == INSTANCE then
                    fields.set(level.document, tuned.id, tuned.field, tuned.value)
                elseif tuned.choice == PREFAB then
                    fields.set_in_base(level, fields.node(level, tuned.id), tuned.field, tuned.value)
                end
            end
        end)
    end)
    if changed[1] then
        popup:button("Drop all"):show()
    end
end

function playing.stop()
    local tuned = playing.tuned
    session.stop()
    playing.has_game, playing.is_playing, playing.tuned, history.refusal = false, false, {}, nil
    if tuned[1] and playing.path then
        offer(playing.path, tuned)
    end
end

---@return boolean
function playing.is_paused()
    local timeline = playing.is_playing and tools.timeline()
    return timeline and timeline.is_held or false
end

---For each frame.
---@param is_running boolean
function playing.keep_up(is_running)
    if playing.has_game and not is_running then
        playing.stop()
    end
    playing.has_game = is_running
    local is_locked = playing.is_playing and workspaces.current and playing.covers(workspaces.current)
    history.refusal = is_locked and "The game is playing. Tune its fields in the inspector, or stop it to edit." or nil
end

return playing
