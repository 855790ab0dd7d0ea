-- What `moonseed bake` runs: it spawns a level without its behaviours, and switches off what moves.

local behaviour = require("engine.behaviour")
local scenery = require("editor.scenery")

---@class editor.baker: Behaviour
---@field path string
local Baker = behaviour.define({ properties = { path = "" } })

function Baker:start()
    scenery.instantiate(self.path, function(entity)
        local body = entity:get("RigidBody")
        if body and body.kind ~= "static" or entity:get("CharacterController") then
            entity.enabled = false
        end
    end)
end

return Baker
