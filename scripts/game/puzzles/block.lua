-- A block that slides along the world's axes while the gardener walks into it.

local behaviour = require("engine.behaviour")
local physics = require("engine.physics")
local world = require("engine.world")

local HALF = 0.75
---From its middle to that of a gardener who touches it.
local TOUCH = HALF + 0.55
---So that brushing past moves nothing.
local SECONDS_TO_BUDGE = 0.2
local PROBE = { shape = "box", size = vector.create(1.4, 1, 1.4) }

---@class game.puzzles.block: Behaviour
---@field speed number
---@field least vector
---@field most vector
---@field home vector
---@field effort number
local Block = behaviour.define({
    bucket = "platform",
    properties = {
        speed = { default = 1.6, min = 0, unit = "m/s" },
        least = {
            default = vector.one * -4,
            unit = "m",
            doc = "How far it can go. Keep it off walls, or it gets stuck.",
        },
        most = { default = vector.one * 4, unit = "m", doc = "Likewise the other way." },
    },
    state = { effort = 0 },
})

function Block:start()
    self.home = self.entity.position
end

---@package
---@param gardener Entity
---@return vector? direction
function Block:push_of(gardener)
    local offset, motor = self.entity.position - gardener.position, gardener:get("game.motor")
    local is_along_x = math.abs(offset.x) > math.abs(offset.z)
    local direction = is_along_x and vector.create(math.sign(offset.x), 0, 0)
        or vector.create(0, 0, math.sign(offset.z))
    local is_beside = vector.dot(offset, direction) < TOUCH and math.abs(is_along_x and offset.z or offset.x) < HALF
    local is_leaning = vector.dot(motor.wish, direction) > 0.8 * vector.magnitude(motor.wish) + 0.1
    return is_beside and is_leaning and math.abs(offset.y - HALF) < 0.4 and direction or nil
end

---@param dt number
function Block:update(dt)
    local gardener, from = world.tagged("player")[1], self.entity.position
    local direction = gardener and self:push_of(gardener)
    self.effort = direction and self.effort + dt or 0
    if direction and self.effort >= SECONDS_TO_BUDGE then
        gardener:emit("pushing")
        if not physics.sweep(PROBE, from, direction, 0.1, { ignore = { self.entity, gardener } }) then
            local to = from + direction * self.speed * dt
            self.entity.position = vector.clamp(to, self.home + self.least, self.home + self.most)
        end
    end
    self.entity:get("AudioSource").playing = self.entity.position ~= from
end

return Block
