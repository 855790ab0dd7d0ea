-- Potters about its home until it sees the gardener. Landing on its back stuns it, and dodging into it
-- bowls it over and costs it a leg.

local Health = require("game.health")
local Motor = require("game.motor")
local actions = require("engine.actions")
local attack = require("game.actions.attack")
local behaviour = require("engine.behaviour")
local hfsm = require("engine.hfsm")
local physics = require("engine.physics")
local random = require("engine.random")
local senses = require("game.senses")
local sounds = require("game.sounds")
local task = require("engine.task")
local wounds = require("game.wounds")

local EYE_HEIGHT = vector.create(0, 0.6, 0)
local LEGS = { "hip_1.l", "hip_2.l", "hip_3.l", "hip_1.r", "hip_2.r", "hip_3.r" }
local MASS = 5
local SECONDS_TO_REGROW = 12

---@class game.beetle: Hunter
---@field speed number
---@field brain Machine
local Beetle = behaviour.define({
    bucket = "character",
    properties = {
        speed = 3.2,
        sight = { default = 5.5, min = 0, doc = "How far it sees, in metres." },
        territory = { default = 7, min = 0, doc = "How far from home it gives chase, in metres." },
    },
    events = { bowled = "on_bowled", hit = "on_hit" },
})

---@return boolean
function Beetle:is_trodden_on()
    if self.brain:is_in("tumbling") or self.brain:is_in("dead") then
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
        leg:add("game.passing", { seconds = SECONDS_TO_REGROW })
        task.after(self, SECONDS_TO_REGROW, "regrow", name)
    end
end

---@param name string
function Beetle:regrow(name)
    local ragdoll = self.entity:get("Ragdoll")
    local lost = ragdoll.lost
    table.remove(lost, table.find(lost, name))
    ragdoll.lost = lost
end

local BRAIN = hfsm.define("beetle", {
    initial = "calm",
    global = {
        { when = Health.is_spent, to = "dead" },
        { on = "hit", to = "reeling" },
        { on = "bowled", to = "tumbling", run = Beetle.tumble },
        { when = Beetle.is_trodden_on, to = "stunned" },
    },
    states = {
        calm = {
            initial = "resting",
            transitions = { { when = senses.sees_prey, run = senses.raise_alarm, to = "hunting" } },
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
            transitions = { { when = senses.has_lost_prey, to = "calm" } },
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
        reeling = {
            enter = function(self)
                local motor = self.entity:get("game.motor")
                motor:recoil(motor.last_blow, 5, 3)
            end,
            transitions = { { after = 0.5, to = "calm" } },
        },
        dead = {
            enter = function(self)
                wounds.perish(self.entity, random.stream("beetles"):pick({ "shell.l", "shell.r", "head" }), MASS)
            end,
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
    if not Health.is_spent(self) then
        self.brain:send("bowled", velocity)
    end
end

---@param direction vector
---@param damage? integer
function Beetle:on_hit(direction, damage)
    self.entity:get("game.motor").last_blow = direction
    wounds.inflict(self.entity, damage)
    self.brain:send("hit")
end

return Beetle
