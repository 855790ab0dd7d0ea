-- A ring that runs over the ground, and hits a gardener who neither jumps nor dodges it.

local Motor = require("game.motor")
local behaviour = require("engine.behaviour")
local world = require("engine.world")

local THICKNESS, HEIGHT = 0.5, 0.4

---@class game.shockwave: Behaviour
---@field speed number
---@field radius number
local Shockwave =
    behaviour.define({ properties = { speed = { default = 8, min = 0, unit = "m/s" } }, state = { radius = 0 } })

---@param dt number
function Shockwave:update(dt)
    self.radius = self.radius + self.speed * dt
    for _, gardener in ipairs(world.tagged("player")) do
        local offset = gardener.position - self.entity.position
        local distance = vector.magnitude(Motor.flatten(offset))
        if math.abs(distance - self.radius) < THICKNESS and offset.y < HEIGHT and distance > 0 then
            gardener:emit("hit", Motor.flatten(offset) / distance)
        end
    end
end

return Shockwave
