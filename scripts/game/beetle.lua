-- Potters about its home until it sees the gardener. Landing on its back stuns it, and dodging into it
-- bowls it over and costs it a leg.

local Motor = require("game.motor")
local actions = require("engine.actions")
local attack = require("game.actions.attack")
local behaviour = require("engine.behaviour")
local hfsm = require("engine.hfsm")
local physics = require("engine.physics")
local random = require("engine.random")
local sounds = require("game.sounds")
local task = require("engine.task")
local world = require("engine.world")

local EYE_HEIGHT = vector.create(0, 0.6, 0)
local LEGS = { "hip_1.l", "hip_2.l", "hip_3.l", "hip_1.r", "hip_2.r", "hip_3.r" }
local SECONDS_TO_REGROW = 12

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
    events = { bowled = "on_bowled" },
})

---@return boolean
function Beetle:sees_prey()
    self.prey = world.tagged("player")[1]
    if not self.prey or vector.magnitude(self.prey.position - self.home) > self.territory then
        return false
    end
    local eye, filter =
        self.entity.position + EYE_HEIGHT, { ignore = { self.entity }, layers = { "default", "characters" } }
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
    if self.brain:is_in("tumbling") then
        return false
    end
    local above = physics.raycast(self.entity.position + EYE_HEIGHT, EYE_HEIGHT, 0.7, { ignore = { self.entity } })
    return above ~= nil and above.entity:has_tag("player")
end

---@param _ Machine
---@param velocity vector Of what has hit it.
function Beetle:tumble(_, velocity)
    local ragdoll, dice = self.entity:get("Ragdoll"), random.stream("beetles")
    local blow = Motor.flatten(velocity) * 0.25 + vector.create(0, 3, 0)
    self.entity:get("game.motor"):launch(vector.zero)
    sounds.play("knock", self.entity)
    ragdoll.profile = "limp"
    ragdoll:apply_impulse(blow * 5)
    -- Under its near side, so that it flips.
    ragdoll:apply_impulse(vector.create(0, 5, 0), self.entity.position - Motor.flatten(blow) * 0.2, "body")
    local name = dice:pick(LEGS)
    local leg = ragdoll:dismember(name)
    if leg then
        leg:get("Ragdoll"):apply_impulse(dice:direction() * 0.3)
        task.after(self, SECONDS_TO_REGROW, "regrow", name, leg)
    end
end

---@param name string
---@param leg Entity
function Beetle:regrow(name, leg)
    local ragdoll = self.entity:get("Ragdoll")
    local lost = ragdoll.lost
    table.remove(lost, table.find(lost, name))
    ragdoll.lost = lost
    leg:destroy()
end

local BRAIN = hfsm.define("beetle", {
    initial = "calm",
    global = {
        { on = "bowled", to = "tumbling", run = Beetle.tumble },
        { when = Beetle.is_trodden_on, to = "stunned" },
    },
    states = {
        calm = {
            initial = "resting",
            transitions = { { when = Beetle.sees_prey, to = "hunting" } },
            states = {
                resting = { transitions = { { after = 1.2, to = "wandering" } } },
                wandering = {
                    action = actions.go_to,
                    arguments = function(self)
                        local direction = random.stream("beetles"):direction()
                        local target = self.home + Motor.flatten(direction) * 3
                        return { target = target, speed = self.speed / 3, patience = 5 }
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
                    action = actions.go_to,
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
        tumbling = {
            exit = function(self)
                self.entity:get("Ragdoll").profile = "kinematic"
            end,
            transitions = { { after = 3, to = "calm" } },
        },
        stunned = {
            enter = Motor.shows("stun"),
            exit = Motor.shows("stand"),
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

---@param velocity vector
function Beetle:on_bowled(velocity)
    self.brain:send("bowled", velocity)
end

return Beetle
