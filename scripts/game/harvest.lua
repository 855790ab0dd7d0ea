-- Counts the seeds, and sows them again once all are gathered.

local sounds = require("game.sounds")
local system = require("engine.system")
local task = require("engine.task")
local world = require("engine.world")

---@class game.harvest: System
---@field waiting integer
---@field gathered integer
local Harvest = system.define({
    watches = { "game.seed" },
    events = { seed_gathered = "count" },
    state = { waiting = 0, gathered = 0 },
})

function Harvest:added()
    self.waiting = self.waiting + 1
end

function Harvest:removed()
    self.waiting = self.waiting - 1
    if self.waiting == 0 then
        sounds.play("harvest")
        task.after(self, 5, "sow")
    end
end

function Harvest:count()
    self.gathered = self.gathered + 1
end

function Harvest:sow()
    self.gathered = 0
    world.find("Seeds"):destroy()
    world.instantiate("prefabs/seeds.prefab")
end

return Harvest
