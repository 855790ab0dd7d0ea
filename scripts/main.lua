-- The sample game: gather the moonseeds of a ruined garden. Edit any file in scripts/game/ or prefabs/ while it runs.

local behaviour = require("engine.behaviour")
local input = require("engine.input")
local panels = require("engine.panels")
local saves = require("engine.saves")
local system = require("engine.system")
local time = require("engine.time")

---@class main: Behaviour
local Main = behaviour.define({ runs_while_paused = true })

function Main:attach()
    panels.add(self, "The Moonseed Garden", "show_status")
end

function Main.update()
    if input.was_pressed("pause") then
        time.set_paused(not time.is_paused())
    elseif input.was_pressed("save") then
        saves.write("quick")
    elseif input.was_pressed("load") then
        saves.load("quick")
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
    ui:label("F2 saves, F3 loads, F6 rewinds")
    ui:label("F1 shows the tools")
end

return Main
