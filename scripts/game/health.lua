-- How many blows a character can take.

local behaviour = require("engine.behaviour")

---@class game.health: Behaviour
---@field most integer
---@field lost integer
local Health = behaviour.define({
    properties = { most = { default = 3, type = "integer", min = 1 } },
    state = { lost = 0 },
})

---@return integer
function Health:left()
    return self.most - self.lost
end

---@param points? integer
function Health:lose(points)
    self.lost = math.min(self.lost + (points or 1), self.most)
end

---@param points? integer By default all.
function Health:regain(points)
    self.lost = math.max(self.lost - (points or self.most), 0)
end

---A guard for any character's machine.
---@param character Behaviour
---@return boolean
function Health.is_spent(character)
    return character.entity:get("game.health"):left() == 0
end

return Health
