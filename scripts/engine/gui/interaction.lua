-- Lets the screens hear a tick's input before the game does, and keeps from the game what they have used.

local boxes = require("engine.gui.boxes")
local building = require("engine.gui.building")
local canvas = require("engine.canvas")
local commands = require("engine.gui.commands")
local focus = require("engine.gui.focus")
local menu_input = require("engine.internal.menu_input")
local screens = require("engine.gui.screens")
local scrolling = require("engine.gui.scrolling")
local text_field = require("engine.gui.text_field")
local window = require("engine.window")

local WHEEL_STEP, KEY_STEP = 60, 40
local KEYS = bit32.bor(commands.ACCEPT, unpack(commands.MOVES))

local interaction = {}

---The innermost of the frontmost boxes at a point that are solid or can be worked.
---@param box Box
---@param x number
---@param y number
---@return Box?
local function box_at(box, x, y)
    local is_inside = boxes.contains(box, x, y)
    if box.is_hidden or box.kind.clips and not is_inside then
        return nil
    end
    for index = #box.children, 1, -1 do
        local found = box_at(box.children[index], x, y)
        if found then
            return found
        end
    end
    return is_inside and (box.kind.is_control or box.kind.clips or box.look.fill or box.look.background) and box or nil
end

---@param reached Screen[]
---@param x number
---@param y number
---@return Box?
function interaction.box_at(reached, x, y)
    for index = #reached, 1, -1 do
        local found = building.lay_out(reached[index]) and box_at(reached[index].root, x, y)
        if found then
            return found
        end
    end
    return nil
end

---@param box Box?
---@return Box?
local function control_round(box)
    while box and not (box.kind.is_control or box.kind.clips) do
        box = box.parent
    end
    return box and not box.is_disabled and box or nil
end

---@param shown Screen[]
---@param key string?
---@return Box?
local function find(shown, key)
    for _, screen in ipairs(key and shown or {}) do
        local box = building.lay_out(screen) and screen.by_key[key]
        if box then
            return not (box.is_disabled or box.is_hidden) and box or nil
        end
    end
    return nil
end

---@param box Box?
---@param notches number
local function turn_wheel(box, notches)
    while box and not (box.kind.clips and scrolling.move_to(box, scrolling.offset(box) - notches * WHEEL_STEP)) do
        box = box.parent
    end
end

---@param reached Screen[]
---@param modal Screen?
---@param heard Heard
local function hear_pointer(reached, modal, heard)
    local memory, x, y = screens.memory, canvas.pointer()
    local under = interaction.box_at(reached, x, y)
    local control, has_clicked = control_round(under), bit32.band(heard.pressed, commands.CLICK) ~= 0
    memory.has_pointer, memory.hovered = under ~= nil, control and control.key
    local may_take_focus = has_clicked
        or heard.has_moved and not (memory.pressed or memory.editing and not memory.editing.has_keys)
    if control and control.kind.is_control and control.screen == modal and may_take_focus then
        if memory.focused ~= control.key and not has_clicked then
            building.sound(control, "focus_sound")
        end
        focus.give(control)
    end
    if heard.wheel ~= 0 then
        turn_wheel(under, heard.wheel)
    end
    if has_clicked then
        local editing = memory.editing
        memory.editing = editing and (editing.has_keys or editing.key == memory.hovered) and editing or nil
        memory.pressed = memory.hovered
    end
    local pressed = find(reached, memory.pressed)
    if pressed and pressed.kind.drag and (has_clicked or heard.has_moved) then
        pressed = pressed.kind.drag(pressed, x, y, has_clicked) and pressed or nil
    end
    memory.pressed = pressed and bit32.btest(heard.held, commands.CLICK) and pressed.key or nil
    if pressed and not memory.pressed and pressed == control and pressed.kind.press then
        pressed.kind.press(pressed, true)
    end
end

---@param box Box
---@param command integer
---@param heard Heard
local function move(box, command, heard)
    local sign = (command == commands.UP or command == commands.LEFT) and -1 or 1
    local is_upright = command == commands.UP or command == commands.DOWN
    if box.kind.nudge and not is_upright and command ~= commands.NEXT then
        return box.kind.nudge(box, sign)
    elseif box.kind.clips and is_upright and scrolling.move_to(box, scrolling.offset(box) + sign * KEY_STEP) then
        return
    end
    local target = focus.after(box, command, bit32.band(bit32.bor(heard.held, heard.pressed), commands.SHIFT) ~= 0)
    if target and target ~= box then
        screens.memory.hovered = nil
        focus.give(target)
        scrolling.reveal(target)
        building.sound(target, "focus_sound")
        if command == commands.NEXT and target.kind.name == "text_input" then
            text_field.begin(target)
        end
    end
