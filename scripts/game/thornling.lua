-- Stands guard until it sees the gardener. Its blow is slow and cannot be broken off, and after a beating it hops back.

local Health = require("game.health")
local Motor = require("game.motor")
local actions = require("engine.actions")
local behaviour = require("engine.behaviour")
local dash = require("game.actions.dash")
local hfsm = require("engine.hfsm")
local senses = require("game.senses")
local strike = require("game.actions.strike")
local wounds = require("game.wounds")

local MASS = 30

---@class game.thornling: Hunter
---@field speed number
---@field brain Machine
local Thornling = behaviour.define({
    bucket = "character",
    properties = {
        speed = { default = 3.4, min = 0, unit = "m/s" },
        sight = { default = 9, min = 0, unit = "m" },
        territory = { default = 13, min = 0, unit = "m", doc = "How far from its post it gives chase." },
    },
    events = { hit = "on_hit" },
})

local BRAIN = hfsm.define("thornling", {
    initial = "calm",
    global = { { when = Health.is_spent, to = "dead" } },
    states = {
        calm = {
            initial = "guarding",
            transitions = {
                { when = senses.sees_prey, run = senses.raise_alarm, to = "hunting" },
                { on = "hit", to = "reeling" },
            },
            states = {
                guarding = {},
                returning = {
                    action = actions.go_to,
                    arguments = function(self)
                        return { target = self.home, speed = self.speed / 2, patience = 10 }
                    end,
                    transitions = { { on = "success", to = "guarding" }, { on = "failure", to = "guarding" } },
                },
            },
        },
        hunting = {
            initial = "chasing",
            transitions = { { when = senses.has_lost_prey, to = "calm.returning" } },
            states = {
                chasing = {
                    action = actions.go_to,
                    arguments = function(self)
                        return { target = self.prey, speed = self.speed, within = 2.4, patience = 6 }
                    end,
                    transitions = {
                        { on = "success", to = "striking" },
                        { on = "failure", to = "recovering" },
                        { on = "hit", to = "reeling" },
                    },
                },
                striking = {
                    action = strike,
                    arguments = function(self)
                        return { move = "heavy", seconds = 1.1, target = self.prey, victims = "player", reach = 1.3 }
                    end,
                    transitions = { { on = "success", to = "recovering" } },
                },
                recovering = { transitions = { { after = 0.8, to = "chasing" }, { on = "hit", to = "reeling" } } },
            },
        },
        reeling = {
            enter = function(self)
                local motor = self.entity:get("game.motor")
                motor:recoil(motor.last_blow, 4, 0)
                self.entity:get("Animator"):request("hit")
            end,
            exit = Motor.shows("stand"),
            transitions = { { after = 0.5, to = "hunting" }, { on = "hit", to = "escaping" } },
        },
        escaping = {
            action = dash,
            arguments = function(self)
                return { direction = self.entity:get("game.motor").last_blow, speed = 10, seconds = 0.35 }
            end,
            transitions = { { on = "success", to = "hunting" } },
        },
        dead = {
            enter = function(self)
                wounds.perish(self.entity, "head", MASS)
            end,
        },
    },
})

function Thornling:start()
    self.home = self.entity.position
    self.brain = hfsm.start(BRAIN, self)
end

---@param dt number
function Thornling:update(dt)
    if self.entity.position.y < self.home.y - 8 then
        self.entity:get("game.health"):lose(math.huge)
    end
    self.brain:update(dt)
end

---@param direction vector
---@param damage? integer
function Thornling:on_hit(direction, damage)
    local health = self.entity:get("game.health")
    self.entity:get("game.motor").last_blow = direction
    wounds.inflict(self.entity, damage)
    if health:left() <= health.most / 2 then
        wounds.sever(self.entity, "left_arm", direction)
    end
    self.brain:send("hit")
end

return Thornling
