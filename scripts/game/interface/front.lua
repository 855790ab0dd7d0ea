-- On the root of a level that is just the backdrop for a page of the menu: the title, or the ending.

local behaviour = require("engine.behaviour")
local system = require("engine.system")

---@class game.interface.front: Behaviour
---@field page "title"|"ending"
local Front = behaviour.define({ properties = { page = { default = "title", choices = { "title", "ending" } } } })

function Front:start()
    system.get("game.interface.menu"):open(self.page)
end

return Front
