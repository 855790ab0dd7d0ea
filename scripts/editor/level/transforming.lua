-- Moves, turns and scales the selection with the gizmo.

local fields = require("editor.level.fields")
local gizmo = require("editor.viewport.gizmo")
local history = require("editor.core.history")
local popups = require("editor.core.popups")
local preferences = require("editor.preferences")
local quat = require("engine.quat")
local selection = require("editor.level.selection")
local snapping = require("editor.viewport.snapping")
local stage = require("engine.stage")
local structure = require("editor.level.structure")
local tree = require("editor.level.tree")
local workspaces = require("editor.core.workspaces")

local SCALE_STEP, LEAST_FACTOR = 0.1, 0.01

local transforming = {
    ---How each entity stood as the drag began.
    ---@type { node: Node, position: vector, rotation: Quat, scale: vector }[]
    starts = {},
    ---How far the gizmo is above the bottom of what it moves.
    lift = 0,
}

---@param level Level
---@return Node[]
local function movable(level)
    local nodes = selection.nodes(level)
    if level.movable_of ~= nodes or level.movable_locks ~= level.locked then
        level.movable_of, level.movable_locks, level.movable = nodes, level.locked, {}
        for _, node in ipairs(selection.tops(level)) do
            level.movable[#level.movable + 1] = not tree.is_under(node, level.locked) and node or nil
        end
    end
    return level.movable
end

---@param drag GizmoDrag
---@param pointer EditorPointer
---@param tops Node[]
---@return vector
local function snapped_offset(drag, pointer, tops)
    local target, handle = snapping.target(), drag.handle
    local seeks = (target == "Surface" or target == "Vertex") and not pointer.ctrl and pointer.direction
    local hit = seeks and stage.raycast(pointer.origin, pointer.direction --[[@as vector]], selection.entities(tops))
    local offset = drag.offset
    if hit then
        offset = (
            target == "Vertex" and hit.vertex
            or hit.position + vector.create(0, hit.normal.y > 0.5 and transforming.lift or 0, 0)
        ) - drag.origin
        local along = handle.direction * vector.dot(offset, handle.direction)
        return handle.kind == "axis" and along or handle.kind == "plane" and offset - along or offset
    end
    -- Along the world's axes it lands on the grid's lines, and along others it goes by whole steps.
    local origin = drag.rotation:angle_to(quat.identity()) < 1e-4 and drag.origin or vector.zero
    local own, snapped = drag.rotation:inverse() * offset, vector.zero
    for _, unit in ipairs(gizmo.UNITS) do
        local way, start = vector.dot(own, unit), vector.dot(origin, unit)
        snapped = snapped + unit * (math.abs(way) > 1e-4 and snapping.round(start + way, pointer) - start or 0)
    end
    return drag.rotation * snapped
end

---@param level Level
---@param node Node
---@param name string
---@param value any
local function set(level, node, name, value)
    if not structure.is_near(value, node[name]) then
        fields.set(level.document, node.id, { name }, value)
    end
end

---@param level Level
---@param mode string
---@param drag GizmoDrag
---@param pointer EditorPointer
local function apply(level, mode, drag, pointer)
    local offset, turn, factors = vector.zero, quat.identity(), vector.one
    if mode == "move" then
        offset = snapped_offset(drag, pointer, movable(level))
    elseif mode == "rotate" then
        turn = quat.from_axis_angle(drag.handle.direction, snapping.round_angle(drag.angle, pointer))
    else
        local factor = math.max(snapping.round(drag.factor, pointer, SCALE_STEP), LEAST_FACTOR)
        factors = vector.one + (gizmo.UNITS[drag.handle.axis] or vector.one) * (factor - 1)
    end
    for _, start in ipairs(transforming.starts) do
        local node, arm =
            start.node, drag.rotation * (drag.rotation:inverse() * (start.position - drag.origin) * factors)
        local above = assert(node.above).entity
        set(level, node, "position", above:to_local(drag.origin + turn * arm + offset))
        if mode == "rotate" then
            set(level, node, "rotation", above.world_rotation:inverse() * turn * start.rotation)
        elseif mode == "scale" then
            set(level, node, "scale", start.scale * factors)
        end
    end
end

---@param tops Node[]
---@param origin vector
local function begin(tops, origin)
    local low = stage.bounds(selection.entities(tops))
    transforming.starts, transforming.lift = {}, low and math.max(origin.y - low.y, 0) or 0
    for index, node in ipairs(tops) do
        transforming.starts[index] = {
            node = node,
            position = node.entity.world_position,
            rotation = node.entity.world_rotation,
            scale = node.scale,
        }
    end
end

---@param ui Ui
function transforming.draw_options(ui)
    local is_local = preferences.get("is_local", false)
    if ui:button(is_local and "Local" or "World", { icon = is_local and "box" or "globe", flat = true }) then
        preferences.set("is_local", not is_local)
    end
    ui:tooltip("Whose axes the gizmo has. Scaling is always along an entity's own.")
    snapping.draw_options(ui)
end

---A tool for one kind of change.
---@param mode "move"|"rotate"|"scale"
---@param ui Ui
---@param view View
---@param pointer EditorPointer
---@return boolean
function transforming.run(mode, ui, view, pointer)
    local level = assert(workspaces.level())
    local tops = movable(level)
    local primary = tops[#tops]
    if not primary then
        return false
    end
    local origin, is_local = primary.entity.world_position, mode == "scale" or preferences.get("is_local", false)
    local drag, has_pointer =
        gizmo.run(ui, view, pointer, mode, origin, is_local and primary.entity.world_rotation or nil)
    if drag and drag.has_begun then
        begin(tops, origin)
    elseif drag and pointer.has_moved then
        local label = ("%s %s"):format(
            mode:gsub("^%l", string.upper),
            tops[2] and #tops .. " entities" or tree.name(level, primary)
        )
        popups.try(history.edit, label, function()
            apply(level, mode, drag, pointer)
        end)
    end
    return has_pointer
end

return transforming
