-- Colours that are spread evenly over a time.

local simple = require("editor.forms.simple")
local values = require("editor.core.values")

local MAX_COLOURS = 8

---@type EditorWidget
return {
    draw = function(ui, field)
        local is_list = type(field.value) == "table" and type(field.value[1]) == "table"
        local colours = is_list and field.value or { field.value }
        local options = { hides_label = true, width = math.max((field.width - 52) / #colours - 4, 10) }
        for index, old in ipairs(colours) do
            local colour, is_changed = ui:colour(field.label .. " " .. index, values.to_vector(old), options)
            if is_changed then
                field.set(values.with(field.value, is_list and { index } or {}, simple.plain_colour(colour)))
            end
        end
        simple.count_buttons(ui, field, colours, MAX_COLOURS)
    end,
}
