-- Orbits its target, keeps the enemy that is locked on to in view, and comes closer when a wall is in the way.

local behaviour = require("engine.behaviour")
local input = require("engine.input")
local physics = require("engine.physics")
local quat = require("engine.quat")
local time = require("engine.time")

local PROBE = { radius = 0.3 }
local OBSTACLES = { "default", "crowns" }
---How quickly it backs away again once it can, turns to a lock, and comes to rest after a jolt, in 1/s.
local RECOVERY, LOCK_STIFFNESS, DAMPING = 3, 4, 6

---@class game.follow_camera: Behaviour
---@field target? Entity
---@field distance number
---@field height number
---@field stiffness number
---@field yaw number
---@field pitch number
---@field zoom number
---@field focus? vector
---@field reach number How much of its distance the walls leave it.
---@field jolt number
local FollowCamera = behaviour.define({
    bucket = "attachment",
    properties = {
        target = { type = "Entity", doc = "What it follows." },
        distance = { default = 7.5, min = 1 },
        height = { default = 1.5, doc = "How far above the target's feet it looks, in metres." },
        stiffness = { default = 9, min = 0, doc = "How quickly it catches up, in 1/s." },
    },
    state = { yaw = 0, pitch = -0.3, zoom = 1, reach = 1, jolt = 0 },
    events = { ground_shook = "shake" },
})

---@param dt number
function FollowCamera:turn(dt)
    self.yaw = self.yaw - input.axis("orbit") * 2.2 * dt
    local tilt = input.axis("tilt") * 1.4 * dt
    if input.is_down("drag_camera") then
        self.yaw = self.yaw - input.axis("drag_x")
        tilt = tilt - input.axis("drag_y")
    end
    self.pitch = math.clamp(self.pitch + tilt, -1.3, 0.2)
    self.zoom = math.clamp(self.zoom * (1 - 0.1 * input.axis("zoom")), 0.4, 2.5)
end

---@param strength number
function FollowCamera:shake(strength)
    self.jolt = math.max(self.jolt, strength)
end

---Turns towards the enemy that the target has locked on to. Returns how far to look aside for that.
---@param dt number
---@return vector
function FollowCamera:face_lock(dt)
    local targeting = self.target:get("game.targeting")
    local locked = targeting and targeting.locked
    if not (locked and locked:is_alive()) then
        return vector.zero
    end
    local offset = locked.position - self.target.position
    -- A little to one side, so that the gardener does not hide the enemy.
    local wanted = math.atan2(-offset.x, -offset.z) + 0.3
    local turn = (wanted - self.yaw + math.pi) % (2 * math.pi) - math.pi
    self.yaw = self.yaw + turn * LOCK_STIFFNESS * dt * math.min(vector.magnitude(offset) / 4, 1)
    return vector.create(0, (locked.scale.y - 1) / 2, 0)
end

---@param dt number
function FollowCamera:late_update(dt)
    if not (self.target and self.target:is_alive()) then
        return
    end
    self:turn(dt)
    local goal = self.target.position + vector.create(0, self.height, 0) + self:face_lock(dt)
    self.focus = vector.lerp(self.focus or goal, goal, math.min(self.stiffness * dt, 1))
    self.entity.rotation = quat.from_euler(self.pitch, self.yaw, 0)

    local back, distance = -self.entity.forward, self.distance * self.zoom
    local wall = physics.sweep(PROBE, self.focus, back, distance, { ignore = { self.target }, layers = OBSTACLES })
    self.reach = math.min(wall and wall.distance / distance or 1, self.reach + (1.01 - self.reach) * RECOVERY * dt)
    self.jolt = self.jolt * (1 - DAMPING * dt)
    local tremor = self.entity.up * math.sin(time.now() * 45) * self.jolt * 0.2
    self.entity.position = self.focus + back * math.max(distance * self.reach, 0.4) + tremor
end

return FollowCamera
