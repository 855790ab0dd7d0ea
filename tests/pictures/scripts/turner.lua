local behaviour = require("engine.behaviour")
local quat = require("engine.quat")

local Turner = behaviour.define({ state = { angle = 0 } })

function Turner:update(dt)
    self.angle = self.angle + 7 * dt
    self.entity.rotation = quat.from_euler(0, self.angle, 0)
end

return Turner
