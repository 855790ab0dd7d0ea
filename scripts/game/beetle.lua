-- Potters about its home until it sees the gardener. Landing on its back stuns it.

local attack = require("game.actions.attack")
local behaviour = require("engine.behaviour")
local go_to = require("game.actions.go_to")
local hfsm = require("engine.hfsm")
local physics = require("engine.physics")
local random = require("engine.random")
local shows = require("game.motor").shows
local world = require("engine.world")

local EYE_HEIGHT = vector.create(0, 0.6, 0)

---@class game.beetle: Behaviour
---@field speed number
---@field sight number
---@field territory number
---@field home vector
---@field prey? Entity
---@field brain Machine
local Beetle = behaviour.define({
    bucket = "character",
    properties = {
        speed = 3.2,
        sight = { default = 5.5, min = 0, doc = "How far it sees, in metres." },
        territory = { default = 7, min = 0, doc = "How far from home it gives chase, in metres." },
    },
})

---@return boolean
function Beetle:sees_prey()
    self.prey = world.tagged("player")[1]
    if not self.prey or vector.magnitude(self.prey.position - self.home) > self.territory then
        return false
    end
    local eye, filter = self.entity.position + EYE_HEIGHT, { ignore = { self.entity } }
    local offset = self.prey.position + EYE_HEIGHT - eye
    local hit = offset ~= vector.zero and physics.raycast(eye, offset, self.sight, filter) or nil
    return hit ~= nil and hit.entity == self.prey
end

---@return boolean
function Beetle:has_lost_prey()
    return not (self.prey and self.prey:is_alive()) or vector.magnitude(self.prey.position - self.home) > self.territory
end

---@return boolean
function Beetle:is_trodden_on()
    local above = physics.raycast(self.entity.position + EYE_HEIGHT, EYE_HEIGHT, 0.7, { ignore = { self.entity } })
    return above ~= nil and above.entity:has_tag("player")
end

local BRAIN = hfsm.define("beetle", {
    initial = "calm",
    global = { { when = Beetle.is_trodden_on, to = "stunned" } },
    states = {
        calm = {
            initial = "resting",
            transitions = { { when = Beetle.sees_prey, to = "hunting" } },
            states = {
                resting = { transitions = { { after = 1.2, to = "wandering" } } },
                wandering = {
                    action = go_to,
                    arguments = function(self)
                        local direction = random.stream("beetles"):direction()
                        return { target = self.home + direction * 3, speed = self.speed / 3, patience = 5 }
                    end,
                    transitions = { { on = "success", to = "resting" }, { on = "failure", to = "resting" } },
                },
            },
        },
        hunting = {
            initial = "chasing",
            transitions = { { when = Beetle.has_lost_prey, to = "calm" } },
            states = {
                chasing = {
                    action = go_to,
                    arguments = function(self)
                        return { target = self.prey, speed = self.speed, within = 2.2, patience = 4 }
                    end,
                    transitions = { { on = "success", to = "attacking" }, { on = "failure", to = "calm" } },
                },
                attacking = {
                    action = attack,
                    arguments = function(self)
                        return { target = self.prey, reach = 1.1 }
                    end,
                    transitions = { { on = "success", to = "recovering" }, { on = "failure", to = "recovering" } },
                },
                recovering = { transitions = { { after = 0.9, to = "chasing" } } },
            },
        },
        stunned = {
            enter = shows("stun"),
            exit = shows("stand"),
            transitions = { { after = 3, to = "calm" } },
        },
    },
})

function Beetle:start()
    self.home = self.entity.position
    self.brain = hfsm.start(BRAIN, self)
end

---@param dt number
function Beetle:update(dt)
    self.brain:update(dt)
    if self.entity.position.y < self.home.y - 15 then
        self.entity:teleport(self.home)
    end
end

return Beetle
