-- The workspace of a level or a prefab.

local camera = require("editor.viewport.camera")
local commands = require("editor.core.commands")
local desk = require("editor.core.desk")
local documents = require("editor.core.documents")
local ground = require("editor.level.ground")
local hierarchy = require("editor.level.hierarchy")
local history = require("editor.core.history")
local inspector = require("editor.level.inspector")
local picking = require("editor.level.picking")
local placing = require("editor.level.placing")
local preferences = require("editor.preferences")
local selection = require("editor.level.selection")
local signs = require("editor.level.signs")
local stage = require("engine.stage")
local structure = require("editor.level.structure")
local toolbox = require("editor.level.toolbox")
local tree = require("editor.level.tree")

local SAMPLES, MARGIN = 2000, vector.create(3, 0, 3)

local kind = { outline = hierarchy.draw, inspect = inspector.draw, check = tree.follow }

---@param level Level
function kind.open(level)
    level.document = documents.open(level.path)
    tree.start(level)
    level.hidden, level.locked = desk.kept(level, "hidden"), desk.kept(level, "locked")
    level.opened, level.search = { root = true }, ""
end

---@param level Level
function kind.update(level)
    level.studio.enabled = (level.light_count or 0) == 0
    selection.mark(level)
    ground.publish()
    if level.needs_posing then
        level.needs_posing = false
        stage.step(false)
    end
end

---@param _ Level
---@param ui Ui
function kind.toolbar(_, ui)
    for _, file in ipairs(toolbox.all()) do
        commands.button(ui, "tool." .. file.name, true)
    end
    ui:separator()
    if toolbox.current().options then
        toolbox.current().options(ui)
        ui:separator()
    end
end

---@param level Level
---@param ui Ui
---@param view View
---@param pointer EditorPointer
function kind.overlay(level, ui, view, pointer)
    local is_taken = placing.follow_drag(level, ui, view, pointer)
    if preferences.get("shows_icons", true) then
        signs.draw(level, ui, view)
    else
        level.signs = nil
    end
    is_taken = is_taken or toolbox.current().run(ui, view, pointer) or false
    picking.run(level, ui, view, pointer, is_taken)
end

---The box in which most of a level's entities stand. Its far scenery would make a speck of that.
---@param level Level
---@return vector low
---@return vector high
local function crowded_part(level)
    local lists, ends = { x = {}, y = {}, z = {} }, {}
    for _, node in pairs(level.nodes) do
        for axis, list in pairs(#lists.x < SAMPLES and lists or {}) do
            table.insert(list, node.entity.world_position[axis])
        end
    end
    for axis, list in pairs(lists) do
        table.sort(list)
        ends[axis] = { list[math.ceil(#list * 0.1)], list[math.ceil(#list * 0.9)] }
    end
    return vector.create(ends.x[1], ends.y[1], ends.z[1]) - MARGIN,
        vector.create(ends.x[2], ends.y[2], ends.z[2]) + MARGIN
end

---@param level Level
function kind.frame(level)
    local nodes = selection.nodes(level)
    if not nodes[1] and (level.light_count or 0) > 0 then
        return camera.frame_box(level.camera, crowded_part(level))
    end
    camera.frame(level.camera, selection.entities(nodes[1] and nodes or { level.nodes.root }))
    level.camera.distance = level.camera.distance * 1.3
end

---@param level Level
function kind.delete(level)
    local tops = selection.tops(level)
    history.edit("Delete " .. (#tops == 1 and tree.name(level, tops[1]) or #tops .. " entities"), function()
        structure.delete(level, tops)
        level.selection = {}
    end)
end

return kind
