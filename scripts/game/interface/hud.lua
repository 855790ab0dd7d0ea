-- What is shown while the game is played: the seeds so far, the controls, and what the beetles have in mind.

local gui = require("engine.gui")
local input = require("engine.input")
local system = require("engine.system")
local theme = require("game.interface.theme")
local time = require("engine.time")
local translation = require("engine.translation")
local world = require("engine.world")

local text = translation.text

local HINTS = {
    keyboard = {
        { "W A S D", "walk" },
        { "Space", "jump" },
        { "Shift", "dodge" },
        { "Q E", "look" },
        { "Esc", "menu" },
    },
    gamepad = { { "L", "walk" }, { "A", "jump" }, { "B", "dodge" }, { "R", "look" }, { "Start", "menu" } },
}

---@class game.interface.hud: System
local Hud = system.define({})

function Hud:attach()
    gui.add(self, "show")
end

---@param harvest game.harvest
---@return GuiWidget
local function tally(harvest)
    local total = harvest.gathered + harvest.waiting
    return gui.row({
        style = "plate",
        anchor = "top_left",
        margin = 20,
        gui.image({ source = "assets/interface/seed.png", height = 44 }),
        gui.column({
            gap = 4,
            gui.label({ id = "seeds", text = text("seeds", { gathered = harvest.gathered, total = total }) }),
            gui.bar({ value = harvest.gathered, max = total, height = 6, control_width = 120 }),
        }),
    })
end

---@return GuiWidget
local function hints()
    local pairs_of_labels = {}
    for index, hint in ipairs(HINTS[input.device() == "gamepad" and "gamepad" or "keyboard"]) do
        pairs_of_labels[index] = gui.row({ gap = 7, gui.label({ style = "key", text = hint[1] }), text(hint[2]) })
    end
    return gui.row({ style = "plate", anchor = "bottom", margin = 16, size = 16, gap = 20, pairs_of_labels })
end

---@return GuiWidget[]
local function moods()
    local marks = {}
    for _, beetle in ipairs(world.query("game.beetle")) do
        local brain = beetle:get("game.beetle").brain
        local mark = { follow = beetle, above = 1.2, style = "floating" }
        if brain and brain:is_in("hunting") then
            mark.text, mark.size, mark.colour = "!", 36, { 1, 0.45, 0.3 }
        elseif brain and brain:is_in("stunned") then
            mark.text, mark.size = text("dazed"), 18
        end
        marks[#marks + 1] = mark.text and gui.label(mark)
    end
    return marks
end

---@return GuiWidget
function Hud.show()
    local harvest = system.get("game.harvest") --[[@as game.harvest]]
    local news = { text = text("all_gathered"), style = "floating", size = 30, text_align = "centre", anchor = "top" }
    news.margin = { 20, 110 }
    return gui.stack({
        theme = theme,
        tally(harvest),
        harvest.waiting == 0 and gui.label(news),
        not time.is_paused() and { hints(), moods() },
    })
end

return Hud
