-- Buttons, toggles, sliders and choices. The last three have a caption on the left, and their control on the right.

local boxes = require("engine.gui.boxes")
local building = require("engine.gui.building")
local canvas = require("engine.canvas")
local check = require("engine.internal.check")
local painter = require("engine.gui.painter")
local properties = require("engine.gui.properties")

local HANDLER = properties.HANDLER
local STEPS_BY_KEY = 20

boxes.define({
    name = "button",
    flow = "row",
    is_control = true,
    own = { text = "string", on_press = HANDLER },
    press = function(box)
        building.sound(box, "press_sound")
        building.tell(box, "on_press", box.look.id)
    end,
})

---The left edge and the width of the control, and the room for the caption.
---@param box Box
---@return number, number, number
local function parts(box)
    local x, _, width = boxes.inside(box)
    if not box.look.text then
        return x, box.kind.keeps_width and box.look.control_width or width, 0
    end
    local own = box.kind.keeps_width and box.look.control_width or math.min(box.look.control_width, width * 0.6)
    return x + width - own, own, math.max(width - own - box.look.gap, 0)
end

---@param box Box
---@param axis integer
---@return number, number?
local function captioned(box, axis)
    local look = box.look
    local line = look.size * look.line_height
    if not look.text then
        return axis == 1 and look.control_width or line, line * 2
    elseif axis == 1 then
        return canvas.measure(look.text, painter.text_style(look)) + look.gap + look.control_width, line * 5
    end
    box.text_height = select(2, canvas.measure(look.text, painter.text_style(look, (select(3, parts(box))))))
    return math.max(box.text_height, line)
end

---Paints the caption, and returns the control's left edge, its middle line and its width.
---@param box Box
---@param look table
---@param opacity number
---@return number, number, number
local function paint_caption(box, look, opacity)
    local x, y, _, height = boxes.inside(box)
    local left, width, room = parts(box)
    if look.text then
        canvas.text(look.text, x, y + (height - box.text_height) / 2, painter.text_style(look, room, opacity))
    end
    return left, y + height / 2, width
end

---@param box Box
---@param value any
---@param sound "focus_sound"|"press_sound"|nil
local function change(box, value, sound)
    if value ~= box.look.value then
        if sound then
            building.sound(box, sound)
        end
        building.tell(box, "on_change", value, box.look.id)
    end
end

boxes.define({
    name = "toggle",
    is_control = true,
    keeps_width = true,
    own = { text = "string", value = "boolean", on_change = HANDLER },
    content = captioned,
    paint = function(box, look, opacity)
        local left, middle, width = paint_caption(box, look, opacity)
        local height = width * 0.55
        canvas.rectangle(
            left,
            middle - height / 2,
            width,
            height,
            look.value and look.accent or look.track,
            opacity,
            height
        )
        local knob = height - 6
        local x = left + 3 + (look.value and width - height or 0)
        canvas.rectangle(x, middle - knob / 2, knob, knob, look.colour, opacity, knob)
    end,
    press = function(box)
        change(box, not box.look.value, "press_sound")
    end,
})

---The value on a slider's steps that is nearest to one.
---@param look table
---@param value number
---@param step number?
---@return number
local function snapped(look, value, step)
    local min, max = look.min or 0, look.max or 1
    value = step and min + math.round((value - min) / step) * step or value
    -- So that three steps of 0.1 make 0.3.
    return math.clamp(tonumber(("%.12g"):format(value)) or min, min, max)
end

boxes.define({
    name = "slider",
    is_control = true,
    own = { text = "string", value = "number", min = "number", max = "number", step = "number", on_change = HANDLER },
    check = function(caller, given)
        if (given.min or 0) >= (given.max or 1) or (given.step or 1) <= 0 then
            check.fail("%s: min must be below max, and step above 0", caller)
        end
    end,
    content = captioned,
    paint = function(box, look, opacity)
        local left, middle, width = paint_caption(box, look, opacity)
        local min, knob = look.min or 0, look.size
        local along = math.clamp(((look.value or min) - min) / ((look.max or 1) - min), 0, 1) * (width - knob)
        canvas.rectangle(left, middle - 3, width, 6, look.track, opacity, 3)
        canvas.rectangle(left, middle - 3, along + knob / 2, 6, look.accent, opacity, 3)
        canvas.rectangle(left + along, middle - knob / 2, knob, knob, look.colour, opacity, knob)
    end,
    drag = function(box, x, _, has_begun)
        local look, left, width = box.look, parts(box)
        -- A click on the caption is not one at the track's end.
        if has_begun and x < left - look.size / 2 then
            return false
        end
        local share = (x - left - look.size / 2) / math.max(width - look.size, 1)
        change(box, snapped(look, (look.min or 0) + share * ((look.max or 1) - (look.min or 0)), look.step))
        return true
    end,
    nudge = function(box, by)
        local look = box.look
        local step = look.step or ((look.max or 1) - (look.min or 0)) / STEPS_BY_KEY
        change(box, snapped(look, (look.value or look.min or 0) + by * step, step), "focus_sound")
    end,
})

---@param option any
---@return any value
---@return string text
local function read_option(option)
    if type(option) == "table" then
        return option.value, tostring(option.text or option.value)
    end
    return option, tostring(option)
end

---@param look table
---@return integer?
local function chosen(look)
    for index, option in ipairs(look.options) do
        if read_option(option) == look.value then
            return index
        end
    end
    return nil
end

---@param box Box
---@param by integer
local function choose(box, by)
    local options, index = box.look.options, chosen(box.look)
    change(box, (read_option(options[index and (index + by - 1) % #options + 1 or 1])), "focus_sound")
end

---@param box Box
---@return string
local function chosen_text(box)
    local index = chosen(box.look)
    return index and select(2, read_option(box.look.options[index])) or ""
end

boxes.define({
    name = "choice",
    is_control = true,
    own = { text = "string", value = "any", options = "table", on_change = HANDLER },
    check = function(caller, given)
        if not (given.options and given.options[1] ~= nil) then
            check.fail("%s: options: expected a list of at least one", caller)
        end
    end,
    content = captioned,
    paint = function(box, look, opacity)
        local left, middle, width = paint_caption(box, look, opacity)
        local reach = look.size * 0.28
        for _, arrow in ipairs({ { left + 2, reach }, { left + width - 2, -reach } }) do
            local tip, back = arrow[1], arrow[1] + arrow[2]
            canvas.line(tip, middle, back, middle - reach, look.accent, opacity, 2.5)
            canvas.line(tip, middle, back, middle + reach, look.accent, opacity, 2.5)
        end
        local style = painter.text_style(look, math.max(width - look.size * 1.4, 0), opacity)
        style.align, style.pivot, style.max_lines = "centre", { 0.5, 0.5 }, 1
        canvas.text(chosen_text(box), left + width / 2, middle, style)
    end,
    press = function(box, is_click)
        local left, width = parts(box)
        local x = canvas.pointer()
        choose(box, is_click and x >= left - box.look.size / 2 and x < left + width / 3 and -1 or 1)
    end,
    nudge = choose,
})
