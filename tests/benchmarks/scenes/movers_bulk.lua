-- The arithmetic of mover.lua, in one system.

local bulk = require("engine.bulk")
local system = require("engine.system")
local world = require("engine.world")

---@class scenes.movers_bulk: System
---@field count integer
---@field entities Entity[]
---@field positions vector[]
---@field velocities vector[]
---@field targets vector[]
---@field speeds number[]
local Movers = system.define({
    properties = { count = 10000 },
    state = { entities = {}, positions = {}, velocities = {}, targets = {}, speeds = {} },
})

function Movers:start()
    for index = 1, self.count do
        local id = index - 1
        self.entities[index] = world.spawn({ position = vector.create(id % 100, 0, id / 100) })
        self.velocities[index], self.targets[index], self.speeds[index] = vector.zero, vector.create(50, 0, 50), 3
    end
end

function Movers:update()
    local positions = bulk.read(self.entities, "position", self.positions)
    local velocities, targets, speeds = self.velocities, self.targets, self.speeds
    for index = 1, #positions do
        local position, velocity = positions[index], velocities[index]
        local offset = targets[index] - position
        local distance = vector.magnitude(offset)
        if distance < 1 then
            targets[index] = vector.create(100 - position.x, 0, (index - 1) % 100)
        else
            velocity = velocity + (offset * (speeds[index] / distance) - velocity) * 0.1
            velocities[index] = velocity
        end
        positions[index] = position + velocity * (1 / 60)
    end
    bulk.write(self.entities, "position", positions)
end

return Movers
