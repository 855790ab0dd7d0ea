-- The handles that move, turn and scale. It says how far they have been dragged, and knows nothing of what they are on.

local look = require("editor.look")
local quat = require("engine.quat")

local LENGTH, REACH, RING_STEPS = 90, 9, 48
local FLAT = vector.create(1, 1, 0)
local UNITS = { vector.create(1, 0, 0), vector.create(0, 1, 0), vector.create(0, 0, 1) }

---@class GizmoHandle
---@field kind "axis"|"plane"|"ring"|"middle"
---@field axis integer For a plane, the one that it leaves out.
---@field direction vector
---@field points vector[] In the picture.

---How far a drag has got since it began.
---@class GizmoDrag
---@field handle GizmoHandle
---@field origin vector
---@field rotation Quat
---@field from vector Where the pointer was.
---@field has_begun boolean In its first frame.
---@field offset vector For moving.
---@field angle number For turning, about the handle's direction.
---@field factor number For scaling.
---@field last? vector Where the pointer last met the plane of a turn.

local gizmo = {
    UNITS = UNITS,
    ---@type GizmoDrag?
    drag = nil,
}

---@param point vector
---@param from vector
---@param to vector
---@return number
function gizmo.distance_to_line(point, from, to)
    local along, offset = (to - from) * FLAT, (point - from) * FLAT
    return vector.magnitude(
        offset - along * math.clamp(vector.dot(offset, along) / math.max(vector.dot(along, along), 1e-6), 0, 1)
    )
end

---Where a ray meets a plane, unless it points away.
---@param view View
---@param point vector Of the picture.
---@param origin vector
---@param normal vector
---@return vector?
function gizmo.on_plane(view, point, origin, normal)
    local direction = view:direction(point)
    local distance = vector.dot(origin - view.position, normal) / vector.dot(direction, normal)
    return distance > 0 and distance < 1e5 and view.position + direction * distance or nil
end

---How far along a line the pointer is.
---@param view View
---@param point vector
---@param origin vector
---@param direction vector
---@return number?
function gizmo.along_line(view, point, origin, direction)
    local normal = vector.cross(direction, vector.cross(origin - view.position, direction))
    local met = gizmo.on_plane(view, point, origin, normal)
    return met and vector.dot(met - origin, direction)
end

