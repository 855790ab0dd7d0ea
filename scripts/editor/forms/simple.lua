-- The widgets of values that fit on one line. Angles show in degrees, and are stored in radians.

local line = require("editor.forms.line")
local picker = require("editor.core.picker")
local quat = require("engine.quat")
local rows = require("editor.views.rows")
local values = require("editor.core.values")

local DEGREES = 180 / math.pi
local WIDEST_SLIDER_RANGE, SLIDER_NUMBER = 10, 58

local simple = {
    ---The angles that gave the last rotation, as others give it too and the numbers must not jump under the user's hand.
    last_turn = { rotation = {}, angles = vector.zero },
}

---@param shape table
---@param width number
---@return NumberOptions options
---@return number scale
function simple.number_options(shape, width)
    local scale = shape.unit == "rad" and DEGREES or shape.unit == "rad/s" and DEGREES or 1
    local options = { hides_label = true, width = math.max(width, 10), step = shape.type == "integer" and 1 or nil }
    options.min, options.max =
        shape.min and math.max(shape.min * scale, -1e15), shape.max and math.min(shape.max * scale, 1e15)
    options.unit = width >= 52 and shape.unit and shape.unit:gsub("^rad", "°"):gsub("^1/", "/") or ""
    return options, scale
end

---@param number number
---@param scale number
---@return number
local function shown(number, scale)
    return scale == 1 and number or math.round(number * scale * 10) / 10
end

---@param ui Ui
---@param field EditorField
function simple.boolean(ui, field)
    local value, is_changed = ui:checkbox(field.label, field.value, { hides_label = true })
    if is_changed then
        field.set(value)
    end
end

---@param ui Ui
---@param field EditorField
function simple.number(ui, field)
    local shape = field.shape
    local slides = shape.min
        and shape.max
        and shape.max - shape.min <= WIDEST_SLIDER_RANGE
        and field.width > 2 * SLIDER_NUMBER
    local options, scale = simple.number_options(shape, field.width - (slides and SLIDER_NUMBER or 0))
    local value, is_changed = (slides and ui.slider or ui.number)(ui, field.label, shown(field.value, scale), options)
    if is_changed then
        -- A whole number, such as a seed, keeps all of its digits.
        value = value / scale
        field.set(
            math.clamp(value % 1 == 0 and value or values.tidy(value), shape.min or -math.huge, shape.max or math.huge)
        )
    end
end

simple.integer = simple.number

---@param ui Ui
---@param field EditorField
function simple.choice(ui, field)
    local texts = {}
    for index, choice in ipairs(field.shape.choices) do
        texts[index] = tostring(choice)
    end
    local text, is_changed =
        ui:choice(field.label, tostring(field.value), texts, { hides_label = true, width = field.width })
    if is_changed then
        field.set(field.shape.choices[table.find(texts, text)])
    end
end

---@param texts string[]
---@return Choice[]
function simple.as_choices(texts)
    local choices = {}
    for index, text in ipairs(texts) do
        choices[index] = { text = text, value = text }
    end
    return choices
end

---@param ui Ui
---@param field EditorField
function simple.string(ui, field)
    local suggest = field.shape.suggest
    local width = field.width - (suggest and line.BUTTON + 4 or 0)
    local text, is_changed =
        ui:input(field.label, field.value or "", { hides_label = true, width = width, placeholder = field.shape.hint })
    if is_changed then
        field.set((text ~= "" or not field.shape.is_optional) and text or nil)
    end
    if suggest and rows.icon_button(ui, "Choose " .. field.label:lower(), "chevron-down") then
        picker.show(field.label, simple.as_choices(suggest(field)), field.set, true)
    end
end

---@param ui Ui
---@param field EditorField
function simple.vector(ui, field)
    local options, scale = simple.number_options(field.shape, (field.width - 8) / 3)
    local old = values.to_vector(field.value) * scale
    local new, is_changed = ui:vector(field.label, old, options)
    if is_changed then
        local list = {}
        for index, axis in ipairs({ "x", "y", "z" }) do
            list[index] = new[axis] == old[axis] and field.value[index] or values.tidy(new[axis] / scale)
        end
        field.set(list)
    end
end

---@param ui Ui
---@param field EditorField
function simple.pair(ui, field)
    local options, scale = simple.number_options(field.shape, (field.width - 4) / 2)
    for index, axis in ipairs({ " x", " y" }) do
        local value, is_changed = ui:number(field.label .. axis, shown(field.value[index] or 0, scale), options)
        if is_changed then
            field.set(values.with({ field.value[1], field.value[2] or 0 }, { index }, values.tidy(value / scale)))
        end
    end
end

---@param colour vector
---@return number[]
function simple.plain_colour(colour)
    return { math.round(colour.x * 1000) / 1000, math.round(colour.y * 1000) / 1000, math.round(colour.z * 1000) / 1000 }
end

---@param ui Ui
---@param field EditorField
function simple.colour(ui, field)
    local colour, is_changed =
        ui:colour(field.label, values.to_vector(field.value), { hides_label = true, width = field.width })
    if is_changed then
        field.set(simple.plain_colour(colour))
    end
end

---@param ui Ui
---@param field EditorField
function simple.Quat(ui, field)
    local last, rotation = simple.last_turn, values.to_quat(field.value)
    local is_known = last.rotation[1] and rotation:angle_to(values.to_quat(last.rotation)) < 1e-3
    local old = is_known and last.angles
        or vector.floor(vector.create(rotation:to_euler()) * DEGREES * 100 + vector.one / 2) / 100
    local angles, is_changed =
        ui:vector(field.label, old, (simple.number_options({ unit = "rad" }, (field.width - 8) / 3)))
    if is_changed then
        last.angles, last.rotation =
            angles, values.plain(quat.from_euler(angles.x / DEGREES, angles.y / DEGREES, angles.z / DEGREES))
        field.set(last.rotation)
    end
end

---Buttons for one point more or fewer, of a value that is either one point or a list of them.
---@param ui Ui
---@param field EditorField
---@param points any[]
---@param most integer
function simple.count_buttons(ui, field, points, most)
    if rows.icon_button(ui, "Take a point from " .. field.label:lower(), "minus", { enabled = #points > 1 }) then
        field.set(#points > 2 and values.with(points, { #points }, nil) or points[1])
    end
    if rows.icon_button(ui, "Add a point to " .. field.label:lower(), "plus", { enabled = #points < most }) then
        field.set(values.joined(points, points[#points]))
    end
end

return simple
