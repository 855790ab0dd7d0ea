-- The sample game: gather the moonseeds of a ruined garden. Edit any file in scripts/game/ while it runs.

local behaviour = require("engine.behaviour")
local input = require("engine.input")
local level = require("game.level")
local panels = require("engine.panels")
local system = require("engine.system")
local time = require("engine.time")

---@class main: Behaviour
local Main = behaviour.define({ runs_while_paused = true })

function Main.start()
    level.build()
end

function Main:attach()
    panels.add(self, "The Moonseed Garden", "show_status")
end

function Main.update()
    if input.was_pressed("pause") then
        time.set_paused(not time.is_paused())
    end
end

---@param ui Ui
function Main.show_status(_, ui)
    local harvest = system.get("game.harvest")
    if time.is_paused() then
        ui:label("Paused. Esc goes on.")
    elseif harvest.waiting == 0 then
        ui:label("You have them all. More are on their way.")
    else
        ui:label(("Seeds: %d of %d"):format(harvest.gathered, harvest.gathered + harvest.waiting))
    end
    ui:label("WASD walks, Space jumps, Shift dodges")
    ui:label("Q, E or a drag turns the camera")
end

return Main
