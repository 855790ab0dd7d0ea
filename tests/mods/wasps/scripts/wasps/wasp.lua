-- Circles over its nest. When the gardener comes near, it hangs in the air for a moment and dives at where they stood.

local behaviour = require("engine.behaviour")
local hfsm = require("engine.hfsm")
local quat = require("engine.quat")
local world = require("engine.world")

local CHEST = vector.create(0, 0.9, 0)

---@class wasps.wasp: Behaviour
---@field speed number
---@field sight number
---@field nest vector
---@field angle number
---@field aim vector
---@field brain Machine
local Wasp = behaviour.define({
    properties = { speed = 3, sight = { default = 5, min = 0, unit = "m" } },
    state = { angle = 0 },
})

---How far it is from the gardener.
---@return number
function Wasp:distance()
    local prey = world.tagged("player")[1]
    return prey and vector.magnitude(prey.position + CHEST - self.entity.position) or math.huge
end

---@param target vector
---@param step number
function Wasp:fly(target, step)
    local offset = target - self.entity.position
    local distance = vector.magnitude(offset)
    if distance > 0.01 then
        self.entity.position = self.entity.position + offset * math.min(step / distance, 1)
        self.entity.rotation = quat.from_euler(0, math.atan2(offset.x, offset.z), 0)
    end
end

function Wasp:sting()
    local heading = self.entity.rotation * vector.create(0, 0, 1)
    world.tagged("player")[1]:emit("hit", heading)
end

local BRAIN = hfsm.define("wasp", {
    initial = "circling",
    states = {
        circling = {
            update = function(self, _, dt)
                self.angle = self.angle + dt * self.speed / 2
                self:fly(self.nest + vector.create(math.cos(self.angle), 0, math.sin(self.angle)) * 2, self.speed * dt)
            end,
            transitions = {
                {
                    after = 2,
                    when = function(self)
                        return self:distance() < self.sight
                    end,
                    to = "attacking",
                },
            },
        },
        attacking = {
            initial = "aiming",
            enter = function(self)
                self.aim = world.tagged("player")[1].position + CHEST
            end,
            transitions = { { after = 1.6, to = "circling" } },
            states = {
                aiming = { transitions = { { after = 0.6, to = "diving" } } },
                diving = {
                    update = function(self, _, dt)
                        self:fly(self.aim, 3 * self.speed * dt)
                    end,
                    transitions = {
                        {
                            when = function(self)
                                return self:distance() < 0.5
                            end,
                            run = Wasp.sting,
                            to = "circling",
                        },
                    },
                },
            },
        },
    },
})

function Wasp:start()
    self.nest = self.entity.position
    self.brain = hfsm.start(BRAIN, self)
end

---@param dt number
function Wasp:update(dt)
    self.brain:update(dt)
end

return Wasp
