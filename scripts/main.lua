-- The sample game: a gardener brings the moon back. Edit any file in scripts/game/ or prefabs/ while it runs.

local behaviour = require("engine.behaviour")
local input = require("engine.input")
local preferences = require("game.interface.preferences")
local saves = require("engine.saves")

---@class main: Behaviour
local Main = behaviour.define({ runs_while_paused = true })

function Main.start()
    preferences.apply()
end

function Main.update()
    if input.was_pressed("save") then
        saves.write("quick")
    elseif input.was_pressed("load") then
        saves.load("quick")
    end
end

return Main
