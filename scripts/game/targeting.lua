-- Which enemy the gardener has locked on to, and which a blow should go to otherwise.

local behaviour = require("engine.behaviour")
local camera = require("engine.camera")
local input = require("engine.input")
local world = require("engine.world")

---How far a blow goes out of its way with no lock.
local ASSIST_RANGE = 3.5

---@class game.targeting: Behaviour
---@field range number
---@field locked? Entity
local Targeting = behaviour.define({ properties = { range = { default = 14, min = 0, unit = "m" } } })

---The enemy that is nearest, and most nearly ahead.
---@param heading vector
---@param range number
---@return Entity?
function Targeting:pick(heading, range)
    local motor, best, least = self.entity:get("game.motor"), nil, math.huge
    for _, enemy in ipairs(world.tagged("enemy")) do
        local direction, distance = motor:bearing(enemy.position)
        local cost = distance * (2 - vector.dot(direction, heading))
        if distance - enemy:get("CharacterController").radius < range and cost < least then
            best, least = enemy, cost
        end
    end
    return best
end

---@param heading vector
---@return Entity?
function Targeting:victim(heading)
    return self.locked or self:pick(heading, ASSIST_RANGE)
end

function Targeting:early_update()
    local eye, locked = camera.current(), self.locked
    local view = eye and eye.forward or self.entity.forward
    if input.was_pressed("lock") then
        self.locked = not locked and self:pick(view, self.range) or nil
    elseif locked and not (locked:is_alive() and locked:has_tag("enemy")) then
        self.locked = self:pick(view, self.range / 2)
    elseif locked and vector.magnitude(locked.position - self.entity.position) > self.range * 2 then
        self.locked = nil
    end
end

return Targeting
