-- The gardener. Try changing `speed` or `jump_height` while you play.

local Health = require("game.health")
local behaviour = require("engine.behaviour")
local dash = require("game.actions.dash")
local effects = require("game.effects")
local events = require("engine.events")
local hands = require("game.hands")
local hfsm = require("engine.hfsm")
local shows = require("game.motor").shows
local sounds = require("game.sounds")
local strike = require("game.actions.strike")
local time = require("engine.time")
local world = require("engine.world")
local wounds = require("game.wounds")

---How long after walking off a ledge a jump still works.
local LEDGE_GRACE = 0.12
---How long after one blow no other lands.
local MERCY = 1.2
local FALL_LIMIT = -15
---How near a seed must be for the gardener to look at it.
local CURIOSITY = 4
local COMBO = {
    { move = "strike_1", seconds = 0.4, damage = 1 },
    { move = "strike_2", seconds = 0.4, damage = 1 },
    { move = "strike_3", seconds = 0.62, damage = 2, crater = 1.6 },
}

---@class game.player: Behaviour
---@field speed number
---@field jump_height number
---@field motor game.motor
---@field home vector Where a fall brings it back to.
---@field brain Machine
---@field wish? Wish
---@field blows integer How far the combo has come.
---@field safe_until number
---@field pushes_until number
local Player = behaviour.define({
    bucket = "character",
    properties = { speed = 5, jump_height = 1.5 },
    state = { blows = 0, safe_until = 0, pushes_until = 0 },
    events = { hit = "on_hit", found_seed = "cheer", contact_began = "on_contact", pushing = "on_pushing" },
})

---@return boolean
function Player:has_landed()
    return self.motor:is_grounded()
end

---@return boolean
function Player:has_footing()
    return self.motor.seconds_airborne <= LEDGE_GRACE
end

---@return boolean
function Player:is_pushing()
    return time.now() < self.pushes_until
end

---@return boolean
function Player:has_struck()
    local action = self.brain:current_action()
    return action ~= nil and action:is_in("following_through")
end

---Where the keys point, or else straight ahead.
---@return vector
function Player:heading()
    return hands.is_steering() and vector.normalize(hands.steering()) or self.entity.forward
end

function Player:leap()
    local velocity = self.motor.velocity
    self.motor:launch(vector.create(velocity.x, math.sqrt(2 * self.motor.gravity * self.jump_height), velocity.z))
    self.entity:get("Animator"):request("jump")
    sounds.play("jump", self.entity)
end

function Player:land()
    self.entity:get("Animator"):request("land")
    sounds.play("land", self.entity)
end

---@param _ Machine
---@param direction vector
---@param damage? integer
function Player:reel(_, direction, damage)
    self.entity:get("game.health"):lose(damage)
    self.safe_until = time.now() + MERCY
    sounds.play("hurt", self.entity)
    effects.burst("sparks", self.entity.position + vector.create(0, 0.8, 0))
    events.emit("ground_shook", 0.4)
    self.motor:recoil(direction, 9, 5)
end

---@return table
function Player:next_blow()
    local blow, heading = table.clone(COMBO[self.blows]), self:heading()
    blow.target, blow.heading = self.entity:get("game.targeting"):victim(heading), heading
    blow.victims, blow.reach, blow.follows = "enemy", 1.6, true
    return blow
end

---@param guard fun(self: game.player): boolean
---@return fun(self: game.player): boolean
local function unless(guard)
    return function(self)
        return not guard(self)
    end
end

---@type StateOptions
local ON_FOOT = {
    initial = "idle",
    enter = shows("stand"),
    transitions = {
        { on = "jump", when = Player.has_footing, to = "airborne", run = Player.leap },
        { on = "dodge", when = Player.has_footing, to = "dodging" },
        { on = "strike", when = Player.has_footing, to = "striking" },
        { on = "use", when = hands.find_usable, to = "using" },
        { when = unless(Player.has_footing), to = "airborne" },
    },
    states = {
        idle = { transitions = { { when = hands.is_steering, to = "walking" } } },
        walking = {
            transitions = {
                { when = unless(hands.is_steering), to = "idle" },
                { when = Player.is_pushing, to = "pushing" },
            },
        },
        pushing = {
            enter = shows("push"),
            exit = shows("stand"),
            transitions = { { when = unless(Player.is_pushing), to = "idle" } },
        },
    },
}

