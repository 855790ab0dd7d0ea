local gui = require("engine.gui")
local parts = require("game.interface.parts")
local saves = require("engine.saves")
local text = require("engine.translation").text

local title = {}

---@param menu game.interface.menu
---@return GuiWidget
function title.build(menu)
    local newest = saves.list()[1]
    local go_on = newest
        and gui.button({
            text = text("continue"),
            on_press = function()
                saves.load(newest.name)
            end,
        })
    return gui.column({
        style = "front",
        gui.image({ source = "assets/interface/seed.png", height = 96, width = 96 }),
        gui.label({ style = "logo", text = text("name") }),
        gui.label({ style = "story", text = text("prologue") }),
        gui.column({
            style = "choices",
            go_on or false,
            parts.journey(menu, "begin"),
            parts.link("settings"),
            parts.link("mods"),
            parts.quit(),
        }),
    })
end

return title
