-- A line of text that the player edits. The game holds the text; the caret and the selection are the UI's.

local boxes = require("engine.gui.boxes")
local building = require("engine.gui.building")
local canvas = require("engine.canvas")
local canvas_host = require("engine.internal.canvas_host")
local host = require("engine.internal.host")
local input = require("engine.input")
local painter = require("engine.gui.painter")
local properties = require("engine.gui.properties")
local screens = require("engine.gui.screens")

local DEFAULT_MAX_LENGTH = 256

local text_field = {}

---@param box Box
---@param text string
---@return Caret[]
local function carets_of(box, text)
    return canvas.carets(text, painter.text_style(box.look))
end

---The index of the last caret that is at or before a count of bytes.
---@param carets Caret[]
---@param bytes integer
---@return integer
local function index_at(carets, bytes)
    local index = #carets
    while index > 1 and carets[index].bytes > bytes do
        index = index - 1
    end
    return index
end

---Where the caret lands after one letter or one word.
---@param box Box
---@param text string
---@param from integer
---@param way -1|1
---@param by_word boolean
---@return integer
local function step(box, text, from, way, by_word)
    if by_word and way < 0 then
        return #text:sub(1, from):gsub("%s*$", ""):gsub("%S*$", "")
    elseif by_word then
        return select(2, text:find("^%s*%S*", from + 1))
    end
    local carets = carets_of(box, text)
    return carets[math.clamp(index_at(carets, from) + way, 1, #carets)].bytes
end

---Puts as much of a text in place of the selection as there is room for.
---@param box Box
---@param text string
---@param editing Editing
---@param new string
---@return string
local function replace(box, text, editing, new)
    local before = text:sub(1, math.min(editing.caret, editing.anchor))
    local after = text:sub(math.max(editing.caret, editing.anchor) + 1)
    local room = (box.look.max_length or DEFAULT_MAX_LENGTH) - (#carets_of(box, before .. after) - 1)
    -- What is pasted may have several lines.
    new = new:gsub("^[\r\n]+", ""):gsub("[\r\n]+$", ""):gsub("[%z\1-\31\127]+", " ")
    local carets = carets_of(box, new)
    new = new:sub(1, carets[math.clamp(math.floor(room) + 1, 1, #carets)].bytes)
    editing.caret, editing.anchor = #before + #new, #before + #new
    return before .. new .. after
end

---@param box Box
---@param text string
---@param editing Editing
---@param keystroke Keystroke
---@return string
local function apply(box, text, editing, keystroke)
    local key, from, to =
        keystroke.key, math.min(editing.caret, editing.anchor), math.max(editing.caret, editing.anchor)
    local way = (key == "backspace" or key == "left" or key == "home") and -1 or 1
    if not key then
        return (keystroke.text or "") ~= "" and replace(box, text, editing, keystroke.text) or text
    elseif key == "select_all" then
        editing.anchor, editing.caret = 0, #text
    elseif key == "copy" or key == "cut" then
        if from < to then
            canvas_host.copy(text:sub(from + 1, to))
        end
        return key == "cut" and replace(box, text, editing, "") or text
    elseif key == "backspace" or key == "delete" then
        editing.caret = from == to and step(box, text, from, way, keystroke.by_word) or editing.caret
        return replace(box, text, editing, "")
    else
        if key == "home" or key == "end" then
            editing.caret = way < 0 and 0 or #text
        elseif from < to and not keystroke.selects then
            editing.caret = way < 0 and from or to
        else
            editing.caret = step(box, text, editing.caret, way, keystroke.by_word)
        end
        editing.anchor = keystroke.selects and editing.anchor or editing.caret
    end
    return text
end

---How far the text is scrolled so that the caret shows.
---@param box Box
---@param carets Caret[]
---@param editing Editing
---@return number
local function shift_for(box, carets, editing)
    local room, x = select(3, boxes.inside(box)) - 2, carets[index_at(carets, editing.caret)].x
    local width = math.max(carets[1].x, carets[#carets].x)
    return math.max(math.min(math.max(editing.shift, x - room), x, width - room), 0)
end

---@param box Box
---@param keystrokes Keystroke[]
function text_field.type(box, keystrokes)
    local editing = screens.memory.editing --[[@as Editing]]
    local text = box.look.value or ""
    -- The game may have changed the text since.
    local carets = carets_of(box, text)
    editing.caret = carets[index_at(carets, editing.caret)].bytes
    editing.anchor = carets[index_at(carets, editing.anchor)].bytes
    for _, keystroke in ipairs(keystrokes) do
        text = apply(box, text, editing, keystroke)
    end
    editing.shift = shift_for(box, carets_of(box, text), editing)
    if text ~= (box.look.value or "") then
        box.look.value = text
        building.tell(box, "on_change", text, box.look.id)
    end
end

---@param box Box
function text_field.submit(box)
    screens.memory.editing = nil
    building.sound(box, "press_sound")
    building.tell(box, "on_submit", box.look.value or "", box.look.id)
end

---@param box Box
function text_field.begin(box)
    local length = #(box.look.value or "")
    local has_keys = input.device() == "gamepad" or nil
    screens.memory.editing = { key = box.key, caret = length, anchor = length, shift = 0, has_keys = has_keys }
end

---@param box Box
---@param look table
---@param opacity number
---@param editing Editing
local function paint_edited(box, look, opacity, editing)
    local x, y, _, height = boxes.inside(box)
    local text, style = look.value or "", painter.text_style(look, nil, opacity)
    local carets = carets_of(box, text)
    local caret, anchor = carets[index_at(carets, editing.caret)], carets[index_at(carets, editing.anchor)]
    x = x - shift_for(box, carets, editing)
    canvas.rectangle(
        x + math.min(caret.x, anchor.x),
        y,
        math.abs(caret.x - anchor.x),
        height,
        look.accent,
        opacity * 0.4
    )
    local composing = canvas_host.place_caret(x + caret.x, y, height)
    local reach = composing ~= "" and canvas.measure(composing, style) or 0
    style.pivot = { 0, 0.5 }
    canvas.text(text:sub(1, caret.bytes) .. composing .. text:sub(caret.bytes + 1), x, y + height / 2, style)
    canvas.rectangle(x + caret.x, y + height - 1, reach, 1, look.colour, opacity)
    if host.real_time() % 1 < 0.7 then
        canvas.rectangle(x + caret.x + reach, y, 2, height, look.accent, opacity)
    end
end

boxes.define({
    name = "text_input",
    is_control = true,
    own = {
        value = "string",
        placeholder = "string",
        max_length = "number",
        keys = "table",
        on_change = properties.HANDLER,
        on_submit = properties.HANDLER,
    },
    content = function(box, axis)
        local line = box.look.size * box.look.line_height
        return axis == 1 and box.look.control_width or line, line * 2
    end,
    paint = function(box, look, opacity)
        local x, y, width, height = boxes.inside(box)
        local editing, text = screens.memory.editing, look.value or ""
        local is_edited = editing ~= nil and editing.key == box.key
        canvas.push_clip(x, box.at[2], width, box.size[2])
        if text == "" or not is_edited then
            local style = painter.text_style(look, width, opacity * (text == "" and 0.4 or 1))
            style.pivot, style.max_lines = { 0, 0.5 }, 1
            canvas.text(text == "" and look.placeholder or text, x, y + height / 2, style)
        end
        if editing and is_edited then
            paint_edited(box, look, opacity, editing)
        end
        canvas.pop_clip()
    end,
    press = function(box, is_click)
        if not is_click then
            text_field.begin(box)
        end
    end,
    drag = function(box, x, _, has_begun)
        local editing = screens.memory.editing
        if not (editing and editing.key == box.key) then
            editing = { key = box.key, caret = 0, anchor = 0, shift = 0 }
        end
        local carets = carets_of(box, box.look.value or "")
        local nearest, along = carets[1], x - boxes.inside(box) + editing.shift
        for _, caret in ipairs(carets) do
            nearest = math.abs(caret.x - along) < math.abs(nearest.x - along) and caret or nearest
        end
        editing.caret, editing.anchor = nearest.bytes, has_begun and nearest.bytes or editing.anchor
        editing.shift, screens.memory.editing = shift_for(box, carets, editing), editing
        return true
    end,
})

return text_field
