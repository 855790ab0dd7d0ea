local check = require("engine.internal.check")
local owners = require("engine.internal.owners")
local spec_frames = require("engine.internal.spec_frames")
local ui_driver = require("engine.internal.ui_driver")
local world = require("engine.world")

---Works panels from a spec as a user would, with no window and no GPU, on a screen of 1280 by 720 points. Each action
---draws the frames that it takes, and runs the commands that panels have asked for. A widget goes by its label. Where
---several have it, controls come before mere text, and `nth` picks among them.
---@class engine.ui_test
local ui_test = {}

---@type vector
local pointer = vector.zero

---Longer than the time between the clicks of a double click.
local PAUSE = 0.65

---@param count integer
local function draw_frames(count)
    for _ = 1, count do
        world.draw()
    end
end

---@param label string
---@param nth integer?
---@return integer? index
---@return Widget?
local function locate(label, nth)
    local widgets, left = ui_driver.widgets(), nth or 1
    for _, wants_control in ipairs({ true, false }) do
        for index, widget in ipairs(widgets) do
            left = left - (widget.label == label and widget.is_control == wants_control and 1 or 0)
            if left == 0 then
                return index, widget
            end
        end
    end
    return nil, nil
end

---Scrolls a widget into view, and returns its middle.
---@param caller string
---@param label string
---@param nth integer?
---@return vector
local function reach(caller, label, nth)
    check.type(caller, "label", label, "string")
    check.type(caller, "nth", nth, "number?")
    world.draw(PAUSE)
    local index, widget = locate(label, nth)
    if not (index and widget) then
        local known = {}
        for _, text in ipairs(ui_test.texts()) do
            known[text] = true
        end
        local shown = table.concat(ui_test.texts(), " | "):sub(1, 600)
        check.fail(
            "%s: no widget has the label '%s'%s\n  there are: %s",
            caller,
            label,
            check.suggest(label, known),
            shown
        )
    elseif not widget.is_enabled then
        check.fail("%s: '%s' is disabled", caller, label)
    end
    ui_driver.reveal(index --[[@as integer]])
    draw_frames(3)
    widget = select(2, locate(label, nth)) or widget --[[@as Widget]]
    return widget.position + widget.size / 2
end

---@param position vector
---@param is_right boolean
---@param times integer
local function click_at(position, is_right, times)
    ui_driver.point(position)
    draw_frames(1)
    for _ = 1, times do
        for _, pressed in ipairs({ true, false }) do
            ui_driver.button(position, is_right, pressed)
            draw_frames(1)
        end
    end
    draw_frames(3)
end

---Has a function fill the screen in each frame of this test, beside the game's own panels. It is not locked as those are.
---@param draw fun(ui: Ui)
function ui_test.show(draw)
    check.callable("ui_test.show", "draw", draw)
    spec_frames.shown[owners.outside] = draw
    draw_frames(3)
end

---The labels and texts of the last frame, in order. `world.draw` draws another.
---@return string[]
function ui_test.texts()
    local texts = {}
    for index, widget in ipairs(ui_driver.widgets()) do
        texts[index] = widget.label
    end
    return texts
end

---A widget of the last frame, if there is one with this label.
---@param label string
---@param nth? integer
---@return Widget?
function ui_test.find(label, nth)
    check.type("ui_test.find", "label", label, "string")
    check.type("ui_test.find", "nth", nth, "number?")
    return (select(2, locate(label, nth)))
end

---Clicks a widget. What covers it gets the click instead.
---@param label string
---@param nth? integer
function ui_test.click(label, nth)
    click_at(reach("ui_test.click", label, nth), false, 1)
end

---Clicks a widget twice.
---@param label string
---@param nth? integer
function ui_test.double_click(label, nth)
    click_at(reach("ui_test.double_click", label, nth), false, 2)
end

---Clicks a widget with the right button.
---@param label string
---@param nth? integer
function ui_test.right_click(label, nth)
    click_at(reach("ui_test.right_click", label, nth), true, 1)
end

---Rests the pointer on a widget, for long enough that its tooltip shows.
---@param label string
---@param nth? integer
function ui_test.hover(label, nth)
    ui_driver.point(reach("ui_test.hover", label, nth))
    for _ = 1, 4 do
        world.draw(PAUSE / 2)
    end
end

---Clicks a text or a number, and types over what it holds. A number takes its new value with `press("enter")`.
---@param label string
---@param text string
---@param nth? integer
function ui_test.type(label, text, nth)
    check.type("ui_test.type", "text", text, "string")
    click_at(reach("ui_test.type", label, nth), false, 1)
    ui_driver.press("ctrl+a")
    ui_driver.press("backspace")
    ui_driver.write(text)
    draw_frames(3)
end

---Presses keys, like `enter`, `up` or `ctrl+s`.
---@param keys string
function ui_test.press(keys)
    check.as("ui_test.press", ui_driver.press, keys)
    draw_frames(4)
end

---Drags from the middle of a widget to that of another, or by some points.
---@param label string
---@param to string|vector
function ui_test.drag(label, to)
    check.type("ui_test.drag", "label", label, "string")
    check.type("ui_test.drag", "to", to, "string|vector")
    local target = type(to) == "string" and reach("ui_test.drag", to, nil)
    local start = reach("ui_test.drag", label, nil)
    target = target or start + to
    ui_driver.point(start)
    draw_frames(1)
    ui_driver.button(start, false, true)
    for _, share in ipairs({ 0, 0.25, 0.5, 0.75, 1, 1 }) do
        ui_driver.point(start + (target - start) * share)
        draw_frames(1)
    end
    ui_driver.button(target, false, false)
    draw_frames(4)
end

---Turns the wheel over a widget, to go down by some points; or with a negative number, up.
---@param label string
---@param points number
function ui_test.scroll(label, points)
    check.type("ui_test.scroll", "points", points, "number")
    ui_driver.point(reach("ui_test.scroll", label, nil))
    draw_frames(1)
    ui_driver.wheel(vector.create(0, -points, 0))
    for _ = 1, 4 do
        world.draw(PAUSE / 2)
    end
end

---Moves the pointer to a point of the screen.
---@param position vector
function ui_test.point(position)
    check.type("ui_test.point", "position", position, "vector")
    pointer = position
    ui_driver.point(position)
    draw_frames(2)
end

---Presses `mouse_left` or `mouse_right` where `point` left the pointer, a key or a modifier; or lets go of it.
---@param name string
---@param is_down boolean
function ui_test.hold(name, is_down)
    check.type("ui_test.hold", "is_down", is_down, "boolean")
    if name == "mouse_left" or name == "mouse_right" then
        world.draw(is_down and PAUSE or 0)
        ui_driver.button(pointer, name == "mouse_right", is_down)
    else
        check.as("ui_test.hold", ui_driver.hold, name, is_down)
    end
    draw_frames(2)
end

---Pastes a text, or else what a panel last copied.
---@param text? string
function ui_test.paste(text)
    check.as("ui_test.paste", ui_driver.paste, text)
    draw_frames(3)
end

---What a panel last put on the clipboard.
---@return string
function ui_test.clipboard()
    return ui_driver.clipboard()
end

return ui_test
