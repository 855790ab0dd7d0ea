-- The gardener. Try changing `speed` or `jump_height` while you play.

local behaviour = require("engine.behaviour")
local camera = require("engine.camera")
local dash = require("game.actions.dash")
local hfsm = require("engine.hfsm")
local input = require("engine.input")
local shows = require("game.motor").shows
local sounds = require("game.sounds")
local world = require("engine.world")

---How long after walking off a ledge a jump still works.
local LEDGE_GRACE = 0.12
local FALL_LIMIT = -15
---How near a seed must be for the gardener to look at it.
local CURIOSITY = 4

---@class game.player: Behaviour
---@field speed number
---@field jump_height number
---@field motor game.motor
---@field home vector
---@field brain Machine
local Player = behaviour.define({
    bucket = "character",
    properties = { speed = 5, jump_height = 1.5 },
    events = { hit = "on_hit", found_seed = "cheer", contact_began = "on_contact" },
})

---Where the keys point, as the camera sees it. Its length is at most 1.
---@return vector
local function steering()
    local eye = camera.current()
    local right = eye and eye.right or vector.create(1, 0, 0)
    local wish = right * input.axis("right") + vector.create(right.z, 0, -right.x) * input.axis("forward")
    return wish / math.max(vector.magnitude(wish), 1)
end

---@return boolean
local function is_steering()
    return vector.magnitude(steering()) > 0
end

---@return boolean
function Player:has_landed()
    return self.motor:is_grounded()
end

---@return boolean
function Player:has_footing()
    return self.motor.seconds_airborne <= LEDGE_GRACE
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

local BRAIN = hfsm.define("player", {
    initial = "free",
    states = {
        free = {
            initial = "grounded",
            update = function(self)
                self.motor:walk(steering() * self.speed)
            end,
            transitions = {
                {
                    on = "hit",
                    to = "staggered",
                    run = function(self, _, direction)
                        sounds.play("knock", self.entity)
                        self.motor:walk(vector.zero)
                        self.motor:launch(direction * 9 + vector.create(0, 5, 0))
                    end,
                },
            },
            states = {
                grounded = {
                    initial = "idle",
                    enter = shows("stand"),
                    transitions = {
                        { on = "jump", when = Player.has_footing, to = "airborne", run = Player.leap },
                        { on = "dodge", when = Player.has_footing, to = "dodging" },
                        {
                            when = function(self)
                                return not self:has_footing()
                            end,
                            to = "airborne",
                        },
                    },
                    states = {
                        idle = { transitions = { { when = is_steering, to = "walking" } } },
                        walking = {
                            transitions = {
                                {
                                    when = function()
                                        return not is_steering()
                                    end,
                                    to = "idle",
                                },
                            },
                        },
                    },
                },
                -- After a jump the graph refuses "fall", and gets there by itself.
                airborne = {
                    enter = shows("fall"),
                    transitions = { { when = Player.has_landed, to = "grounded", run = Player.land } },
                },
            },
        },
        -- Outside `free`, so that nothing hits a dodging gardener.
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
                local direction = is_steering() and vector.normalize(steering()) or self.entity.forward
                return { direction = direction, speed = self.speed * 2.4, seconds = 0.2 }
            end,
            transitions = { { on = "success", to = "free" } },
        },
        staggered = { enter = shows("hit"), transitions = { { after = 0.4, when = Player.has_landed, to = "free" } } },
    },
})

function Player:start()
    self.motor, self.home = self.entity:get("game.motor"), self.entity.position
    self.brain = hfsm.start(BRAIN, self)
end

function Player:look_for_seeds()
    local animator, nearest = self.entity:get("Animator"), CURIOSITY
    for _, seed in ipairs(world.query("game.seed")) do
        local distance = vector.magnitude(seed.world_position - self.entity.position)
        if distance < nearest then
            nearest = distance
            animator:set("gaze", seed.world_position)
        end
    end
    animator:set("is_curious", nearest < CURIOSITY)
end

---@param dt number
function Player:update(dt)
    if input.was_pressed("jump") then
        self.brain:send("jump")
    elseif input.was_pressed("dodge") then
        self.brain:send("dodge")
    end
    self.brain:update(dt)
    self:look_for_seeds()
    if self.entity:get("Animator"):fired("step") and self.motor:is_grounded() then
        sounds.play("step", self.entity)
    end
    if self.entity.position.y < FALL_LIMIT then
        self.entity:teleport(self.home + vector.create(0, 2, 0))
        self.motor:launch(vector.zero)
    end
end

---@param direction vector
function Player:on_hit(direction)
    self.brain:send("hit", direction)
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
