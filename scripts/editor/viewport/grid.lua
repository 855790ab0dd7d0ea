-- The lines on the ground, and the axes in the picture's corner.

local debug_draw = require("engine.debug_draw")
local look = require("editor.look")

local HALF_COUNT = 14
local FINE, COARSE = { colour = vector.create(0.33, 0.35, 0.4) }, { colour = vector.create(0.5, 0.52, 0.57) }
local AXES = { vector.create(1, 0, 0), vector.create(0, 1, 0), vector.create(0, 0, 1) }

local grid = {}

---Its squares grow tenfold as the camera draws away.
---@param camera EditorCamera
function grid.draw(camera)
    local step = 10 ^ math.max(math.floor(math.log10(camera.distance / 3)), -1)
    local middle = vector.floor(camera.focus / step) * vector.create(1, 0, 1)
    for axis = 1, 3, 2 do
        local along, across = AXES[axis], AXES[4 - axis]
        for line = -HALF_COUNT, HALF_COUNT do
            local number, reach = vector.dot(middle, across) + line, math.sqrt((HALF_COUNT + 0.5) ^ 2 - line ^ 2)
            local pen = number == 0 and { colour = look.AXES[axis] * 0.8 } or number % 10 == 0 and COARSE or FINE
            local centre = middle + across * line
            debug_draw.line((centre - along * reach) * step, (centre + along * reach) * step, pen)
        end
    end
end

---@param ui Ui
---@param view View
function grid.draw_axes(ui, view)
    local corner, inverse = vector.create(view.size.x - 40, 40, 0), view.rotation:inverse()
    for axis, direction in ipairs(AXES) do
        local seen = inverse * direction
        local tip, colour = corner + vector.create(seen.x, -seen.y, 0) * 24, look.AXES[axis]
        ui:paint_line({ corner, tip }, { colour = colour, width = 2 })
        ui:paint_circle(tip, 7, { fill = colour })
        ui:paint_text(
            tip,
            ("XYZ"):sub(axis, axis),
            { colour = look.BACKDROP, size = 10, anchor = vector.create(0.5, 0.5, 0) }
        )
    end
end

return grid
