-- The game starts here. Run `moonseed`, then edit scripts/game/player.lua and save while you play.

local behaviour = require("engine.behaviour")
local panels = require("engine.panels")
local world = require("engine.world")

local CAMERA_OFFSET = vector.create(0, 5, 9)

---@class main: Behaviour
---@field player Entity
---@field camera Entity
local Main = behaviour.define()

function Main:start()
    self.player, self.camera = assert(world.find("Player")), assert(world.find("Camera"))
end

function Main:late_update()
    self.camera.position = self.player.position + CAMERA_OFFSET
    self.camera:look_at(self.player.position)
end

panels.add("Controls", function(ui)
    ui:label("W, A, S, D to walk, and Space to jump")
end)

return Main
