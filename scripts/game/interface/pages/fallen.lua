local parts = require("game.interface.parts")

local fallen = {}

---@param menu game.interface.menu
---@return GuiWidget
function fallen.build(menu)
    return parts.panel("fallen", 400, { parts.journey(menu, "retry"), parts.journey(menu, "give_up") })
end

return fallen
