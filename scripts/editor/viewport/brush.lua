-- The ring that shows what a brush would touch.

local look = require("editor.look")
local quat = require("engine.quat")

local STEPS = 40
local UP = vector.create(0, 1, 0)

local brush = {}

---@param ui Ui
---@param view View
---@param hit SurfaceHit
---@param radius number
---@param takes_away boolean
---@param drape? fun(point: vector): vector? Lays a point of the ring on the ground.
function brush.draw(ui, view, hit, radius, takes_away, drape)
    local points, turn = {}, quat.between(UP, drape and UP or hit.normal)
    for step = 0, STEPS do
        local angle = 2 * math.pi * step / STEPS
        local point = hit.position + turn * vector.create(math.cos(angle), 0, math.sin(angle)) * radius
        points[#points + 1] = view:project(drape and drape(point) or point)
    end
    if points[2] then
        ui:paint_line(points, { colour = takes_away and look.RED or look.ORANGE, width = 2 })
    end
end

return brush
