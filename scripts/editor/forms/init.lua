-- Makes the widgets for a value from its shape. What has no shape gets one from what it holds.

local clipboard = require("editor.core.clipboard")
local formats = require("editor.core.formats")
local history = require("editor.core.history")
local line = require("editor.forms.line")
local look = require("editor.look")
local picker = require("editor.core.picker")
local popups = require("editor.core.popups")
local references = require("editor.forms.references")
local rows = require("editor.views.rows")
local shapes = require("editor.core.shapes")
local simple = require("editor.forms.simple")
local tools = require("engine.tools")
local values = require("editor.core.values")

---A longer list is edited as text.
local MAX_ITEMS = 200
local ANY = { type = "any" }
local BLANKS =
    { boolean = false, number = 0, integer = 0, string = "", vector = { 0, 0, 0 }, Quat = { 0, 0, 0, 1 }, any = 0 }

local forms = {}

---The value that a new element starts with.
---@param shape table
---@return any
function forms.blank(shape)
    if shape.fields and shape.fields.id and shape.fields.id.type == "string" then
        return { id = values.new_id() }
    elseif shape.default ~= nil then
        return values.plain(shape.default)
    elseif shape.choices then
        return shape.choices[1]
    elseif shape.type == "Entity" then
        return { ["$entity"] = "root" }
    elseif shape.type == "vector" and (shape.min or 0) > 0 then
        return { 1, 1, 1 }
    end
    return shape.type == "table" and {}
        or (shape.type == "number" or shape.type == "integer") and (shape.min or math.min(shape.max or 0, 0))
        or BLANKS[shape.type]
end

