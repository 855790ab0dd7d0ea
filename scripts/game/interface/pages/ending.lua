local gui = require("engine.gui")
local parts = require("game.interface.parts")
local system = require("engine.system")
local text = require("engine.translation").text

local ending = {}

---@param menu game.interface.menu
---@return GuiWidget
function ending.build(menu)
    local seconds = system.get("game.journey").seconds
    return gui.column({
        style = "front",
        gui.label({ style = "logo", text = text("the_end") }),
        gui.label({ style = "story", text = text("epilogue") }),
        gui.label({ style = "story", text = text("time", { time = ("%d:%02d"):format(seconds / 60, seconds % 60) }) }),
        gui.column({ style = "choices", parts.journey(menu, "give_up"), parts.quit() }),
    })
end

return ending
