-- The widgets that the menus' pages share.

local app = require("engine.app")
local gui = require("engine.gui")
local system = require("engine.system")
local text = require("engine.translation").text

local parts = {}

---@param title string The key of its text.
---@param width number
---@param contents table
---@return GuiWidget
function parts.panel(title, width, contents)
    local heading = gui.label({ style = "title", text = text(title), margin = { 0, 0, 0, 6 } })
    return gui.column({
        style = "panel",
        anchor = "centre",
        margin = 16,
        width = "fill",
        max_width = width,
        heading,
        contents,
    })
end

---@param page string
---@return GuiWidget
function parts.link(page)
    return gui.button({ id = page, text = text(page), on_press = "turn_to" })
end

---@return GuiWidget
function parts.back()
    return gui.button({ text = text("back"), on_press = "back" })
end

---@return GuiWidget
function parts.quit()
    return gui.button({
        text = text("quit"),
        on_press = function()
            app.quit()
        end,
    })
end

---A button that closes the menus, and calls a method of the journey's.
---@param menu game.interface.menu
---@param method "begin"|"retry"|"give_up"
---@return GuiWidget
function parts.journey(menu, method)
    return gui.button({
        text = text(method),
        on_press = function()
            local journey = system.get("game.journey")
            menu:close()
            journey[method](journey)
        end,
    })
end

return parts
