-- Gives a gardener who is hurt two hearts back.

local behaviour = require("engine.behaviour")
local effects = require("game.effects")
local quat = require("engine.quat")
local sounds = require("game.sounds")
local time = require("engine.time")
local world = require("engine.world")

---@class game.puzzles.fruit: Behaviour
local Fruit = behaviour.define()

function Fruit:update()
    local gardener, place = world.tagged("player")[1], self.entity.world_position
    self.entity.rotation = quat.from_euler(0, time.now() * 2, 0)
    local health = gardener and vector.magnitude(gardener.position - place) < 1.3 and gardener:get("game.health")
    if health and health.lost > 0 then
        health:regain(2)
        sounds.play("heal")
        effects.burst("petals", place, 0.5)
        self.entity:destroy()
    end
end

return Fruit
