-- Numbers that are spread evenly over a time. Each point is dragged up and down.

local look = require("editor.look")
local simple = require("editor.forms.simple")
local values = require("editor.core.values")

local HEIGHT, MARGIN, MAX_POINTS = 44, 6, 8

local curve = {
    ---@type { key: string, index: integer, top: number }?
    drag = nil,
}

---@param field EditorField
---@return number[]
local function points_of(field)
    return values.is_numbers(field.value) and field.value or { tonumber(field.value) or 0 }
end

---@param ui Ui
---@param field EditorField
local function draw_graph(ui, field)
    local points = points_of(field)
    ui:canvas(field.label, { width = math.max(field.width - 56, 20), height = HEIGHT }, function(_, size)
        local response, room = ui:response(), size - vector.one * 2 * MARGIN
        local drag = curve.drag and curve.drag.key == field.key and curve.drag or nil
        local top, places = drag and drag.top or field.shape.max or math.max(0.01, unpack(points)) * 1.5, {}
        for index, number in ipairs(points) do
            places[index] =
                vector.create(MARGIN + room.x * (index - 1) / (#points - 1), MARGIN + room.y * (1 - number / top), 0)
        end
        ui:paint_rectangle(vector.zero, size, { fill = look.WELL, rounding = 3 })
        ui:paint_line(places, { colour = look.ACCENT, width = 2 })
        for _, place in ipairs(places) do
            ui:paint_circle(place, 3.5, { fill = look.TEXT })
        end
        ui:paint_text(
            vector.create(size.x - 3, 1, 0),
            ("%.3g"):format(math.max(unpack(points))),
            { colour = look.FAINT, size = 10, anchor = vector.create(1, 0, 0) }
        )
        if response.held and response.pointer then
            local nearest =
                math.clamp(math.round((response.pointer.x - MARGIN) / room.x * (#points - 1)) + 1, 1, #points)
            curve.drag = drag or { key = field.key, index = nearest, top = top }
            local number =
                math.clamp((1 - (response.pointer.y - MARGIN) / room.y) * top, 0, field.shape.max or math.huge)
            field.set(values.with(points, { curve.drag.index }, math.round(number * 1000) / 1000))
        elseif drag then
            curve.drag = nil
        end
    end)
end

---@param ui Ui
---@param field EditorField
function curve.draw(ui, field)
    local points = points_of(field)
    if points[2] then
        draw_graph(ui, field)
    else
        local number, is_changed =
            ui:number(field.label, points[1], (simple.number_options(field.shape, field.width - 56)))
        if is_changed then
            field.set(values.tidy(number))
        end
    end
    simple.count_buttons(ui, field, points, MAX_POINTS)
end

return curve
