local behaviour = require("engine.behaviour")
local world = require("engine.world")

local TOWER_HEIGHT, SPACING = 10, 1.5

---@class scenes.stack: Behaviour
---@field count integer
local Stack = behaviour.define({ properties = { count = 4000 } })

function Stack:start()
    local width = math.ceil(math.sqrt(self.count / TOWER_HEIGHT))
    local side = 2 * width * SPACING + 10
    world.spawn({ position = { 0, -0.5, 0 }, components = { Shape = { size = { side, 1, side } }, Collider = {} } })
    for index = 0, self.count - 1 do
        local tower, storey = math.floor(index / TOWER_HEIGHT), index % TOWER_HEIGHT
        world.spawn({
            position = { SPACING * (tower % width), 0.6 + 1.1 * storey, SPACING * math.floor(tower / width) },
            components = { Shape = {}, Collider = {}, RigidBody = { can_sleep = false } },
        })
    end
end

return Stack
