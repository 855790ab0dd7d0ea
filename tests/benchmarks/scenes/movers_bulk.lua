-- The arithmetic of mover.lua, in one system.

local bulk = require("engine.bulk")
local system = require("engine.system")
local world = require("engine.world")

local get, put = buffer.readf32, buffer.writef32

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
        self.entities[id + 1] = world.spawn({ position = vector.create(id % 100, 0, id / 100) })
        put(self.targets, id * 12, 50)
        put(self.targets, id * 12 + 8, 50)
    end
end

function Movers:update()
    local positions = bulk.read(self.entities, "position", self.positions)
    local velocities, targets, speeds = self.velocities, self.targets, self.speeds
    for id = 0, #self.entities - 1 do
        local x, y, z = id * 12, id * 12 + 4, id * 12 + 8
        local at_x, at_y, at_z = get(positions, x), get(positions, y), get(positions, z)
        local pace_x, pace_y, pace_z = get(velocities, x), get(velocities, y), get(velocities, z)
        local to_x, to_y, to_z = get(targets, x) - at_x, get(targets, y) - at_y, get(targets, z) - at_z
        local distance = math.sqrt(to_x * to_x + to_y * to_y + to_z * to_z)
        if distance < 1 then
            put(targets, x, 100 - at_x)
            put(targets, z, id % 100)
        else
            local share = speeds[id + 1] / distance
            pace_x = pace_x + (to_x * share - pace_x) * 0.1
            pace_y = pace_y + (to_y * share - pace_y) * 0.1
            pace_z = pace_z + (to_z * share - pace_z) * 0.1
            put(velocities, x, pace_x)
            put(velocities, y, pace_y)
            put(velocities, z, pace_z)
        end
        put(positions, x, at_x + pace_x * (1 / 60))
        put(positions, y, at_y + pace_y * (1 / 60))
        put(positions, z, at_z + pace_z * (1 / 60))
    end
    bulk.write(self.entities, "position", positions)
end

return Movers
