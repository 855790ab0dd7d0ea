-- How enemies find the gardener. These are guards for their machines.

local physics = require("engine.physics")
local sounds = require("game.sounds")
local world = require("engine.world")

local EYE_HEIGHT = vector.create(0, 0.6, 0)

---@class Hunter: Behaviour
---@field sight number
---@field territory number
---@field home vector
---@field prey? Entity

local senses = {}

---@param hunter Hunter
---@return boolean
function senses.has_lost_prey(hunter)
    local prey = hunter.prey
    return not (prey and prey:is_alive() and prey:has_tag("player"))
        or vector.magnitude(prey.position - hunter.home) > hunter.territory
end

---@param hunter Hunter
---@return boolean
function senses.sees_prey(hunter)
    hunter.prey = world.tagged("player")[1]
    if senses.has_lost_prey(hunter) then
        return false
    end
    local eye = hunter.entity.position + EYE_HEIGHT
    local offset = hunter.prey.position + EYE_HEIGHT - eye
    local filter = { ignore = { hunter.entity }, layers = { "default", "characters" } }
    local hit = offset ~= vector.zero and physics.raycast(eye, offset, hunter.sight, filter) or nil
    return hit ~= nil and hit.entity == hunter.prey
end

---@param hunter Hunter
function senses.raise_alarm(hunter)
    sounds.play("alert", hunter.entity)
end

return senses
