-- The keys on the screen, for a player who types with a gamepad.

local boxes = require("engine.gui.boxes")
local building = require("engine.gui.building")
local canvas = require("engine.canvas")
local screens = require("engine.gui.screens")
local text_field = require("engine.gui.text_field")

local LATIN =
    { "1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-", "!?@#&+()/_", "QWERTYUIOP", 'ASDFGHJKL"', "ZXCVBNM;:=" }

local keyboard = { KEY = "the keyboard" }

---@param field Box
---@param editing Editing
---@return GuiWidget
local function describe(field, editing)
    ---@param id string
    ---@param text string
    ---@param on_press function
    ---@return GuiWidget
    local function key(id, text, on_press)
        return boxes.widget("button", { id = id, text = text, on_press = on_press, padding = 6, width = "fill" })
    end
    ---@param keystroke Keystroke
    ---@return function
    local function typing(keystroke)
        return function()
            text_field.type(field, { keystroke })
        end
    end
    local all = field.look.keys or LATIN
    local half = math.ceil(#all / 2)
    local rows =
        { style = "panel", padding = 14, gap = 6, width = "80%", max_width = 620, anchor = "bottom", margin = 16 }
    rows[1] = boxes.widget("label", { text = (field.look.value or "") .. "|", text_align = "centre", max_lines = 1 })
    for place = 1, half do
        local letters, row = tostring(all[editing.is_upper and half + place or place] or ""), { gap = 6 }
        local carets = canvas.carets(letters)
        for index = 2, #carets do
            local letter = letters:sub(carets[index - 1].bytes + 1, carets[index].bytes)
            table.insert(row, key(place .. "," .. index, letter, typing({ text = letter })))
        end
        table.insert(rows, boxes.widget("row", row))
    end
    local last = {
        gap = 6,
        key("shift", "⇧", function()
            editing.is_upper = not editing.is_upper
        end),
        key("space", "␣", typing({ text = " " })),
        key("backspace", "⌫", typing({ key = "backspace", by_word = false })),
        key("done", "✓", function()
            text_field.submit(field)
        end),
    }
    table.insert(rows, boxes.widget("row", last))
    local theme = table.clone(field.theme.styles)
    for name, value in pairs(field.parent.inherited) do
        theme[name] = value
    end
    return boxes.widget("stack", {
        theme = theme,
        modal = true,
        on_back = function()
            screens.memory.editing = nil
        end,
        boxes.widget("column", rows),
    })
end

---The keyboard for the field that is being edited, if that is on one of these screens.
---@param shown Screen[]
---@return Screen?
function keyboard.build(shown)
    local editing = screens.memory.editing --[[@as Editing]]
    for _, screen in ipairs(shown) do
        local field = building.lay_out(screen) and screen.by_key[editing.key]
        if field then
            return building.build(keyboard.KEY, screen.owner, screen.stand_in, function()
                return describe(field, editing)
            end)
        end
    end
    return nil
end

return keyboard
