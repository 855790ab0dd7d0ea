-- A checkpoint. The first visit lights it, heals the gardener and saves the game.

local behaviour = require("engine.behaviour")
local effects = require("game.effects")
local sounds = require("game.sounds")
local system = require("engine.system")

---@class game.puzzles.shrine: Behaviour
local Shrine = behaviour.define({ events = { trigger_entered = "welcome" } })

---@package
---@param visitor Entity
function Shrine:welcome(visitor)
    local flame = assert(self.entity:find("Flame"))
    if visitor:has_tag("player") and not flame.enabled then
        flame.enabled, visitor:get("game.player").home = true, self.entity:to_world(vector.create(0, 0, -1.6))
        visitor:get("game.health"):regain()
        sounds.play("shrine")
        effects.burst("petals", flame.world_position)
        system.get("game.journey"):keep_checkpoint()
    end
end

return Shrine
