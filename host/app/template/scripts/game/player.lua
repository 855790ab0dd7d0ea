local behaviour = require("engine.behaviour")
local input = require("engine.input")

---@class game.player: Behaviour
---@field speed number
---@field jump_speed number
---@field gravity number
---@field rising_speed number
local Player = behaviour.define({
    properties = { speed = 5, jump_speed = 8, gravity = 22 },
    state = { rising_speed = 0 },
})

---@param dt number
function Player:update(dt)
    local controller = self.entity:get("CharacterController")
    if controller.grounded then
        self.rising_speed = input.was_pressed("jump") and self.jump_speed or 0
    end
    self.rising_speed = self.rising_speed - self.gravity * dt

    local wish = vector.create(input.axis("right"), 0, -input.axis("forward"))
    local walk = wish * (self.speed / math.max(vector.magnitude(wish), 1))
    controller:move((walk + vector.create(0, self.rising_speed, 0)) * dt)

    if self.entity.position.y < -20 then
        self.entity:teleport(vector.create(0, 2, 0))
    end
end

return Player
