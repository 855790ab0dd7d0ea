-- Brings a crate or a barrel back when it has been pushed off the island.

local behaviour = require("engine.behaviour")
local task = require("engine.task")

---@class game.crate: Behaviour
---@field home vector
local Crate = behaviour.define()

function Crate:start()
    self.home = self.entity.position
    task.every(self, 1, "return_if_lost")
end

function Crate:return_if_lost()
    if self.entity.position.y < -15 then
        self.entity:teleport(self.home + vector.create(0, 4, 0))
        self.entity:get("RigidBody").velocity = vector.zero
    end
end

return Crate
