-- The arithmetic of mover.lua, in one system.

local bulk = require("engine.bulk")
local system = require("engine.system")
local world = require("engine.world")

local get, put, v = buffer.readf32, buffer.writef32, vector.create

---@class scenes.movers_bulk: System
---@field count integer
---@field entities Entity[]
---@field positions buffer
---@field velocities buffer
---@field targets buffer
---@field speeds number[]
local Movers = system.define({ properties = { count = 10000 }, state = { entities = {} } })

function Movers:start()
    local bytes = self.count * 12
    self.positions, self.velocities, self.targets = buffer.create(bytes), buffer.create(bytes), buffer.create(bytes)
    self.speeds = table.create(self.count, 3)
    for id = 0, self.count - 1 do
        self.entities[id + 1] = world.spawn({ position = v(id % 100, 0, id / 100) })
        put(self.targets, id * 12, 50)
        put(self.targets, id * 12 + 8, 50)
    end
end

function Movers:update()
    local positions = bulk.read(self.entities, "position", self.positions)
    local velocities, targets, speeds = self.velocities, self.targets, self.speeds
    for id = 0, #self.entities - 1 do
        local x, y, z = id * 12, id * 12 + 4, id * 12 + 8
        local position = v(get(positions, x), get(positions, y), get(positions, z))
        local velocity = v(get(velocities, x), get(velocities, y), get(velocities, z))
        local offset = v(get(targets, x), get(targets, y), get(targets, z)) - position
        local distance = vector.magnitude(offset)
        if distance < 1 then
            put(targets, x, 100 - position.x)
            put(targets, z, id % 100)
        else
            velocity = velocity + (offset * (speeds[id + 1] / distance) - velocity) * 0.1
            put(velocities, x, velocity.x)
            put(velocities, y, velocity.y)
            put(velocities, z, velocity.z)
        end
        position = position + velocity * (1 / 60)
        put(positions, x, position.x)
        put(positions, y, position.y)
        put(positions, z, position.z)
    end
    bulk.write(self.entities, "position", positions)
end

return Movers
