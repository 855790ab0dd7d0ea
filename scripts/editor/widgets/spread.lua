-- A number, or two for chance to pick between.

local simple = require("editor.forms.simple")
local values = require("editor.core.values")

---@type EditorWidget
return {
    draw = function(ui, field)
        local value = field.value
        local ends = values.is_numbers(value) and { value[1], value[2] or value[1] }
            or table.create(2, tonumber(value) or 0)
        local options, scale = simple.number_options(field.shape, (field.width - 4) / 2)
        for index, name in ipairs({ " from", " to" }) do
            local number, is_changed = ui:number(field.label .. name, ends[index] * scale, options)
            if is_changed then
                ends[index] = values.tidy(number / scale)
                ends[3 - index] = (index == 1 and math.max or math.min)(ends[1], ends[2])
                field.set(ends[1] == ends[2] and ends[1] or ends)
            end
        end
    end,
}
