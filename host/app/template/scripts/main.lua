-- The game starts here. Run `moonseed`, then edit scripts/game/player.lua and save while you play.

local behaviour = require("engine.behaviour")
local panels = require("engine.panels")
local quat = require("engine.quat")
local world = require("engine.world")

local CAMERA_OFFSET = vector.create(0, 5, 9)

---@class main: Behaviour
---@field player Entity
---@field camera Entity
local Main = behaviour.define()

function Main:start()
    world.spawn({ name = "Sun", rotation = quat.look(vector.create(-0.5, -1, -0.4)), components = { Sun = {} } })
    world.spawn({
        name = "Ground",
        position = { 0, -0.5, 0 },
        components = { Shape = { size = { 30, 1, 30 }, colour = { 0.45, 0.6, 0.4 } }, Collider = {} },
    })
    world.spawn({
        name = "Stairs",
        position = { -4, 0.75, -4 },
        components = { Shape = { kind = "stairs", size = { 3, 1.5, 4 }, steps = 6 }, Collider = {} },
    })
    for index = 1, 3 do
        world.spawn({
            name = "Crate",
            position = { index * 1.5, 0.5, -3 },
            components = { Shape = { colour = { 0.8, 0.55, 0.3 } }, Collider = {}, RigidBody = { mass = 15 } },
        })
    end
    self.player = world.spawn({
        name = "Player",
        components = { CharacterController = {}, ["game.player"] = {} },
        children = {
            {
                position = { 0, 0.9, 0 },
                components = { Shape = { kind = "cylinder", size = { 0.8, 1.8, 0.8 }, colour = { 0.3, 0.5, 0.9 } } },
            },
        },
    })
    self.camera = world.spawn({ name = "Camera", components = { Camera = {} } })
end

function Main:late_update()
    self.camera.position = self.player.position + CAMERA_OFFSET
    self.camera:look_at(self.player.position)
end

panels.add("Controls", function(ui)
    ui:label("W, A, S, D to walk, and Space to jump")
end)

return Main
