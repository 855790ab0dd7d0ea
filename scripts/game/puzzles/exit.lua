-- Takes the gardener who steps into it to another level.

local behaviour = require("engine.behaviour")
local system = require("engine.system")

---@class game.puzzles.exit: Behaviour
---@field level string
local Exit = behaviour.define({
    properties = { level = { default = "", asset = "prefab" } },
    events = { trigger_entered = "admit" },
})

---@package
---@param other Entity
function Exit:admit(other)
    if other:has_tag("player") then
        self:leave()
    end
end

function Exit:leave()
    system.get("game.journey"):travel(self.level)
end

return Exit
