-- The game starts here. Run `moonseed`, then edit scripts/game/player.lua and save while you play.

local behaviour = require("engine.behaviour")
local panels = require("engine.panels")
local world = require("engine.world")

local CAMERA_OFFSET = vector.create(0, 5, 9)

---@class main: Behaviour
local Main = behaviour.define()

-- It looks for both anew each time, since another level has others.
function Main.late_update()
    local player, camera = world.find("Player"), world.find("Camera")
    if player and camera then
        camera.position = player.position + CAMERA_OFFSET
        camera:look_at(player.position)
    end
end

panels.add("Controls", function(ui)
    ui:label("W, A, S, D to walk, and Space to jump")
end)

return Main
