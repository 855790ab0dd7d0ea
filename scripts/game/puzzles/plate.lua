-- A pressure plate. It sends itself "on" while anything stands on it, and then "off".

local behaviour = require("engine.behaviour")
local sounds = require("game.sounds")
local task = require("engine.task")

local TRAVEL = vector.create(0, -0.09, 0)

---@class game.puzzles.plate: Behaviour
---@field lingers number
---@field load integer
local Plate = behaviour.define({
    properties = { lingers = { default = 0, min = 0, unit = "s", doc = "How long it stays down with nothing on it." } },
    state = { load = 0 },
    events = { trigger_entered = "press", trigger_exited = "leave" },
})

---@param is_down boolean
function Plate:show(is_down)
    local disc = assert(self.entity:find("Disc"))
    disc.position, disc:get("Model").glow = is_down and TRAVEL or vector.zero, is_down and 0.5 or 0
    sounds.play("plate", self.entity)
end

function Plate:press()
    self.load = self.load + 1
    if self.load == 1 then
        self:show(true)
        self.entity:emit("on")
    end
end

function Plate:leave()
    task.after(self, self.lingers, "lift")
end

function Plate:lift()
    self.load = self.load - 1
    if self.load == 0 then
        self:show(false)
        self.entity:emit("off")
    end
end

return Plate
