-- Destroys its entity after a while. A decal fades out before that.

local behaviour = require("engine.behaviour")
local task = require("engine.task")
local tween = require("engine.tween")

---@class game.passing: Behaviour
---@field seconds number
local Passing = behaviour.define({ properties = { seconds = { default = 2, min = 0, unit = "s" } } })

function Passing:start()
    local decal = self.entity:get("Decal")
    if decal then
        tween.to(decal, self.seconds, { opacity = 0 }, { easing = "cubic_in" })
    end
    task.after(self, self.seconds, "vanish")
end

function Passing:vanish()
    self.entity:destroy()
end

return Passing