---@param view View
---@param mode string
---@param origin vector
---@param rotation Quat
---@return GizmoHandle[]
local function lay_out(view, mode, origin, rotation)
    local handles, length = {}, view:metres_per_point(origin) * LENGTH
    local towards = vector.normalize(view.position - origin)
    ---@param kind string
    ---@param axis integer
    ---@param offsets vector[]
    local function add(kind, axis, offsets)
        local points = {}
        for _, offset in ipairs(offsets) do
            points[#points + 1] = view:project(origin + offset * length)
        end
        local handle =
            { kind = kind, axis = axis, direction = axis > 0 and rotation * UNITS[axis] or towards, points = points }
        handles[#handles + 1] = #points == #offsets and handle or nil
    end
    for axis = 1, 3 do
        local own, u, v = rotation * UNITS[axis], rotation * UNITS[axis % 3 + 1], rotation * UNITS[(axis + 1) % 3 + 1]
        local facing = math.abs(vector.dot(own, towards))
        if mode == "rotate" then
            -- Only the near half, unless it is seen from its face.
            local ring, middle = {}, math.atan2(vector.dot(v, towards), vector.dot(u, towards))
            for step = 0, RING_STEPS do
                local angle = middle + (step / RING_STEPS - 0.5) * math.pi * (facing > 0.9 and 2 or 1.15)
                ring[step + 1] = u * math.cos(angle) + v * math.sin(angle)
            end
            add("ring", axis, ring)
        elseif facing < 0.98 then
            add("axis", axis, { own * 0.18, own })
        end
        if mode == "move" and facing > 0.2 then
            add("plane", axis, { (u + v) * 0.25, u * 0.45 + v * 0.25, (u + v) * 0.45, u * 0.25 + v * 0.45 })
        end
    end
    if mode ~= "rotate" then
        add("middle", 0, { vector.zero })
    end
    return handles
end

---@param handle GizmoHandle
---@param point vector
---@return number
local function distance_to(handle, point)
    local points, nearest = handle.points, math.huge
    if handle.kind == "middle" or handle.kind == "plane" then
        return vector.magnitude((point - (points[1] + (points[3] or points[1])) / 2) * FLAT) - 3
    end
    for index = 2, #points do
        nearest = math.min(nearest, gizmo.distance_to_line(point, points[index - 1], points[index]))
    end
    return nearest
end

---@param ui Ui
---@param handle GizmoHandle
---@param mode string
---@param is_lit boolean
local function paint(ui, handle, mode, is_lit)
    local colour, points =
        is_lit and vector.create(1, 0.95, 0.45) or look.AXES[handle.axis] or vector.one, handle.points
    if handle.kind == "middle" then
        return ui:paint_circle(points[1], 6, { colour = colour, width = 2 })
    elseif handle.kind == "plane" then
        return ui:paint_polygon(points, { colour = colour, fill = colour, opacity = is_lit and 0.9 or 0.55 })
    end
    ui:paint_line(points, { colour = colour, width = is_lit and 4 or 3 })
    local tip = points[#points] * FLAT
    if handle.kind == "axis" and mode == "scale" then
        ui:paint_rectangle(tip - FLAT * 5, FLAT * 10, { fill = colour })
    elseif handle.kind == "axis" then
        local way = vector.normalize(tip - points[1] * FLAT + vector.create(1e-3, 0, 0))
        local side = vector.create(-way.y, way.x, 0) * 6
        ui:paint_polygon({ tip + way * 12, tip - way * 3 + side, tip - way * 3 - side }, { fill = colour })
    end
end

---@param drag GizmoDrag
---@param view View
---@param point vector
local function follow(drag, view, point)
    local handle, origin = drag.handle, drag.origin
    if handle.kind == "ring" then
        local centre = view:project(origin) or point
        local before, now = drag.last or drag.from, point
        local turned = math.atan2(before.y - centre.y, before.x - centre.x)
            - math.atan2(now.y - centre.y, now.x - centre.x)
        turned = (turned + math.pi) % (2 * math.pi) - math.pi
        drag.angle = drag.angle + turned * (vector.dot(handle.direction, view.position - origin) < 0 and -1 or 1)
        drag.last = point
    elseif handle.kind == "axis" then
        local from, to =
            gizmo.along_line(view, drag.from, origin, handle.direction),
            gizmo.along_line(view, point, origin, handle.direction)
        if from and to then
            drag.offset, drag.factor = handle.direction * (to - from), to / (math.abs(from) > 1e-6 and from or 1)
        end
    else
        local from, to =
            gizmo.on_plane(view, drag.from, origin, handle.direction),
            gizmo.on_plane(view, point, origin, handle.direction)
        drag.offset = from and to and to - from or drag.offset
        drag.factor = 2 ^ ((point.x - drag.from.x - point.y + drag.from.y) / 150)
    end
end

---Draws it, and follows the pointer. Returns the drag that is under way, and whether it has the pointer.
---@param ui Ui
---@param view View
---@param pointer EditorPointer
---@param mode "move"|"rotate"|"scale"
---@param origin vector
---@param rotation? Quat
---@return GizmoDrag?
---@return boolean
function gizmo.run(ui, view, pointer, mode, origin, rotation)
    rotation = rotation or quat.identity()
    local drag = (pointer.is_down or pointer.has_released) and not pointer.has_pressed and gizmo.drag or nil
    local handles, lit, nearest =
        lay_out(view, mode, origin, drag and mode == "rotate" and drag.rotation or rotation), nil, REACH
    local point = pointer.has_pressed and pointer.pressed_at or not pointer.is_down and pointer.position
    for _, handle in ipairs(point and not drag and handles or {}) do
        local distance = distance_to(handle, point --[[@as vector]])
        if distance < nearest then
            lit, nearest = handle, distance
        end
    end
    if lit and pointer.has_pressed then
        drag = {
            handle = lit,
            origin = origin,
            rotation = rotation,
            from = point,
            offset = vector.zero,
            angle = 0,
            factor = 1,
        }
    end
    if drag and pointer.position then
        drag.has_begun, lit = pointer.has_pressed, drag.handle
        follow(drag, view, pointer.position)
    end
    for _, handle in ipairs(handles) do
        paint(ui, handle, mode, lit ~= nil and lit.kind == handle.kind and lit.axis == handle.axis)
    end
    gizmo.drag = pointer.is_down and drag or nil
    return drag, lit ~= nil
end

return gizmo
