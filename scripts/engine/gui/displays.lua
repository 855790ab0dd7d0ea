-- The widgets that hold others, and those that only show something.

local boxes = require("engine.gui.boxes")
local canvas = require("engine.canvas")
local check = require("engine.internal.check")
local painter = require("engine.gui.painter")

local BAR_HEIGHT = 12

boxes.define({ name = "row", flow = "row", own = {} })
boxes.define({ name = "column", flow = "column", own = {} })
boxes.define({ name = "stack", flow = "stack", own = {} })

boxes.define({
    name = "grid",
    flow = "grid",
    own = { columns = "number" },
    check = function(caller, given)
        if given.columns and not (given.columns >= 1 and given.columns % 1 == 0) then
            check.fail("%s: columns: expected a whole number from 1 up, got %s", caller, tostring(given.columns))
        end
    end,
})

---@return number
local function nothing()
    return 0
end

boxes.define({ name = "space", own = {}, content = nothing })

boxes.define({
    name = "drawing",
    own = { draw = "function" },
    content = nothing,
    paint = function(box, look)
        if look.draw then
            look.draw(boxes.inside(box))
        end
    end,
})

---A text that has its room is set with no width, which it was measured with already.
---@param box Box
---@return number?
local function wrapping_width(box)
    local _, _, width = boxes.inside(box)
    return math.abs(width - box.text_width) > 0.01 and width or nil
end

boxes.define({
    name = "label",
    own = { text = "string|number", max_lines = "number" },
    content = function(box, axis)
        local text = tostring(box.look.text or "")
        if axis == 1 then
            box.text_width, box.text_height = canvas.measure(text, painter.text_style(box.look))
            return box.text_width, box.look.size * 2
        elseif (wrapping_width(box) or math.huge) < box.text_width then
            box.text_height = select(2, canvas.measure(text, painter.text_style(box.look, wrapping_width(box))))
        end
        return box.text_height
    end,
    paint = function(box, look, opacity)
        local x, y, _, height = boxes.inside(box)
        local style = painter.text_style(look, wrapping_width(box), opacity)
        canvas.text(tostring(look.text or ""), x, y + math.max(height - box.text_height, 0) / 2, style)
    end,
})

boxes.define({
    name = "image",
    own = { source = "string", tint = "vector|table", angle = "number" },
    keeps_size = true,
    check = function(caller, given)
        check.type(caller, "source", given.source, "string")
    end,
    content = function(box, axis)
        local width, height = canvas.image_size(box.look.source)
        local shape = height > 0 and width > 0 and width / height or 1
        if axis == 2 then
            return select(3, boxes.inside(box)) / shape
        end
        local own = box.look.height
        return type(own) == "number" and (own - box.padding[2] - box.padding[4]) * shape or width
    end,
    paint = function(box, look, opacity)
        local x, y, width, height = boxes.inside(box)
        canvas.sprite(look.source, x, y, width, height, look.tint, opacity, look.angle)
    end,
})

boxes.define({
    name = "bar",
    own = { value = "number", max = "number" },
    content = function(box, axis)
        return axis == 1 and box.look.control_width or BAR_HEIGHT, axis == 1 and BAR_HEIGHT or nil
    end,
    paint = function(box, look, opacity)
        local x, y, width, height = boxes.inside(box)
        local share = (look.max or 1) > 0 and math.clamp((look.value or 0) / (look.max or 1), 0, 1) or 0
        canvas.rectangle(x, y, width, height, look.track, opacity, look.radius)
        -- Cut off and not squeezed, so that a little keeps the shape of the track's end.
        canvas.push_clip(x, y, width * share, height)
        canvas.rectangle(x, y, width, height, look.accent, opacity, look.radius)
        canvas.pop_clip()
    end,
})
