-- Walking, falling and turning, for the gardener and the enemies alike. Their states say where they wish to go, give their
-- `NavAgent` a destination, or have them follow a clip.

local behaviour = require("engine.behaviour")
local quat = require("engine.quat")

---@class game.motor: Behaviour
---@field gravity number
---@field acceleration number
---@field turn_speed number
---@field velocity vector
---@field wish vector The velocity over the ground that it is speeding up towards.
---@field facing vector
---@field seconds_airborne number
---@field follows_clip boolean Whether root motion moves it.
---@field last_blow vector The direction of the latest that it has taken.
local Motor = behaviour.define({
    bucket = "character",
    properties = {
        gravity = { default = 24, min = 0, doc = "In m/s². More than the real thing makes jumps feel crisp." },
        acceleration = { default = 45, min = 0, doc = "In m/s². Half as much in the air." },
        turn_speed = { default = 14, min = 0, doc = "In rad/s." },
    },
    state = {
        velocity = vector.zero,
        wish = vector.zero,
        facing = vector.zero,
        seconds_airborne = 0,
        follows_clip = false,
        last_blow = vector.zero,
    },
})

---The part of a vector that lies along the ground.
---@param direction vector
---@return vector
function Motor.flatten(direction)
    return vector.create(direction.x, 0, direction.z)
end

---For a state to show itself with: a function that requests a transition of the character's graph.
---@param transition string
---@return fun(character: Behaviour)
function Motor.shows(transition)
    return function(character)
        character.entity:get("Animator"):request(transition)
    end
end

---The unit vector along the ground towards a point, and how far away that is.
---@param point vector
---@return vector direction
---@return number distance
function Motor:bearing(point)
    local offset = Motor.flatten(point - self.entity.position)
    local distance = vector.magnitude(offset)
    return distance > 0.001 and offset / distance or self.entity.forward, distance
end

---@param velocity vector
function Motor:walk(velocity)
    self.wish, self.facing = velocity, velocity
end

---Sets the velocity at once, as a jump or a blow does.
---@param velocity vector
function Motor:launch(velocity)
    self.velocity = velocity
    self.seconds_airborne = velocity.y > 0 and 1 or self.seconds_airborne
end

function Motor:halt()
    self:walk(vector.zero)
    self.velocity = vector.create(0, self.velocity.y, 0)
end

---@param direction vector Of a blow.
---@param speed number
---@param lift number
function Motor:recoil(direction, speed, lift)
    self.last_blow = direction
    self:walk(vector.zero)
    self:launch(direction * speed + vector.create(0, lift, 0))
end

---@return boolean
function Motor:is_grounded()
    return self.seconds_airborne == 0
end

---@param dt number
function Motor:before_pose(dt)
    local ragdoll = self.entity:get("Ragdoll")
    if ragdoll and ragdoll.profile == "limp" then
        return
    end
    local controller, over_ground = self.entity:get("CharacterController"), Motor.flatten(self.velocity)
    local agent, wish = self.entity:get("NavAgent"), self.wish
    if agent and agent.destination then
        wish, self.facing = agent.velocity, agent.velocity
    end
    local change, most = wish - over_ground, self.acceleration * dt * (self:is_grounded() and 1 or 0.5)
    over_ground = over_ground + change * math.min(1, most / math.max(vector.magnitude(change), 1e-6))
    local rising = self.velocity.y - self.gravity * dt

    local animator, step = self.entity:get("Animator"), vector.zero
    if self.follows_clip then
        local way, turn = animator:root_motion()
        step, self.entity.rotation = Motor.flatten(way), quat.from_euler(0, turn, 0) * self.entity.rotation
    end

    local moved = controller:move(step + (over_ground + vector.create(0, rising, 0)) * dt)
    local has_hit_ceiling = rising > 0 and moved.y < rising * dt * 0.5
    self.velocity = over_ground + vector.create(0, (controller.grounded or has_hit_ceiling) and 0 or rising, 0)
    self.seconds_airborne = controller.grounded and 0 or self.seconds_airborne + dt

    if vector.magnitude(self.facing) > 0.01 then
        self.entity.rotation = self.entity.rotation:rotate_towards(quat.look(self.facing), self.turn_speed * dt)
    end
    animator:set("speed", vector.magnitude(Motor.flatten(moved)) / dt / self.entity.scale.y)
    animator:set("rising", self.velocity.y)
end

return Motor
