local behaviour = require("engine.behaviour")
local world = require("engine.world")

---@class scenes.movers: Behaviour
---@field count integer
local Movers = behaviour.define({ properties = { count = 10000 } })

function Movers:start()
    for id = 0, self.count - 1 do
        local position = vector.create(id % 100, 0, id / 100)
        world.spawn({ position = position, components = { ["scenes.mover"] = { id = id } } })
    end
end

return Movers
