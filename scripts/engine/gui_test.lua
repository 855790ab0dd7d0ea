local boxes = require("engine.gui.boxes")
local building = require("engine.gui.building")
local canvas = require("engine.canvas")
local check = require("engine.internal.check")
local input = require("engine.input")
local interaction = require("engine.gui.interaction")
local screens = require("engine.gui.screens")
local scrolling = require("engine.gui.scrolling")
local world = require("engine.world")

---For specs: reads the game's UI, and works it with simulated devices, as a player would. A widget is named by its id,
---or else by its text.
---@class engine.gui_test
local gui_test = {}

---A widget as it is laid out, in units.
---@class FoundWidget
---@field kind string The function of `engine.gui` that made it.
---@field id? string|number Its id.
---@field text? string Its text.
---@field value any Its value.
---@field x number Its left edge.
---@field y number Its top edge.
---@field width number Its width.
---@field height number Its height.
---@field is_focused boolean Whether it hears the keys.
---@field is_enabled boolean False if it, or one round it, is disabled.

---@return Box[] all Back to front.
---@return Screen[] shown
local function look_over()
    local all, shown = {}, building.build_all()
    for _, screen in ipairs(shown) do
        if building.lay_out(screen) then
            boxes.each(screen.root, function(box)
                -- A button's text is a label inside it.
                all[#all + 1] = box.key ~= box.parent.key .. "/text" and box or nil
            end)
        end
    end
    return all, shown
end

---@param box Box
---@return string?
local function text_of(box)
    return box.look.text and tostring(box.look.text)
end

---@param all Box[]
---@param name string|number
---@return Box?
local function named(all, name)
    local by_id, by_text = nil, nil
    for _, box in ipairs(all) do
        by_id, by_text = box.look.id == name and box or by_id, text_of(box) == name and box or by_text
    end
    return by_id or by_text
end

---@param box Box?
---@return FoundWidget?
local function describe(box)
    return box
        and {
            kind = box.kind.name,
            id = box.look.id,
            text = text_of(box),
            value = box.look.value,
            x = box.at[1],
            y = box.at[2],
            width = box.size[1],
            height = box.size[2],
            is_focused = box.key == screens.memory.focused,
            is_enabled = not box.is_disabled,
        }
end

---The frontmost widget of this name, or nil.
---@param name string|number
---@return FoundWidget?
function gui_test.find(name)
    check.type("gui_test.find", "name", name, "string|number")
    return describe(named(look_over(), name))
end

---The widget that hears the keys, or nil.
---@return FoundWidget?
function gui_test.focused()
    for _, box in ipairs((look_over())) do
        if box.key == screens.memory.focused then
            return describe(box)
        end
    end
    return nil
end

---The texts of all widgets, back to front.
---@return string[]
function gui_test.texts()
    local texts = {}
    for _, box in ipairs((look_over())) do
        texts[#texts + 1] = text_of(box)
    end
    return texts
end

---Presses each of these keys or buttons for a tick, and lets go of it for another.
---@param ... string
function gui_test.press(...)
    for _, button in ipairs({ ... }) do
        for _, is_down in ipairs({ true, false }) do
            input.simulate_button(button, is_down)
            world.step()
        end
    end
end

---Scrolls to a widget, moves the pointer there and clicks. It raises if something else would get the click.
---@param name string|number
---@param across? number Where in its width, from 0 to 1; by default the middle.
function gui_test.click(name, across)
    check.type("gui_test.click", "name", name, "string|number")
    check.type("gui_test.click", "across", across, "number?")
    local target = named(look_over(), name)
    if not target then
        check.fail(
            "gui_test.click: nothing is called '%s'; there are: %s",
            tostring(name),
            table.concat(gui_test.texts(), ", ")
        )
    end
    scrolling.reveal(target --[[@as Box]])
    local all, shown = look_over()
    local box = named(all, name) --[[@as Box]]
    local x, y = box.at[1] + box.size[1] * (across or 0.5), box.at[2] + box.size[2] / 2
    local hit = interaction.box_at(interaction.reach(shown), x, y)
    local width, height = canvas.size()
    local is_reached = false
    for _, pair in ipairs({ { hit, box }, { box, hit } }) do
        local inner = pair[1]
        while inner and inner ~= pair[2] do
            inner = inner.parent
        end
        is_reached = is_reached or inner ~= nil
    end
    if not is_reached or x < 0 or y < 0 or x >= width or y >= height then
        check.fail("gui_test.click: a click cannot reach '%s'", tostring(name))
    end
    input.simulate_pointer(x * canvas.scale(), y * canvas.scale())
    gui_test.press("mouse_left")
    world.step()
end

---Types a text into the input that has the keyboard, in one tick.
---@param text string
function gui_test.type(text)
    check.type("gui_test.type", "text", text, "string")
    input.simulate_typing({ text = text })
    world.step()
end

return gui_test
