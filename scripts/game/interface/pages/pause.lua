local gui = require("engine.gui")
local parts = require("game.interface.parts")
local saves = require("engine.saves")
local text = require("engine.translation").text

local pause = {}

---@param menu game.interface.menu
---@return GuiWidget
function pause.build(menu)
    return parts.panel("paused", 360, {
        gui.button({ text = text("resume"), on_press = "close" }),
        gui.button({
            text = text("save"),
            on_press = function()
                menu:close()
                saves.write("quick")
            end,
        }),
        gui.button({
            text = text("load"),
            disabled = not saves.exists("quick"),
            on_press = function()
                saves.load("quick")
            end,
        }),
        parts.link("settings"),
        parts.link("mods"),
        parts.journey(menu, "give_up"),
        parts.quit(),
    })
end

return pause
