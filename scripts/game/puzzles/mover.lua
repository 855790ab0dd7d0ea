-- Moves between where it is put and one other place: a gate, a lift or a drawbridge.

local behaviour = require("engine.behaviour")
local easing = require("engine.easing")
local quat = require("engine.quat")
local sounds = require("game.sounds")

---@class game.puzzles.mover: Behaviour
---@field offset vector
---@field tilt number
---@field seconds number
---@field pause? number
---@field share number How far it has come, from 0 to 1.
---@field goal number
---@field is_open boolean
---@field waited number
---@field home vector
---@field rest Quat
local Mover = behaviour.define({
    bucket = "platform",
    properties = {
        offset = { default = vector.zero, unit = "m", doc = "How far it moves as it opens." },
        tilt = { default = 0, unit = "rad", doc = "How far it turns about its X as it opens." },
        seconds = { default = 1.5, min = 0.1, unit = "s" },
        pause = {
            type = "number",
            min = 0,
            unit = "s",
            doc = "With this, it goes to and fro while open, and waits at each end.",
        },
    },
    state = { share = 0, goal = 0, is_open = false, waited = 0 },
})

function Mover:start()
    self.home, self.rest = self.entity.position, self.entity.rotation
end

---@package
---@param goal number
function Mover:head_for(goal)
    if goal ~= self.goal then
        self.goal, self.waited = goal, 0
        sounds.play("grind", self.entity)
    end
end

function Mover:open()
    self.is_open = true
    self:head_for(1)
end

function Mover:close()
    self.is_open = false
    self:head_for(0)
end

---@param dt number
function Mover:update(dt)
    if self.share ~= self.goal then
        local step = dt / self.seconds
        self.share = math.clamp(self.goal, self.share - step, self.share + step)
        local eased = easing.sine_in_out(self.share)
        self.entity.position = self.home + self.offset * eased
        self.entity.rotation = self.rest * quat.from_euler(self.tilt * eased, 0, 0)
    elseif self.is_open and self.pause then
        self.waited = self.waited + dt
        if self.waited >= self.pause then
            self:head_for(1 - self.goal)
        end
    end
end

return Mover
