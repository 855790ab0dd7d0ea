local boxes = require("engine.gui.boxes")
local check = require("engine.internal.check")
local handles = require("engine.classes.handle")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")
local screens = require("engine.gui.screens")

-- Each of these defines kinds of widget.
require("engine.gui.controls")
require("engine.gui.displays")
require("engine.gui.scrolling")
require("engine.gui.text_field")

---The game's own UI: HUDs and menus. A screen is a function from the game's state to a tree of widgets, which is
---laid out in the units of `engine.canvas`. A handler is a function, or the name of a method of the screen's owner.
---@class engine.gui
local gui = {}

---Adds a screen. Its function returns a widget, or nil to show nothing. It runs for every tick and every frame, also
---while the game is paused, and changes nothing: its widgets' handlers do, at the start of a tick.
---@param handler fun(): GuiWidget?
---@return Handle
---@overload fun(owner: table|Entity, handler: function|string): Handle
function gui.add(handler, ...)
    local owner, callback = owners.split("gui.add", handler, ...)
    owners.check_handler("gui.add", owner, callback)
    return handles.wrap(owners.register("gui.add", { kind = screens.KIND, owner = owner, handler = callback }))
end

---Adds a screen that is only to be looked at, such as most HUDs. It takes no input and lets clicks through, and so its
---function runs just for frames.
---@param handler fun(): GuiWidget?
---@return Handle
---@overload fun(owner: table|Entity, handler: function|string): Handle
function gui.add_display(handler, ...)
    local owner, callback = owners.split("gui.add_display", handler, ...)
    owners.check_handler("gui.add_display", owner, callback)
    local registration = { kind = screens.DISPLAY, owner = owner, handler = callback }
    return handles.wrap(owners.register("gui.add_display", registration))
end

---Gives the focus to the widget with this id, in the next tick. A text input starts taking the keyboard.
---@param id string|number
function gui.focus(id)
    check.type("gui.focus", "id", id, "string|number")
    phase.check_writable("gui.focus")
    screens.memory.wanted = id
end

---Whether a modal screen has the keys and the gamepad in this tick.
---@return boolean
function gui.is_modal()
    return screens.memory.is_modal == true
end

---Whether the pointer is on the UI, and not on the world.
---@return boolean
function gui.has_pointer()
    return screens.memory.is_modal == true or screens.memory.has_pointer == true
end

---Puts its children side by side.
---@param properties WidgetProperties
---@return GuiWidget
function gui.row(properties)
    return boxes.widget("row", properties)
end

---Puts its children one below the other.
---@param properties WidgetProperties
---@return GuiWidget
function gui.column(properties)
    return boxes.widget("column", properties)
end

---Puts its children in columns of one width, row by row.
---@param properties GridProperties
---@return GuiWidget
function gui.grid(properties)
    return boxes.widget("grid", properties)
end

---Puts its children over each other, each at its `anchor`. With no anchor of its own, it fills the screen.
---@param properties WidgetProperties
---@return GuiWidget
function gui.stack(properties)
    return boxes.widget("stack", properties)
end

---A column that scrolls when it has too little room.
---@param properties ScrollProperties
---@return GuiWidget
function gui.scroll(properties)
    return boxes.widget("scroll", properties)
end

---A text, which wraps when it has too little room. A string among children is one too.
---@param properties LabelProperties|string
---@return GuiWidget
function gui.label(properties)
    return boxes.widget("label", properties)
end

---An image of the canvas. Given one side, it keeps its shape.
---@param properties ImageProperties
---@return GuiWidget
function gui.image(properties)
    return boxes.widget("image", properties)
end

---A bar that is partly full.
---@param properties BarProperties
---@return GuiWidget
function gui.bar(properties)
    return boxes.widget("bar", properties)
end

---Empty room. With nothing said, it takes all that is left of a row or a column.
---@param properties? WidgetProperties
---@return GuiWidget
function gui.space(properties)
    return boxes.widget("space", properties or { width = "fill", height = "fill" })
end

---Room that the game draws in itself, with `engine.canvas`.
---@param properties DrawingProperties
---@return GuiWidget
function gui.drawing(properties)
    return boxes.widget("drawing", properties)
end

---A button: a row of its text and its children.
---@param properties ButtonProperties
---@return GuiWidget
function gui.button(properties)
    return boxes.widget("button", properties)
end

---A switch. Like the next three, it shows the `value` that it is given, and `on_change` has to store the new one.
---@param properties ToggleProperties
---@return GuiWidget
function gui.toggle(properties)
    return boxes.widget("toggle", properties)
end

---A number in a range.
---@param properties SliderProperties
---@return GuiWidget
function gui.slider(properties)
    return boxes.widget("slider", properties)
end

---One of several options, which left and right go through.
---@param properties ChoiceProperties
---@return GuiWidget
function gui.choice(properties)
    return boxes.widget("choice", properties)
end

---A line of text to type. A player with a gamepad gets keys on the screen.
---@param properties TextInputProperties
---@return GuiWidget
function gui.text_input(properties)
    return boxes.widget("text_input", properties)
end

return gui
