-- The gardener's moonseeds. One that is planted stays the gardener's, and can be called back from anywhere, so that no
-- puzzle can be lost.

local behaviour = require("engine.behaviour")
local input = require("engine.input")

---@class game.pouch: Behaviour
---@field seeds integer
---@field beds Entity[] Those with one of its seeds, oldest first.
local Pouch = behaviour.define({ state = { seeds = 0, beds = {} }, events = { found_seed = "add" } })

function Pouch:add()
    self.seeds = self.seeds + 1
end

---Returns whether it had a seed.
---@param bed Entity
---@return boolean
function Pouch:lend(bed)
    if self.seeds == 0 then
        return false
    end
    self.seeds = self.seeds - 1
    table.insert(self.beds, bed)
    return true
end

---@param bed Entity
function Pouch:take_back(bed)
    table.remove(self.beds, table.find(self.beds, bed))
    self:add()
end

function Pouch:update()
    if input.was_pressed("recall") and self.beds[1] then
        self.beds[1]:get("game.puzzles.bed"):wilt()
    end
end

return Pouch