end

---Returns the commands that it has used.
---@param modal Screen
---@param heard Heard
---@param command integer?
---@return integer
local function hear_keys(modal, heard, command)
    local box = focus.settle(modal)
    if bit32.btest(heard.pressed, commands.BACK) and modal.root.look.on_back then
        building.sound(modal.root, "back_sound")
        building.tell(modal.root, "on_back")
        return KEYS + commands.BACK
    elseif box and command then
        move(box, command, heard)
    elseif box and box.kind.press and bit32.btest(heard.pressed, commands.ACCEPT) then
        box.kind.press(box, false)
    end
    return KEYS
end

---@param field Box
---@param heard Heard
---@param command integer?
---@return integer
local function hear_typing(field, heard, command)
    local typed = menu_input.typed()
    if typed[1] then
        text_field.type(field, typed)
    end
    if bit32.btest(heard.pressed, commands.ACCEPT) then
        text_field.submit(field)
    elseif bit32.btest(heard.pressed, commands.BACK) then
        screens.memory.editing = nil
    elseif command and command ~= commands.LEFT and command ~= commands.RIGHT and field.screen.root.look.modal then
        screens.memory.editing = nil
        move(field, command, heard)
    end
    return KEYS + commands.BACK
end

---Gives the focus to the widget that `gui.focus` has named.
---@param reached Screen[]
local function grant_wish(reached)
    local id, found = screens.memory.wanted, nil
    for _, screen in ipairs(reached) do
        for _, box in ipairs(building.lay_out(screen) and focus.stops(screen) or {}) do
            found = box.look.id == id and box or found
        end
    end
    screens.memory.wanted = nil
    if found then
        screens.memory.editing = nil
        focus.give(found)
        scrolling.reveal(found)
        if found.kind.name == "text_input" then
            text_field.begin(found)
        end
    end
end

---The screens that input reaches, which are the frontmost modal one and those over it; and that one.
---@param shown Screen[]
---@return Screen[]
---@return Screen?
function interaction.reach(shown)
    for index = #shown, 1, -1 do
        if shown[index].root.look.modal then
            return table.move(shown, index, #shown, 1, {}), shown[index]
        end
    end
    return shown, nil
end

---A screen that shows nothing starts afresh when it comes back.
---@param shown Screen[]
local function forget_closed(shown)
    local memory, focus_of, scroll_of = screens.memory, {}, {}
    for _, screen in ipairs(shown) do
        focus_of[screen.key], scroll_of[screen.key] = memory.focus[screen.key], memory.scroll[screen.key]
    end
    memory.focus, memory.scroll = focus_of, scroll_of
end

function interaction.run()
    local memory, heard, shown = screens.memory, commands.read(), building.build_all(true)
    local reached, modal = interaction.reach(shown)
    forget_closed(shown)
    if memory.wanted ~= nil then
        grant_wish(reached)
    end
    local field = memory.editing and find(memory.editing.has_keys and shown or reached, memory.editing.key)
    memory.editing = field and memory.editing or nil
    memory.focused = modal and focus.remembered(modal) or not modal and field and field.key or nil
    local is_typed_into = memory.editing ~= nil and not memory.editing.has_keys
    local has_keys, used = modal ~= nil or is_typed_into, 0
    memory.repeating = has_keys and memory.repeating or nil
    local command = has_keys and commands.move(heard, memory) or nil
    local focused = modal and modal.by_key[memory.focused or ""]
    if field and is_typed_into then
        used = hear_typing(field, heard, command)
    elseif modal and (heard.pressed ~= 0 or command or not focused or focused.is_disabled) then
        used = building.lay_out(modal) and hear_keys(modal, heard, command) or 0
    end
    local is_pointer_used = heard.has_moved or heard.wheel ~= 0 or bit32.btest(heard.pressed, commands.CLICK)
    if not modal and window.settings().cursor == "captured" then
        memory.has_pointer, memory.hovered, memory.pressed = false, nil, nil
    elseif is_pointer_used or memory.pressed or memory.is_modal ~= (modal ~= nil) then
        hear_pointer(reached, modal, heard)
    end
    memory.is_modal = modal ~= nil
    local has_pointer = memory.is_modal or memory.has_pointer == true
    local types = memory.editing ~= nil and not memory.editing.has_keys
    menu_input.take(
        used + (has_pointer and bit32.band(heard.pressed, commands.CLICK) or 0),
        has_keys,
        has_pointer,
        types
    )
end

return interaction
