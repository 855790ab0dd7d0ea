-- The same arithmetic as ../godot/mover.gd.

local behaviour = require("engine.behaviour")

---@class scenes.mover: Behaviour
---@field id integer
---@field speed number
---@field velocity vector
---@field target vector
local Mover = behaviour.define({
    properties = { id = 0, speed = 3 },
    state = { velocity = vector.zero, target = vector.create(50, 0, 50) },
})

function Mover:update()
    local position = self.entity.position
    local offset = self.target - position
    local distance = vector.magnitude(offset)
    if distance < 1 then
        self.target = vector.create(100 - position.x, 0, self.id % 100)
    else
        self.velocity = self.velocity + (offset * (self.speed / distance) - self.velocity) * 0.1
    end
    self.entity.position = position + self.velocity * (1 / 60)
end

return Mover
