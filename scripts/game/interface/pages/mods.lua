local gui = require("engine.gui")
local mods = require("engine.mods")
local parts = require("game.interface.parts")
local text = require("engine.translation").text

local page = {}

---@return GuiWidget
function page.build()
    local toggles = {}
    for index, info in ipairs(mods.list()) do
        toggles[index] = gui.toggle({
            id = info.name,
            text = info.problem and text("mod_failed", { title = info.title }) or info.title,
            value = info.is_enabled,
            on_change = function(is_on)
                mods.set_enabled(info.name, is_on)
            end,
        })
    end
    local details = gui.button({ text = text("mod_details"), on_press = mods.show_list })
    return parts.panel("mods", 560, { gui.scroll({ gap = 8, toggles }), details, parts.back() })
end

return page
