-- What a released game shows in place of itself, when it cannot start.

local behaviour = require("engine.behaviour")
local canvas = require("engine.canvas")
local look = require("editor.look")

local MARGIN = 60

---@class editor.failure: Behaviour
---@field text string
local Failure = behaviour.define({ properties = { text = "" } })

function Failure:frame()
    local width, height = canvas.size()
    canvas.rectangle(0, 0, width, height, look.BACKDROP)
    canvas.text(
        self.text:gsub("^%l", string.upper) .. ".",
        MARGIN,
        height / 3,
        { size = 24, width = width - 2 * MARGIN }
    )
end

return Failure
