-- What `moonseed view` plays: one thing, framed and lit, with a camera that the mouse turns, pans and zooms.

local app = require("engine.app")
local assets = require("engine.assets")
local behaviour = require("engine.behaviour")
local camera = require("engine.camera")
local events = require("engine.events")
local input = require("engine.input")
local quat = require("engine.quat")
local subject = require("editor.viewer.subject")
local world = require("engine.world")

local FIELD_OF_VIEW = math.rad(35)
local MARGIN = 1.12
---What is smaller or larger is scaled to fit, as cameras and shadows have limits.
local LEAST_RADIUS, GREATEST_RADIUS = 0.25, 500
local STUDIO =
    { zenith = { 0.62, 0.65, 0.72 }, horizon = { 0.46, 0.48, 0.53 }, ground = { 0.34, 0.34, 0.37 }, ambient = 1.7 }

---@class editor.viewer: Behaviour
---@field path string
---@field clip string
---@field yaw? number
---@field pitch? number
---@field shown Entity
---@field eye Entity
---@field sun Entity
---@field focus vector
---@field radius number
---@field distance number
---@field is_framed boolean
local Viewer = behaviour.define({
    properties = {
        path = "",
        clip = "",
        yaw = { type = "number", doc = "Round to the right from the front." },
        pitch = { type = "number", doc = "Up from level." },
    },
})

function Viewer:start()
    local is_flat = assets.kind_of(self.path) == "texture"
    self.yaw, self.pitch = self.yaw or is_flat and 0 or 0.5, self.pitch or is_flat and 0 or 0.35
    -- These come first, so that a prefab's own sun and sky count instead.
    world.spawn({ components = { Sky = STUDIO } })
    self.sun = world.spawn({ components = { Sun = {} } })
    self.eye = world.spawn({ components = { Camera = { field_of_view = FIELD_OF_VIEW, priority = 1e9 } } })
    self.shown = subject.spawn(self.path)
    if self.clip ~= "" then
        self.shown:add("Animator", { clip = self.clip, applies_root_motion = false })
    end
end

---Plays a model's next clip, or the one before. Between the last and the first it rests.
---@param step integer
function Viewer:change_clip(step)
    local animator = self.shown:get("Animator") or self.shown:add("Animator", { applies_root_motion = false })
    local clips = animator:clips()
    self.clip = clips[((table.find(clips, self.clip) or 0) + step) % (#clips + 1)] or ""
    animator.clip = self.clip
    print(self.clip ~= "" and self.clip or "at rest")
end

function Viewer:attach()
    events.on(self, "asset_changed", "show_again")
end

---The camera stays, so that two versions can be compared.
---@param path string
function Viewer:show_again(path)
    if path == self.path then
        local scale = self.shown.scale
        self.shown:destroy()
        self.shown = subject.spawn(self.path)
        self.shown.scale = scale
        if self.clip ~= "" then
            self:change_clip(0)
        end
    end
end

---@return vector[] corners
function Viewer:measure()
    local corners = subject.corners()
    local low, high = corners[1] or -vector.one, corners[1] or vector.one
    for _, corner in ipairs(corners) do
        low, high = vector.min(low, corner), vector.max(high, corner)
    end
    self.focus, self.radius = (low + high) / 2, math.max(vector.magnitude(high - low) / 2, 1e-6)
    return corners
end

---Backs away until all of it is in the picture.
function Viewer:fit()
    self:measure()
    self.shown.scale = self.shown.scale * math.clamp(self.radius, LEAST_RADIUS, GREATEST_RADIUS) / self.radius
    local corners, to_view = self:measure(), quat.from_euler(-self.pitch, self.yaw, 0):inverse()
    local width, height = camera.screen_size()
    local slope = math.tan(FIELD_OF_VIEW / 2) / MARGIN
    self.distance = self.radius
    for _, corner in ipairs(corners) do
        local seen = to_view * (corner - self.focus)
        local reach = math.max(math.abs(seen.y), math.abs(seen.x) * height / math.max(width, 1))
        self.distance = math.max(self.distance, seen.z + reach / slope)
    end
    self.is_framed = true
end

function Viewer:steer()
    local across, down = input.axis("drag_x"), input.axis("drag_y")
    if input.is_down("orbit") then
        self.yaw, self.pitch = self.yaw - across, math.clamp(self.pitch + down, -math.pi / 2, math.pi / 2)
    elseif input.is_down("pan") then
        self.focus = self.focus + (self.eye.up * down - self.eye.right * across) * self.distance * 0.15
    end
    self.distance = math.clamp(self.distance * 0.9 ^ input.axis("zoom"), self.radius / 50, self.radius * 50)
end

function Viewer:update()
    if input.was_pressed("quit") then
        app.quit()
    elseif input.was_pressed("frame") or not self.is_framed then
        -- The picture's shape is known from the first tick on.
        self:fit()
    end
    if
        (input.was_pressed("next_clip") or input.was_pressed("previous_clip"))
        and assets.kind_of(self.path) == "model"
    then
        self:change_clip(input.was_pressed("next_clip") and 1 or -1)
    end
    self:steer()
    self.eye.rotation = quat.from_euler(-self.pitch, self.yaw, 0)
    self.eye.position = self.focus - self.eye.forward * self.distance
    local lens, reach = assert(self.eye:get("Camera")), self.distance + 2 * self.radius
    lens.near, lens.far = math.max(self.distance / 100, 0.001), math.max(reach * 2, 1)
    -- From over the camera's left shoulder.
    self.sun.rotation = quat.from_euler(-math.clamp(self.pitch + 0.5, -1.2, 1.2), self.yaw - 0.6, 0)
    self.sun:get("Sun").shadow_distance = math.clamp(reach, 1, 100000)
end

return Viewer
