local behaviour = require("engine.behaviour")
local knights = require("scenes.knights")

---@class scenes.crowd: Behaviour
---@field count integer
---@field knight string
local Crowd = behaviour.define({ properties = { count = 1000, knight = "" } })

function Crowd:start()
    for index = 0, self.count - 1 do
        knights.spawn(self.knight, index, vector.create(index % 32, 0, math.floor(index / 32)) * 2)
    end
end

return Crowd