---@param value any
---@param label string
---@return table
local function infer(value, label)
    if type(value) == "string" then
        local kind = value:find("^[%w_]+/") and shapes.kind_of(value)
        return { type = "string", asset = kind or nil }
    elseif type(value) ~= "table" then
        return value == nil and ANY or { type = type(value) }
    elseif value["$entity"] then
        return { type = "Entity" }
    elseif values.is_numbers(value) and (#value == 2 or #value == 3) then
        return { type = "vector", widget = #value == 2 and "pair" or label:lower():find("colou?r") and "colour" or nil }
    end
    return { type = "table", items = value[1] ~= nil and ANY or nil, values = value[1] == nil and ANY or nil }
end

---@param shape table
---@param value any
---@return boolean
local function fits(shape, value)
    if shape.type == "vector" or shape.type == "Quat" then
        return values.is_numbers(value)
    elseif type(value) == "number" and value - value ~= 0 then
        -- The widgets take only finite numbers.
        return false
    end
    return type(value) == (shape.type == "integer" and "number" or shape.type == "Entity" and "table" or shape.type)
end

---A field for a part of another's value.
---@param field EditorField
---@param key any
---@param label string
---@param shape table
---@return EditorField
function forms.part(field, key, label, shape)
    local own = values.at(field.value, { key })
    ---@type any
    local part = { label = label, shape = shape, value = own, level = field.level, node = field.node }
    part.key, part.depth = field.key .. "/" .. key, (field.depth or 0) + 1
    function part.set(value, innermost)
        field.set(values.with(field.value, { key }, values.plain(value)), innermost or label)
    end
    if own == nil then
        part.value = values.plain(shape.default)
    elseif not shape.required and (shape.default == nil or not values.equal(own, values.plain(shape.default))) then
        function part.reset()
            part.set(nil)
        end
    end
    return part
end

---@param part EditorField
local function make_removable(part)
    part.reset_title = "Remove"
    function part.reset()
        part.set(nil)
    end
end

---Draws each field of a record, or those that are named.
---@param ui Ui
---@param field EditorField
---@param names? string[]
function forms.draw_parts(ui, field, names)
    for _, name in ipairs(names or field.shape.order or values.names(field.shape.fields)) do
        if name ~= "id" or field.shape.fields.id.type ~= "string" then
            forms.draw(ui, forms.part(field, name, values.label(name), field.shape.fields[name]))
        end
    end
end

---@param ui Ui
---@param field EditorField
---@param count integer
---@param add fun()
---@return boolean is_open
local function draw_collection_line(ui, field, count, add)
    local starts_open = nil
    if count > 0 then
        starts_open = count <= 8
    end
    return line.draw(ui, field, function()
        ui:label(count == 0 and "Empty" or count == 1 and "1 item" or count .. " items", look.WEAK)
        if rows.icon_button(ui, "Add to " .. field.label:lower(), "plus") then
            line.folds[field.key] = true
            add()
        end
    end, starts_open)
end

---Adds the items that move an element of a list.
---@param ui Ui
---@param list any[]
---@param index integer
---@param set fun(list: any[])
function forms.order_items(ui, list, index, set)
    for _, way in ipairs({ { "Move up", "arrow-up", -1 }, { "Move down", "arrow-down", 1 } }) do
        if ui:button(way[1], { icon = way[2], enabled = list[index + way[3]] ~= nil }) then
            local moved = table.clone(list)
            moved[index], moved[index + way[3]] = list[index + way[3]], list[index]
            set(moved)
        end
    end
end

---@param ui Ui
---@param field EditorField
local function draw_list(ui, field)
    local list, shape = field.value, field.shape.items
    local is_open = draw_collection_line(ui, field, #list, function()
        local like_last = shape == ANY and list[1] ~= nil
        field.set(values.joined(list, (like_last and { list[#list] } or { forms.blank(shape) })[1]))
    end)
    for index = 1, is_open and math.min(#list, MAX_ITEMS) or 0 do
        local part = forms.part(field, index, ("%s %d"):format(field.label:gsub("s$", ""), index), shape)
        make_removable(part)
        function part.menu()
            forms.order_items(ui, list, index, field.set)
        end
        forms.draw(ui, part)
    end
end

---@param field EditorField
function forms.ask_for_key(field)
    ---@param key string
    local function add(key)
        if key == "" or key:find("^%$") or field.value[key] ~= nil then
            error("the name must be new, and must not start with $", 0)
        end
        field.set(values.with(field.value, { key }, forms.blank(field.shape.values)))
    end
    if field.shape.suggest then
        picker.show(field.label, simple.as_choices(field.shape.suggest(field)), add, true)
    else
        popups.ask("Add to " .. field.label:lower(), "Name", "", "Add", add)
    end
end

---@param ui Ui
---@param field EditorField
function forms.draw_entries(ui, field)
    for index, name in ipairs(values.names(field.value)) do
        local part = forms.part(field, name, name, field.shape.values)
        make_removable(part)
        if index <= MAX_ITEMS and (name ~= "format" or (field.depth or 0) >= 0) then
            forms.draw(ui, part)
        end
    end
end

---@param ui Ui
---@param field EditorField
local function draw_unset(ui, field)
    if ui:button("Set " .. field.label:lower(), { width = field.width, colour = look.FAINT }) then
        if field.shape.type == "any" then
            line.ask_for_text(field)
        else
            field.set(forms.blank(field.shape))
        end
    end
end

---@param ui Ui
---@param field EditorField
local function draw_as_text(ui, field)
    local text = clipboard.spell_value(field.value)
    if ui:button(text:sub(1, (utf8.offset(text, 21) or 0) - 1), { width = field.width, colour = look.RED }) then
        line.ask_for_text(field)
    end
end

---@param name string?
---@return EditorWidget?
local function custom_widget(name)
    for _, file in ipairs(name and tools.extensions("widgets") or {}) do
        if file.name == name then
            return file.module
        end
    end
    return nil
end

---What a file in `scripts/editor/widgets/` returns. A property names it as its `widget`.
---@class EditorWidget
---@field draw fun(ui: Ui, field: EditorField) Adds widgets beside the field's label.
---@field draw_below? fun(ui: Ui, field: EditorField) Adds more, in the whole width.

---@param ui Ui
---@param field EditorField
function forms.draw(ui, field)
    local shape = field.shape
    local widget = shape.draw and shape or custom_widget(shape.widget)
    if widget then
        return ui:contain(field.label, function()
            line.draw(ui, field, widget.draw)
            if widget.draw_below then
                widget.draw_below(ui, field)
            end
        end)
    elseif shape.type == "any" or shape.type == "table" and not (shape.fields or shape.items or shape.values) then
        shape = infer(field.value, field.label)
        shape = values.with(shape, { "doc" }, field.shape.doc)
    end
    field.shape = shape
    local can_be_nil = shape.type == "Entity" or shape.type == "string" and not shape.choices
    if field.value == nil and not can_be_nil then
        line.draw(ui, field, draw_unset)
    elseif field.value ~= nil and not fits(shape, field.value) then
        line.draw(ui, field, draw_as_text)
    elseif shape.fields then
        if line.draw(ui, field, function() end, true) then
            forms.draw_parts(ui, field)
        end
    elseif shape.items then
        draw_list(ui, field)
    elseif shape.values then
        local is_open = draw_collection_line(ui, field, #values.names(field.value), function()
            forms.ask_for_key(field)
        end)
        if is_open then
            forms.draw_entries(ui, field)
        end
    else
        local named = shape.asset and references.asset
            or shape.choices and simple.choice
            or shape.type == "vector" and simple[shape.widget or ""]
        line.draw(ui, field, named or simple[shape.type] or references.Entity)
    end
end

---A field for what is at some keys of a file, whose parts stand at the form's left edge.
---@param document Document
---@param keys any[]
---@param shape table
---@param label? string
---@return EditorField
function forms.of_file(document, keys, shape, label)
    ---@type any
    local field = { shape = shape, label = label or "", key = table.concat(keys, "/"), depth = label and 0 or -1 }
    field.value = values.at(document.units[formats.REST], keys)
    if field.value == nil then
        field.value = shape.type == "table" and {} or values.plain(shape.default)
    end
    ---@param value any
    ---@param part string?
    function field.set(value, part)
        popups.try(history.edit, "Set " .. (part or label or "a value"):lower(), function()
            history.set(document, keys, value)
        end)
    end
    return field
end

return forms
