-- Plants in rows, and characters that walk the paths between those without touching any.

local behaviour = require("engine.behaviour")
local world = require("engine.world")

local WALKERS, SPACING = 4, 3

---@class scenes.meadow: Behaviour
---@field count integer
---@field walkers Entity[]
local Meadow = behaviour.define({ properties = { count = 10000 }, state = { walkers = {} } })

function Meadow:start()
    local width = math.ceil(math.sqrt(self.count))
    local components = { Model = { source = "stand_ins/kit/bush.glb" }, Foliage = {} }
    for index = 0, self.count - 1 do
        local position = { index % width / 2, 0, math.floor(index / width) * SPACING }
        world.spawn({ position = position, scale = vector.one / 2, components = components })
    end
    for index = 1, WALKERS do
        local position = { 0, 0, (index - 0.5) * SPACING }
        self.walkers[index] = world.spawn({ position = position, components = { CharacterController = {} } })
    end
end

---@param dt number
function Meadow:update(dt)
    for _, walker in ipairs(self.walkers) do
        walker:get("CharacterController"):move(vector.create(4 * dt, 0, 0))
    end
end

return Meadow
