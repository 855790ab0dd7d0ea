local behaviour = require("engine.behaviour")
local physics = require("engine.physics")
local saves = require("engine.saves")
local time = require("engine.time")
local world = require("engine.world")

local Main = behaviour.define({ state = { entries = 0 } })

function Main:count()
    self.entries = self.entries + 1
end

function Main:update()
    local tick, ragdoll = time.ticks(), world.find("Beetle"):get("Ragdoll")
    if tick == 5 then
        world.find("Zone"):on(self, "trigger_entered", "count")
        ragdoll.profile = "limp"
    elseif tick == 10 then
        self.leg = ragdoll:dismember("hip_1.l")
    elseif tick == 20 then
        saves.write("slot")
    elseif tick == 290 then
        -- Only what any sound solver would agree on.
        print("fallen", world.find("Beetle").position.y < 1, self.leg.position.y < 1, ragdoll.profile, ragdoll.lost[1])
        print("hanging", math.round(world.find("Lamp").position.y))
        print("arrived", math.round(world.find("Walker").position.x))
        print("in the zone", table.find(physics.touching(world.find("Zone")), world.find("Crate")) ~= nil, self.entries)
    end
end

return Main
