-- Touches each part of what a recording stores. Neither this file nor run.replay may change.

local input = require("engine.input")
local random = require("engine.random")
local world = require("engine.world")

local Main = require("engine.behaviour").define({ state = { jumps = 0, bonus = 0 } })
Main.updates = 0

function Main:start()
    self.marker = world.spawn({ name = "Marker", tags = { "kept" }, components = { Shape = { glow = 2 } } })
    self.doomed = world.spawn({ name = "Doomed" })
end

function Main:update()
    Main.updates = Main.updates + 1
    local step = vector.create(input.axis("right"), math.random(), random.stream("drift"):number())
    self.marker.position = self.marker.position + step + vector.create(input.pointer(), self.bonus, 0)
    if input.was_pressed("jump") then
        self.jumps = self.jumps + 1
        self.doomed:destroy()
    end
end

return Main
