-- The HUD shows its text while the gardener is near.

local behaviour = require("engine.behaviour")

---@class game.puzzles.sign: Behaviour
---@field text string
---@field range number
local Sign = behaviour.define({
    properties = {
        text = { default = "", doc = "The key of its text." },
        range = { default = 3.5, min = 0, unit = "m" },
    },
})

return Sign
