-- A lever. Each pull sends it "on" or "off", by turns.

local behaviour = require("engine.behaviour")
local quat = require("engine.quat")
local sounds = require("game.sounds")
local tween = require("engine.tween")

local TILT = 0.6

---@class game.puzzles.lever: Behaviour
---@field once boolean
---@field is_on boolean
local Lever = behaviour.define({
    properties = { once = { default = true, doc = "Whether it stays on for good." } },
    state = { is_on = false },
    events = { used = "pull" },
})

function Lever:pull()
    self.is_on = not self.is_on
    local rotation = quat.from_euler(self.is_on and -TILT or TILT, 0, 0)
    tween.to(self.entity:find("Handle"), 0.3, { rotation = rotation }, { easing = "back_out" })
    sounds.play("lever", self.entity)
    if self.once then
        self.entity:remove_tag("usable")
    end
    if self.is_on then
        self.entity:emit("on")
    else
        self.entity:emit("off")
    end
end

return Lever
