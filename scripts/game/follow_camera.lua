-- Orbits its target, and comes closer when a wall is in the way.

local behaviour = require("engine.behaviour")
local input = require("engine.input")
local physics = require("engine.physics")
local quat = require("engine.quat")

local WALL_MARGIN = 0.3

---@class game.follow_camera: Behaviour
---@field target? Entity
---@field distance number
---@field height number
---@field stiffness number
---@field yaw number
---@field pitch number
---@field zoom number
---@field focus? vector
local FollowCamera = behaviour.define({
    bucket = "attachment",
    properties = {
        target = { type = "Entity", doc = "What it follows." },
        distance = { default = 7.5, min = 1 },
        height = { default = 1.5, doc = "How far above the target's feet it looks, in metres." },
        stiffness = { default = 9, min = 0, doc = "How quickly it catches up, in 1/s." },
    },
    state = { yaw = 0, pitch = -0.3, zoom = 1 },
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

---@param dt number
function FollowCamera:late_update(dt)
    if not (self.target and self.target:is_alive()) then
        return
    end
    self:turn(dt)
    local goal = self.target.position + vector.create(0, self.height, 0)
    self.focus = vector.lerp(self.focus or goal, goal, math.min(self.stiffness * dt, 1))
    self.entity.rotation = quat.from_euler(self.pitch, self.yaw, 0)

    local back, distance = -self.entity.forward, self.distance * self.zoom
    local wall = physics.raycast(self.focus, back, distance, { ignore = { self.target }, layers = { "default" } })
    self.entity.position = self.focus + back * (wall and math.max(wall.distance - WALL_MARGIN, 0.5) or distance)
end

return FollowCamera
