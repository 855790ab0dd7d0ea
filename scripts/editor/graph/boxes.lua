-- What both of a graph's diagrams share: a canvas that pans, boxes with live bars, and arrows.

local look = require("editor.look")

local MIDDLE_LEFT = vector.create(0, 0.5, 0)

---@class GraphBox
---@field title string
---@field detail? string
---@field corner vector
---@field keys? any[] What a click on it selects.
---@field weight? number How much it counts just now.
---@field is_initial? boolean
---@field is_selected? boolean

local boxes = { SIZE = vector.create(128, 42, 0) }

---@param text string
---@param most integer
---@return string
local function cut(text, most)
    return (utf8.len(text) or 0) > most and text:sub(1, utf8.offset(text, most) - 1) .. "…" or text
end

---@param ui Ui
---@param box GraphBox
function boxes.paint(ui, box)
    local corner, size, weight = box.corner, boxes.SIZE, math.min(box.weight or 0, 1)
    ui:paint_rectangle(corner, size, { fill = box.keys and look.HOVERED or look.BACKDROP, rounding = 6 })
    if weight > 0.005 then
        ui:paint_rectangle(
            corner + vector.create(4, size.y - 6, 0),
            vector.create((size.x - 8) * weight, 3, 0),
            { fill = look.LIVE }
        )
        ui:paint_text(
            corner + vector.create(size.x - 6, 28, 0),
            ("%d%%"):format(math.round(weight * 100)),
            { colour = look.LIVE, size = 11, anchor = vector.create(1, 0.5, 0) }
        )
    end
    local border = box.is_selected and look.ORANGE or weight > 0.5 and look.LIVE or look.FAINT
    ui:paint_rectangle(corner, size, { colour = border, width = box.is_selected and 2 or 1, rounding = 6 })
    local title = (box.is_initial and ui:icon("play") .. " " or "") .. cut(box.title, 17)
    ui:paint_text(corner + vector.create(8, 13, 0), title, { colour = vector.one, anchor = MIDDLE_LEFT })
    ui:paint_text(
        corner + vector.create(8, 28, 0),
        cut(box.detail or "", weight > 0.005 and 16 or 21),
        { colour = look.FAINT, size = 11, anchor = MIDDLE_LEFT }
    )
end

---@param all GraphBox[]
---@param point vector?
---@return GraphBox?
function boxes.at(all, point)
    for index = point and #all or 0, 1, -1 do
        local inside = point - all[index].corner
        if inside.x >= 0 and inside.y >= 0 and inside.x <= boxes.SIZE.x and inside.y <= boxes.SIZE.y then
            return all[index]
        end
    end
    return nil
end

---The ends of a line between two boxes' edges, set aside so that it does not cover one that comes back.
---@param from GraphBox
---@param to GraphBox
---@param aside number
---@return vector
---@return vector
function boxes.between(from, to, aside)
    local half, way = boxes.SIZE / 2, vector.normalize(to.corner - from.corner + vector.create(1e-3, 1e-3, 0))
    local side = vector.create(-way.y, way.x, 0) * aside
    ---@param direction vector
    ---@return vector
    local function edge(direction)
        local across, down =
            (half.x - side.x * math.sign(direction.x)) / math.abs(direction.x),
            (half.y - side.y * math.sign(direction.y)) / math.abs(direction.y)
        return half + side + direction * (math.min(across, down) + 2)
    end
    return from.corner + edge(way), to.corner + edge(-way)
end

---@param ui Ui
---@param from vector
---@param to vector
---@param colour vector
function boxes.paint_arrow(ui, from, to, colour)
    local way = vector.normalize(to - from + vector.create(1e-3, 0, 0))
    local side = vector.create(-way.y, way.x, 0) * 4.5
    ui:paint_line({ from, to - way * 6 }, { colour = colour, width = 1.5 })
    ui:paint_polygon({ to, to - way * 10 + side, to - way * 10 - side }, { fill = colour })
end

return boxes
