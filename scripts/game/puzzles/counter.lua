-- Joins several switches. It sends itself "on" once enough have been added, and "off" when one is taken away again.

local behaviour = require("engine.behaviour")

---@class game.puzzles.counter: Behaviour
---@field needed integer
---@field count integer
local Counter = behaviour.define({
    properties = { needed = { default = 2, type = "integer", min = 1 } },
    state = { count = 0 },
})

function Counter:add()
    self.count = self.count + 1
    if self.count == self.needed then
        self.entity:emit("on")
    end
end

function Counter:subtract()
    self.count = self.count - 1
    if self.count == self.needed - 1 then
        self.entity:emit("off")
    end
end

return Counter
