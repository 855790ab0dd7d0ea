-- This goes on the world's root, after the game's main script. The game's own files are in .moonseed/game/, to read.

local behaviour = require("engine.behaviour")
local log = require("engine.log")

---@class ModMain: Behaviour
---@field has_greeted boolean
local Main = behaviour.define({ state = { has_greeted = false } })

function Main:start()
    log.notify("Hello from NAME")
    self.has_greeted = true
end

return Main
