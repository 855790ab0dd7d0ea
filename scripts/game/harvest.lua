-- Counts the garden's seeds. Once all are gathered it sends the level "harvested", and after a while sows them again.

local levels = require("engine.levels")
local sounds = require("game.sounds")
local system = require("engine.system")
local task = require("engine.task")
local world = require("engine.world")

---@class game.harvest: System
---@field waiting integer
---@field gathered integer
---@field sowing? Entity In any other level there is none.
local Harvest = system.define({
    watches = { "game.seed" },
    events = { seed_gathered = "count", level_loaded = "begin" },
    state = { waiting = 0, gathered = 0 },
})

function Harvest:begin()
    self.gathered, self.sowing = 0, world.find("Seeds")
end

function Harvest:added()
    self.waiting = self.waiting + 1
end

function Harvest:removed()
    self.waiting = self.waiting - 1
end

function Harvest:count()
    self.gathered = self.gathered + 1
    if self.sowing and self.waiting == 1 then
        sounds.play("harvest")
        select(2, levels.current()):emit("harvested")
        task.after(self, 5, "sow", self.sowing)
    end
end

---@param sowing Entity
function Harvest:sow(sowing)
    if sowing:is_alive() then
        sowing:destroy()
        self.gathered, self.sowing = 0, world.instantiate("prefabs/seeds.prefab")
    end
end

return Harvest
