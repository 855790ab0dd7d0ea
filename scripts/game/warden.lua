-- The boss. No blow gets through its armour until it has charged into a moonbloom, and hangs in the stalk. Each third of
-- its health costs it an arm, and the bed.

local Health = require("game.health")
local Motor = require("game.motor")
local actions = require("engine.actions")
local behaviour = require("engine.behaviour")
local dash = require("game.actions.dash")
local effects = require("game.effects")
local events = require("engine.events")
local hfsm = require("engine.hfsm")
local senses = require("game.senses")
local sounds = require("game.sounds")
local strike = require("game.actions.strike")
local world = require("engine.world")
local wounds = require("game.wounds")

local ARMS = { "left_arm", "right_arm" }
local PHASES = #ARMS + 1
local MASS = 500
---How near its charge must pass to the gardener, and to the middle of a bloom.
local GIRTH, SNARE_REACH = 2, 2.9

---@class game.warden: Hunter
---@field speed number
---@field charge_speed number
---@field phase integer
---@field snare? Entity The bed that it hangs in.
---@field brain Machine
local Warden = behaviour.define({
    bucket = "character",
    properties = {
        speed = { default = 2.6, min = 0, unit = "m/s" },
        charge_speed = { default = 11, min = 0, unit = "m/s" },
        sight = { default = 15, min = 0, unit = "m" },
        territory = { default = 40, min = 0, unit = "m" },
    },
    state = { phase = 1 },
    events = { hit = "on_hit" },
})

---@param point vector
---@return number
function Warden:distance_to(point)
    return (select(2, self.entity:get("game.motor"):bearing(point)))
end

---@return boolean
function Warden:is_snared()
    self.snare = nil
    for _, bed in ipairs(world.query("game.puzzles.bed")) do
        local is_in_the_way = bed:get("game.puzzles.bed"):is_grown() and self:distance_to(bed.position) < SNARE_REACH
        self.snare = is_in_the_way and bed or self.snare
    end
    return self.snare ~= nil
end

---The health that it has left once this phase is over.
---@return integer
function Warden:floor_of_phase()
    return math.ceil(self.entity:get("game.health").most * (1 - self.phase / PHASES) - 1e-6)
end

function Warden:face_prey()
    local motor = self.entity:get("game.motor")
    motor.facing = motor:bearing(self.prey.position)
end

function Warden:trample()
    local direction, distance = self.entity:get("game.motor"):bearing(self.prey.position)
    if distance < GIRTH and self.prey.position.y < self.entity.position.y + GIRTH then
        self.prey:emit("hit", direction)
    end
end

function Warden:wake()
    self.entity:emit("woke")
end

function Warden:roar()
    self.entity:get("Animator"):request("roar")
    sounds.play("roar")
    events.emit("ground_shook", 0.8)
end

---It sends itself "lost_left_arm" or "lost_right_arm", for a level to wire.
function Warden:tear_free()
    wounds.sever(self.entity, ARMS[self.phase], self.entity:get("game.motor").last_blow * 20)
    self.snare:get("game.puzzles.bed"):ruin()
    self.entity:emit("lost_" .. ARMS[self.phase])
    self.phase = self.phase + 1
end

---@type StateOptions
local FIGHTING = {
    initial = "stalking",
    transitions = { { when = senses.has_lost_prey, to = "asleep" } },
    states = {
        stalking = {
            action = actions.go_to,
            arguments = function(self)
                return { target = self.prey, speed = self.speed, within = 4.5, patience = 3 }
            end,
            transitions = {
                {
                    on = "success",
                    when = function(self)
                        return self.phase < PHASES and self.prey.position.y < self.entity.position.y + 1
                    end,
                    to = "striking",
                },
                { on = "success", to = "slamming" },
                { on = "failure", to = "slamming" },
            },
        },
        striking = {
            action = strike,
            arguments = function(self)
                return { move = "heavy", seconds = 1.7, target = self.prey, victims = "player", reach = 3.6, crater = 3 }
            end,
            transitions = { { on = "success", to = "slamming" } },
        },
        slamming = {
            enter = Motor.shows("slam"),
            update = function(self)
                if self.entity:get("Animator"):fired("blow") then
                    local centre = self.entity.position + self.entity.forward * 1.5
                    world.instantiate("prefabs/shockwave.prefab", { position = centre })
                    effects.crater(centre, 5)
                    sounds.play("slam", self.entity)
                end
            end,
            transitions = { { after = 2.1, to = "pawing" } },
        },
        pawing = {
            enter = Motor.shows("charge"),
            update = Warden.face_prey,
            transitions = { { after = 1.1, to = "charging" } },
        },
        charging = {
            action = dash,
            arguments = function(self)
                local direction, distance = self.entity:get("game.motor"):bearing(self.prey.position)
                return { direction = direction, speed = self.charge_speed, seconds = (distance + 5) / self.charge_speed }
            end,
            update = Warden.trample,
            exit = Motor.shows("stand"),
            transitions = { { when = Warden.is_snared, to = "snared" }, { on = "success", to = "panting" } },
        },
        panting = { transitions = { { after = 1.2, to = "stalking" } } },
    },
}

local BRAIN = hfsm.define("warden", {
    initial = "asleep",
    global = { { when = Health.is_spent, to = "dead" } },
    states = {
        asleep = {
            enter = Motor.shows("dazed"),
            transitions = { { when = senses.sees_prey, run = Warden.wake, to = "roaring" } },
        },
        roaring = {
            enter = Warden.roar,
            exit = Motor.shows("stand"),
            transitions = { { after = 2.2, to = "fighting" } },
        },
        fighting = FIGHTING,
        snared = {
            enter = function(self)
                self.entity:get("game.motor"):halt()
                self.entity:get("Animator"):request("dazed")
                self.snare:get("game.puzzles.bed"):wilt()
                effects.crater(self.entity.position, 4)
                sounds.play("slam", self.entity)
            end,
            transitions = {
                {
                    when = function(self)
                        return self.entity:get("game.health"):left() <= self:floor_of_phase()
                    end,
                    run = Warden.tear_free,
                    to = "roaring",
                },
                { after = 3, to = "roaring" },
            },
        },
        dead = {
            enter = function(self)
                wounds.perish(self.entity, "head", MASS)
            end,
        },
    },
})

function Warden:start()
    self.home = self.entity.position
    self.brain = hfsm.start(BRAIN, self)
end

---@param dt number
function Warden:update(dt)
    self.brain:update(dt)
end

---@param direction vector
---@param damage? integer
function Warden:on_hit(direction, damage)
    if self.brain:is_in("snared") then
        self.entity:get("game.motor").last_blow = direction
        wounds.inflict(
            self.entity,
            math.min(damage or 1, self.entity:get("game.health"):left() - self:floor_of_phase())
        )
    else
        sounds.play("clang", self.entity)
        effects.burst("sparks", self.entity.position - direction * 1.2 + vector.create(0, 1, 0))
    end
end

return Warden
