-- A workspace's camera, which flies and orbits, and the way between its picture and the world.

local quat = require("engine.quat")
local stage = require("engine.stage")

local FIELD_OF_VIEW = math.rad(55)
local TURN_PER_POINT = 0.005
local FLYING_KEYS = {
    w = vector.create(0, 0, -1),
    s = vector.create(0, 0, 1),
    a = vector.create(-1, 0, 0),
    d = vector.create(1, 0, 0),
    q = vector.create(0, -1, 0),
    e = vector.create(0, 1, 0),
}

---@class EditorCamera
---@field entity Entity
---@field focus vector What it orbits.
---@field distance number
---@field yaw number
---@field pitch number
---@field speed number Of flying, in metres a second.

---A camera's picture in one frame.
---@class View
---@field position vector Of the camera.
---@field rotation Quat Of the camera.
---@field size vector Of the picture, in points.
---@field package inverse Quat
---@field package focal number
local View = {}
View.__index = View

local camera = {}

---Where a point of the world is in the picture, with its depth as z; nil behind the camera.
---@param point vector
---@return vector?
function View:project(point)
    local seen = self.inverse * (point - self.position)
    local scale = self.focal / -seen.z
    return seen.z < -0.01 and vector.create(self.size.x / 2 + seen.x * scale, self.size.y / 2 - seen.y * scale, -seen.z)
        or nil
end

---The unit direction from the camera through a point of the picture.
---@param point vector
---@return vector
function View:direction(point)
    return self.rotation
        * vector.normalize(vector.create(point.x - self.size.x / 2, self.size.y / 2 - point.y, -self.focal))
end

---How many metres a point of the picture stands for at some place.
---@param place vector
---@return number
function View:metres_per_point(place)
    return math.max(-(self.inverse * (place - self.position)).z, 0.01) / self.focal
end

---@param entity Entity
---@return EditorCamera
function camera.create(entity)
    entity:add("Camera", { field_of_view = FIELD_OF_VIEW, far = 5000, near = 0.05 })
    return { entity = entity, focus = vector.zero, distance = 12, yaw = 0.6, pitch = -0.45, speed = 8 }
end

---Puts its entity in its place.
---@param self EditorCamera
---@param size vector
---@return View
function camera.view(self, size)
    local rotation = quat.from_euler(self.pitch, self.yaw, 0)
    local position = self.focus + rotation * vector.create(0, 0, self.distance)
    self.entity.position, self.entity.rotation = position, rotation
    local focal = size.y / 2 / math.tan(FIELD_OF_VIEW / 2)
    return setmetatable(
        { position = position, rotation = rotation, inverse = rotation:inverse(), size = size, focal = focal },
        View
    )
end

---@param self EditorCamera
---@param low vector
---@param high vector
function camera.frame_box(self, low, high)
    self.focus = (low + high) / 2
    self.distance = math.clamp(vector.magnitude(high - low) / 2 / math.sin(FIELD_OF_VIEW / 2) * 1.05, 0.05, 3000)
end

---@param self EditorCamera
---@param entities Entity[]
function camera.frame(self, entities)
    stage.settle()
    local low, high = stage.bounds(entities)
    if low and high then
        camera.frame_box(self, low, high)
    elseif entities[1] then
        self.focus, self.distance = entities[1].world_position, 6
    end
end

---From before a character's face.
---@param self EditorCamera
---@param entity Entity?
---@param margin number
function camera.face(self, entity, margin)
    camera.frame(self, { entity })
    self.yaw, self.pitch, self.distance = math.pi + 0.6, -0.18, self.distance * margin
end

---@param self EditorCamera
---@param drag vector
local function turn(self, drag)
    self.yaw = self.yaw - drag.x * TURN_PER_POINT
    self.pitch = math.clamp(self.pitch - drag.y * TURN_PER_POINT, -math.pi / 2, math.pi / 2)
end

---Returns whether the mouse is steering it.
---@param self EditorCamera
---@param response WidgetResponse
---@param held HeldInput
---@param seconds number
---@return boolean
function camera.steer(self, response, held, seconds)
    local view, orbits = camera.view(self, response.size), held.middle or held.left and held.alt
    if response.held and held.right then
        turn(self, response.drag)
        local rotation, wish = quat.from_euler(self.pitch, self.yaw, 0), vector.zero
        for _, key in ipairs(held.keys) do
            wish = wish + (FLYING_KEYS[key] or vector.zero)
        end
        self.speed = math.clamp(self.speed * 1.003 ^ response.wheel.y, 0.2, 300)
        local way = (rotation * vector.create(wish.x, 0, wish.z) + vector.create(0, wish.y, 0))
            * (held.shift and 3 or 1)
        self.focus = view.position + way * self.speed * seconds - rotation * vector.create(0, 0, self.distance)
    elseif response.held and orbits and held.shift then
        local drag = vector.create(-response.drag.x, response.drag.y, 0)
        self.focus = self.focus + view.rotation * drag * view:metres_per_point(self.focus)
    elseif response.held and orbits then
        turn(self, response.drag)
    else
        self.distance = math.clamp(self.distance * 0.997 ^ response.wheel.y, 0.05, 3000)
        return false
    end
    return true
end

return camera
