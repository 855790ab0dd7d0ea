-- What the specs of the game's UI share.

local gui = require("engine.gui")
local gui_test = require("engine.gui_test")
local world = require("engine.world")

local support = {}

---Adds a screen, from a widget or a function, and gives it a tick to settle.
function support.show(screen)
    local handle = gui.add(type(screen) == "function" and screen or function()
        return screen
    end)
    world.step()
    return handle
end

---A widget's left, top, width and height, to a hundredth.
function support.area(name)
    local found = assert(gui_test.find(name), "there is no " .. name)
    local area = { found.x, found.y, found.width, found.height }
    for index, number in ipairs(area) do
        area[index] = math.round(number * 100) / 100
    end
    return area
end

function support.block(id, width, height, more)
    local properties = more or {}
    properties.id, properties.width, properties.height = id, width, height
    return gui.space(properties)
end

---Presses each button, and returns where the focus was after each.
function support.tour(...)
    local stops = {}
    for index, button in ipairs({ ... }) do
        gui_test.press(button)
        local focused = gui_test.focused()
        stops[index] = tostring(focused and (focused.id or focused.text))
    end
    return table.concat(stops, " ")
end

return support
