-- A moonseed: it turns and bobs until the gardener comes near.

local behaviour = require("engine.behaviour")
local events = require("engine.events")
local quat = require("engine.quat")
local sounds = require("game.sounds")
local time = require("engine.time")
local tween = require("engine.tween")
local world = require("engine.world")

---@class game.seed: Behaviour
---@field reach number
---@field home vector
---@field is_taken boolean
local Seed = behaviour.define({ properties = { reach = 1 }, state = { is_taken = false } })

function Seed:start()
    self.home = self.entity.position
end

function Seed:update()
    local phase = time.now() * 2 + self.home.x
    self.entity.rotation = quat.from_euler(0, phase, 0)
    if self.is_taken then
        return
    end
    self.entity.position = self.home + vector.create(0, 0.12 * math.sin(phase), 0)
    local player = world.tagged("player")[1]
    if player and vector.magnitude(player.position + vector.create(0, 0.7, 0) - self.home) < self.reach then
        self.is_taken = true
        self.entity:get("Particles"):burst(40)
        sounds.play("seed")
        player:emit("found_seed")
        local away = { position = self.home + vector.create(0, 1.5, 0), scale = vector.zero }
        tween.to(self.entity, 0.4, away, { easing = "back_in", on_done = "vanish" })
    end
end

function Seed:vanish()
    events.emit("seed_gathered")
    self.entity:destroy()
end

return Seed
