-- Draws shapes onto whatever is there, and resizes the selected one by its faces.

local fields = require("editor.level.fields")
local gizmo = require("editor.viewport.gizmo")
local history = require("editor.core.history")
local look = require("editor.look")
local placing = require("editor.level.placing")
local popups = require("editor.core.popups")
local selection = require("editor.level.selection")
local shapes = require("editor.core.shapes")
local snapping = require("editor.viewport.snapping")
local structure = require("editor.level.structure")
local tree = require("editor.level.tree")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local REACH, LEAST_SIZE = 10, 0.05
local UP, FLAT = vector.create(0, 1, 0), vector.create(1, 1, 0)
local SIZE = { "components", "Shape", "size" }

local blockout = {
    title = "Blockout",
    icon = "cuboid",
    keys = { "b" },
    order = 5,
    hint = "Drag on the ground to draw a shape. Drag a dot of the selected one to move that face. Ctrl snaps to the grid.",
    kind = "box",
    height = 2,
    ---@type { corner: vector, id: string? }?
    drawing = nil,
    ---@type { axis: integer, centre: vector, way: vector, size: vector, position: vector, scale: number }?
    face = nil,
}

---@param ui Ui
function blockout.options(ui)
    blockout.kind = ui:choice(
        "Shape to draw",
        blockout.kind,
        shapes.of_host.Shape.fields.kind.choices,
        { hides_label = true, width = 80 }
    )
    blockout.height = ui:number("Height", blockout.height, { min = LEAST_SIZE, unit = "m", width = 54 })
    snapping.draw_options(ui)
end

---@param level Level
---@param node Node
---@param view View
---@param pointer EditorPointer
local function drag_face(level, node, view, pointer)
    local face = assert(blockout.face)
    local from, to =
        gizmo.along_line(view, pointer.pressed_at, face.centre, face.way),
        gizmo.along_line(view, assert(pointer.position), face.centre, face.way)
    if from and to then
        local unit = gizmo.UNITS[face.axis]
        local old = vector.dot(face.size, unit)
        local growth = math.max(snapping.round(old + (to - from) / face.scale, pointer), LEAST_SIZE) - old
        popups.try(history.edit, "Resize " .. tree.name(level, node), function()
            fields.set(level.document, node.id, SIZE, face.size + unit * growth)
            local position = face.position + face.way * growth * face.scale / 2
            fields.set(
                level.document,
                node.id,
                { "position" },
                node.above and node.above.entity:to_local(position) or position
            )
        end)
    end
end

---Returns whether one of the handles has the pointer.
---@param ui Ui
---@param node Node
---@param view View
---@param pointer EditorPointer
---@return boolean
local function show_faces(ui, node, view, pointer)
    local entity, size, has_pointer = node.entity, values.to_vector(fields.get(node, SIZE)), false
    for index = 1, 6 do
        local axis = index % 3 + 1
        local unit = gizmo.UNITS[axis] * (index > 3 and 1 or -1)
        local centre, outward = entity:to_world(unit * size / 2), entity:to_world(unit) - entity.world_position
        local place = view:project(centre)
        local is_lit = not has_pointer
            and place ~= nil
            and pointer.position ~= nil
            and vector.magnitude((place - pointer.position) * FLAT) < REACH
        if place then
            ui:paint_circle(place, is_lit and 7 or 5, { fill = look.AXES[axis], colour = vector.one, width = 1.5 })
        end
        if is_lit and pointer.has_pressed and vector.magnitude(outward) > 0 then
            blockout.face = {
                axis = axis,
                centre = centre,
                way = vector.normalize(outward),
                size = size,
                position = entity.world_position,
                scale = vector.magnitude(outward),
            }
        end
        has_pointer = has_pointer or is_lit
    end
    return has_pointer
end

---@param point vector
---@param pointer EditorPointer
---@return vector
local function snapped(point, pointer)
    return vector.create(
        snapping.round(point.x, pointer),
        math.round(point.y * 1000) / 1000,
        snapping.round(point.z, pointer)
    )
end

---@param level Level
---@param view View
---@param pointer EditorPointer
local function draw_shape(level, view, pointer)
    local drawing = assert(blockout.drawing)
    local met = gizmo.on_plane(view, assert(pointer.position), drawing.corner, UP)
    if not met then
        return
    end
    local other = snapped(met, pointer)
    local size = vector.max(
        vector.abs(other - drawing.corner) * vector.create(1, 0, 1) + UP * blockout.height,
        vector.one * LEAST_SIZE
    )
    local position = level.nodes.root.entity:to_local((other + drawing.corner) / 2 + UP * blockout.height / 2)
    popups.try(history.edit, "Draw a " .. blockout.kind, function()
        drawing.id = drawing.id or structure.add(level, placing.shape(blockout.kind))
        fields.set(level.document, drawing.id, { "position" }, position)
        fields.set(level.document, drawing.id, SIZE, size)
        level.selection = { drawing.id }
    end)
end

---@param ui Ui
---@param view View
---@param pointer EditorPointer
---@return boolean
function blockout.run(ui, view, pointer)
    local level = assert(workspaces.level())
    local nodes = selection.nodes(level)
    local node = #nodes == 1 and nodes[1].components.Shape and not tree.is_under(nodes[1], level.locked) and nodes[1]
        or nil
    if pointer.has_pressed or not (pointer.is_down or pointer.has_released) then
        blockout.face, blockout.drawing = nil, nil
    end
    local has_pointer = node ~= nil and show_faces(ui, node, view, pointer)
    if pointer.has_pressed and not has_pointer then
        blockout.drawing = { corner = snapped(placing.landing(pointer, math.huge), pointer) }
    elseif pointer.has_moved and pointer.position and blockout.face and node then
        drag_face(level, node, view, pointer)
    elseif pointer.has_moved and pointer.position and blockout.drawing then
        draw_shape(level, view, pointer)
    end
    return has_pointer or pointer.has_moved
end

return blockout
