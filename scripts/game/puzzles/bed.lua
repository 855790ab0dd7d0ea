-- A bed for a moonseed. The bloom that grows from it lifts whoever stands there, and the bed sends itself "on" once that
-- is full, and "off" as it wilts.

local behaviour = require("engine.behaviour")
local easing = require("engine.easing")
local effects = require("game.effects")
local quat = require("engine.quat")
local sounds = require("game.sounds")

local GROWING_SECONDS, WILTING_SECONDS = 2.2, 0.5
local STALK_LENGTH = 2

---@class game.puzzles.bed: Behaviour
---@field height number
---@field growth number From 0 to 1.
---@field gardener? Entity Whose seed it has.
local Bed = behaviour.define({
    bucket = "platform",
    properties = { height = { default = 4, min = 0.5, unit = "m", doc = "Of the bloom's top." } },
    state = { growth = 0 },
    events = { used = "tend" },
})

---@return boolean
function Bed:is_grown()
    return self.gardener ~= nil and self.growth == 1
end

---@package
---@param gardener Entity
function Bed:tend(gardener)
    if self.gardener then
        self:wilt()
    elseif gardener:get("game.pouch"):lend(self.entity) then
        self.gardener, self.growth = gardener, 0
        sounds.play("plant", self.entity)
        sounds.play("grow", self.entity)
        effects.burst("petals", self.entity.world_position)
    end
end

function Bed:wilt()
    local was_grown = self:is_grown()
    if self.gardener then
        self.gardener:get("game.pouch"):take_back(self.entity)
        self.gardener = nil
        sounds.play("wilt")
        effects.burst("petals", self.entity:find("Bloom").world_position)
    end
    if was_grown then
        self.entity:emit("off")
    end
end

---Nothing grows in it any more.
function Bed:ruin()
    self:wilt()
    self.entity:remove_tag("usable")
    self.entity:get("Model").tint, self.entity:get("Particles").emitting = vector.one * 0.3, false
end

---@package
function Bed:show()
    local top, stalk, bloom = self.entity:find("Top"), self.entity:find("Stalk"), self.entity:find("Bloom")
    ---@cast top Entity
    ---@cast stalk Entity
    ---@cast bloom Entity
    local height, width = self.height * easing.sine_in_out(self.growth), math.clamp(self.growth * 4, 0.01, 1)
    -- A wilting bloom is not solid, so that it crushes no one.
    top.enabled, stalk.enabled, bloom.enabled = self.gardener ~= nil, self.growth > 0, self.growth > 0
    top.position, bloom.position = vector.create(0, height, 0), vector.create(0, height + 0.02, 0)
    bloom.scale, bloom.rotation = vector.one * width, quat.from_euler(0, height / 2, 0)
    stalk.scale = vector.create(1.4 * width, math.max(height - 0.2, 0.01) / STALK_LENGTH, 1.4 * width)
end

---@param dt number
function Bed:update(dt)
    local before = self.growth
    self.growth = math.clamp(before + dt / (self.gardener and GROWING_SECONDS or -WILTING_SECONDS), 0, 1)
    if self.growth ~= before then
        self:show()
        if self.growth == 1 then
            self.entity:emit("on")
        end
    end
end

return Bed
