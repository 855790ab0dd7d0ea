-- One line of a form: the field's label with its marks and its menu, its widget, and the button that resets it.

local clipboard = require("editor.core.clipboard")
local look = require("editor.look")
local popups = require("editor.core.popups")
local rows = require("editor.views.rows")

local HEIGHT, INDENT, GAP, BUTTON = 20, 10, 4, 24
local ROW = { gap = GAP }
local MIDDLE_LEFT = vector.create(0, 0.5, 0)

---A value that a form shows.
---@class EditorField
---@field label string What it is called.
---@field shape table What it may be, as a property is declared.
---@field value any As a file has it, so a vector is a list.
---@field set fun(value: any, part?: string) Changes it, as a step that can be undone and is named after it or that part.
---@field width number How many points its widget has.
---@field key string Tells it from the form's other fields.
---@field depth? integer
---@field reset? fun() Given, it has a value of its own to give up.
---@field reset_title? string
---@field is_override? boolean
---@field is_mixed? boolean The selected entities differ in it.
---@field note? string For its tooltip.
---@field has_clash? boolean Whether several mods set it, which its note then says.
---@field menu? fun(ui: Ui) More items for its menu.
---@field level? Level
---@field node? Node

local line = {
    BUTTON = BUTTON,
    ---Which fields the user has opened or closed.
    ---@type table<string, boolean>
    folds = {},
}

---@param shape table
---@return string
local function spell_range(shape)
    local scale = shape.unit == "rad" and 180 / math.pi or 1
    local least, most =
        shape.min and ("%.4g"):format(shape.min * scale), shape.max and ("%.7g"):format(shape.max * scale)
    return least and most and ("From %s to %s."):format(least, most)
        or least and ("At least %s."):format(least)
        or most and ("At most %s."):format(most)
        or ""
end

---@param field EditorField
---@return string
local function tooltip(field)
    local parts = { field.label }
    for _, part in ipairs({
        field.shape.doc or "",
        spell_range(field.shape),
        field.is_mixed and "The selected entities differ in it." or "",
        field.note or "",
    }) do
        parts[#parts + 1] = part ~= "" and part or nil
    end
    return table.concat(parts, "\n")
end

---@param field EditorField
function line.ask_for_text(field)
    popups.ask("Edit as text", field.label, clipboard.spell_value(field.value), "Set", function(text)
        field.set(clipboard.read_value(text))
    end)
end

---@param ui Ui
---@param field EditorField
local function fill_menu(ui, field)
    if ui:button("Copy value", { icon = "copy", enabled = field.value ~= nil }) then
        clipboard.copy(ui, "value", field.value)
    end
    if ui:button("Paste value", { icon = "clipboard-paste" }) then
        clipboard.ask(ui, function(copied)
            field.set(copied.value == nil and error("the clipboard has no value for a field", 0) or copied.value)
        end)
    end
    if ui:button("Edit as text…", { icon = "text-cursor-input" }) then
        line.ask_for_text(field)
    end
    if field.reset and ui:button(field.reset_title or "Reset", { icon = "undo-2" }) then
        field.reset()
    end
    if field.menu then
        field.menu(ui)
    end
end

---@param ui Ui
---@param field EditorField
---@param width number
---@param is_open boolean?
local function draw_label(ui, field, width, is_open)
    local response = nil
    ui:canvas(field.label .. " label", { width = width, height = HEIGHT }, function()
        response = ui:response()
        local x = 6 + (field.depth or 0) * INDENT
        if field.is_override then
            ui:paint_rectangle(vector.create(0, 2, 0), vector.create(2, HEIGHT - 4, 0), { fill = look.PREFAB })
        end
        local colour = field.is_mixed and look.AMBER or field.is_override and look.PREFAB or look.TEXT
        local arrow = is_open ~= nil and ui:icon(is_open and "chevron-down" or "chevron-right") .. " " or ""
        ui:paint_text(vector.create(x, HEIGHT / 2, 0), arrow .. field.label, { colour = colour, anchor = MIDDLE_LEFT })
    end)
    ---@cast response WidgetResponse
    if not rows.has_attention(field.key, response) then
        return
    end
    ui:tooltip(tooltip(field))
    if response.clicked and is_open ~= nil then
        line.folds[field.key] = not is_open
    end
    ui:context_menu(function()
        fill_menu(ui, field)
    end)
end

---Returns whether what is inside the field is to be shown.
---@param ui Ui
---@param field EditorField
---@param widget fun(ui: Ui, field: EditorField)
---@param starts_open? boolean Given, it can be folded.
---@return boolean
function line.draw(ui, field, widget, starts_open)
    ---@type number, boolean?
    local whole, is_open = ui:available_size().x, line.folds[field.key]
    if is_open == nil or starts_open == nil then
        is_open = starts_open
    end
    local label_width = math.clamp(whole * 0.34, 60, 190)
    field.width = math.max(whole - label_width - BUTTON - 3 * GAP, 48)
    local function fill()
        draw_label(ui, field, label_width, is_open)
        widget(ui, field)
        if field.reset then
            ui:row({ from_right = true }, function()
                local title = (field.reset_title or "Reset") .. " " .. field.label:lower()
                local icon = field.reset_title == "Remove" and "x" or "undo-2"
                if rows.icon_button(ui, title, icon, { colour = field.is_override and look.PREFAB or look.FAINT }) then
                    field.reset()
                end
            end)
        end
    end
    -- Only the parts of lists share their labels.
    if (field.depth or 0) > 0 then
        ui:scope({ id = field.key }, function()
            ui:row(ROW, fill)
        end)
    else
        ui:row(ROW, fill)
    end
    return is_open or false
end

return line