local BRAIN = hfsm.define("player", {
    initial = "free",
    global = {
        {
            on = "hit",
            when = function(self, machine)
                return time.now() >= self.safe_until and not (machine:is_in("dodging") or machine:is_in("fallen"))
            end,
            run = Player.reel,
            to = "staggered",
        },
        { when = Health.is_spent, to = "fallen" },
    },
    states = {
        free = {
            initial = "grounded",
            enter = function(self)
                self.blows = 0
            end,
            update = function(self)
                self.motor:walk(hands.steering() * self.speed)
            end,
            states = {
                grounded = ON_FOOT,
                -- After a jump the graph refuses "fall", and gets there by itself.
                airborne = {
                    enter = shows("fall"),
                    transitions = { { when = Player.has_landed, to = "grounded", run = Player.land } },
                },
            },
        },
        striking = {
            enter = function(self)
                self.blows = self.blows % #COMBO + 1
            end,
            action = strike,
            arguments = Player.next_blow,
            transitions = {
                { on = "success", to = "free" },
                { on = "dodge", to = "dodging" },
                {
                    on = "strike",
                    when = function(self, machine)
                        return self.blows < #COMBO and self:has_struck() and machine:time_in_state() > 0.25
                    end,
                    to = "striking",
                },
            },
        },
        using = {
            enter = function(self)
                self.motor:halt()
                self.entity:get("Animator"):request("plant")
            end,
            update = function(self)
                local usable = self.entity:get("Animator"):fired("blow") and hands.find_usable(self)
                if usable then
                    usable:emit("used", self.entity)
                end
            end,
            transitions = { { after = 0.5, to = "free" } },
        },
        dodging = {
            action = dash,
            enter = function(self)
                self.entity:get("Trail").emitting = true
                self.entity:get("Animator"):request("dodge")
                sounds.play("dodge", self.entity)
            end,
            exit = function(self)
                self.entity:get("Trail").emitting = false
            end,
            arguments = function(self)
                return { direction = self:heading(), speed = self.speed * 2.4, seconds = 0.2 }
            end,
            transitions = { { on = "success", to = "free" } },
        },
        staggered = { enter = shows("hit"), transitions = { { after = 0.4, when = Player.has_landed, to = "free" } } },
        fallen = {
            enter = function(self)
                self.entity:remove_tag("player")
                wounds.collapse(self.entity, self.motor.last_blow * 120 + vector.create(0, 90, 0))
                sounds.play("fall")
                events.emit("gardener_fell")
            end,
        },
    },
})

function Player:start()
    self.motor, self.home = self.entity:get("game.motor"), self.entity.position
    self.brain = hfsm.start(BRAIN, self)
end

function Player:look_about()
    local animator, locked, nearest = self.entity:get("Animator"), self.entity:get("game.targeting").locked, CURIOSITY
    for _, seed in ipairs(world.query("game.seed")) do
        local distance = vector.magnitude(seed.world_position - self.entity.position)
        if distance < nearest then
            nearest = distance
            animator:set("gaze", seed.world_position)
        end
    end
    if locked then
        animator:set("gaze", locked.position + vector.create(0, locked.scale.y, 0))
    end
    animator:set("is_curious", locked ~= nil or nearest < CURIOSITY)
end

---@param dt number
function Player:update(dt)
    local animator = self.entity:get("Animator")
    self.brain:update(dt)
    self.wish = hands.pass_on(self.wish, self.brain)
    self:look_about()
    self.entity:find("Blade"):get("Trail").emitting = animator:during("swing") ~= nil
    if animator:fired("step") and self.motor:is_grounded() then
        sounds.play("step", self.entity)
    end
    if self.entity.position.y < FALL_LIMIT and not self.brain:is_in("fallen") then
        self.entity:teleport(self.home + vector.create(0, 2, 0))
        self.motor:launch(vector.zero)
        self.entity:get("game.health"):lose()
    end
end

---@param direction vector
---@param damage? integer
function Player:on_hit(direction, damage)
    self.brain:send("hit", direction, damage)
end

function Player:on_pushing()
    self.pushes_until = time.now() + 0.1
end

---@param other Entity
function Player:on_contact(other)
    if self.brain:is_in("dodging") then
        other:emit("bowled", self.motor.velocity)
    end
end

function Player:cheer()
    self.entity:get("Animator"):request("cheer")
end

return Player
