-- Takes the gardener who steps on it to another level.

local behaviour = require("engine.behaviour")
local levels = require("engine.levels")
local world = require("engine.world")

---@class islet.portal: Behaviour
---@field level string
local Portal = behaviour.define({ properties = { level = { default = "", asset = "prefab" } } })

function Portal:update()
    local gardener = world.tagged("player")[1]
    if gardener and vector.magnitude(gardener.position - self.entity.position) < 0.9 then
        levels.load(self.level)
    end
end

return Portal
