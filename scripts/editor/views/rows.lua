-- One line of a list or a tree, and the small parts that panels share.

local look = require("editor.look")

local INDENT = 14
local MIDDLE_LEFT, MIDDLE_RIGHT = vector.create(0, 0.5, 0), vector.create(1, 0.5, 0)

---@class RowLook
---@field icon? string
---@field detail? string
---@field colour? vector
---@field fill? vector
---@field width? number
---@field depth? integer Given, it has room for an arrow.
---@field is_open? boolean Given, it has an arrow.
---@field is_selected? boolean
---@field is_faint? boolean
---@field paint? fun(size: vector, response: WidgetResponse)

local rows = {
    HEIGHT = 22,
    ---What was last clicked with the right button, and so may have its menu open.
    ---@type any
    with_menu = nil,
}

---Whether a widget may need its tooltip, its menu or its dragging in this frame. The many others are quicker without.
---@param key any
---@param response WidgetResponse
---@return boolean
function rows.has_attention(key, response)
    rows.with_menu = response.right_clicked and key or rows.with_menu
    return response.pointer ~= nil or rows.with_menu == key
end

---Afterwards it is the last widget. The second result is whether the pointer is on its arrow.
---@param ui Ui
---@param text string
---@param row RowLook
---@return WidgetResponse
---@return boolean
function rows.draw(ui, text, row)
    local response, x = nil, 6 + (row.depth and row.depth * INDENT + 14 or 0)
    ui:canvas(text, { width = row.width and math.max(row.width, 1), height = rows.HEIGHT }, function(_, size)
        response = ui:response()
        local fill, y = row.is_selected and look.SELECTED or response.hovered and look.HOVERED or row.fill, size.y / 2
        if fill then
            ui:paint_rectangle(vector.zero, size, { fill = fill, rounding = 3 })
        end
        local style = { colour = row.colour or look.TEXT, opacity = row.is_faint and 0.45 or 1, anchor = MIDDLE_LEFT }
        if row.is_open ~= nil then
            local arrow = ui:icon(row.is_open and "chevron-down" or "chevron-right")
            ui:paint_text(vector.create(x - 16, y, 0), arrow, { colour = look.FAINT, anchor = MIDDLE_LEFT })
        end
        if row.icon then
            ui:paint_text(vector.create(x, y, 0), ui:icon(row.icon), style)
        end
        local used = ui:paint_text(vector.create(x + (row.icon and 20 or 0), y, 0), text, style).x + x + 36
        if row.detail then
            local fits = math.max(math.floor((size.x - used) / 6), 0)
            local length = utf8.len(row.detail) or 0
            local detail = length <= fits and row.detail
                or fits > 4 and "…" .. row.detail:sub(utf8.offset(row.detail, 2 - fits))
            ui:paint_text(
                vector.create(size.x - 8, y, 0),
                detail or "",
                { colour = look.FAINT, anchor = MIDDLE_RIGHT, size = 12 }
            )
        end
        if row.paint then
            row.paint(size, response)
        end
    end)
    ---@cast response WidgetResponse
    return response, row.is_open ~= nil and response.pointer ~= nil and math.abs(response.pointer.x - x + 10) <= 9
end

---A button that is just an icon.
---@param ui Ui
---@param label string
---@param icon string
---@param options? ButtonOptions
---@return boolean
function rows.icon_button(ui, label, icon, options)
    options = options or {}
    options.icon, options.hides_label, options.flat = icon, true, true
    return ui:button(label, options)
end

---What an inspector is showing.
---@param ui Ui
---@param icon string
---@param text string
function rows.title(ui, icon, text)
    ui:label(ui:icon(icon) .. "  " .. text, { strong = true, size = 15, overflow = "cut" })
end

---A heading in a list, with a button that adds to it if that has a label.
---@param ui Ui
---@param text string
---@param adder? string
---@return boolean is_pressed
function rows.heading(ui, text, adder)
    local is_pressed = false
    ui:space(3)
    ui:row(function()
        ui:label(text, { strong = true })
        ui:row({ from_right = true }, function()
            is_pressed = adder ~= nil and rows.icon_button(ui, adder, "plus")
        end)
    end)
    return is_pressed
end

return rows
