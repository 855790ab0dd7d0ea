-- What is shown while the game is played: hearts, seeds, the boss's health, what signs say, and the fade between levels.

local buttons = require("game.interface.buttons")
local gui = require("engine.gui")
local levels = require("engine.levels")
local marks = require("game.interface.marks")
local system = require("engine.system")
local theme = require("game.interface.theme")
local time = require("engine.time")
local translation = require("engine.translation")
local world = require("engine.world")

local text = translation.text

local HINTS = { "walk", "jump", "dodge", "strike", "look", "pause" }
local TITLE_SECONDS, HINT_SECONDS = 4, 20

---@class game.interface.hud: System
local Hud = system.define({})

function Hud:attach()
    gui.add_display(self, "show")
end

---@param gardener Entity
---@return GuiWidget
local function belongings(gardener)
    local health, pouch, hearts, seeds = gardener:get("game.health"), gardener:get("game.pouch"), {}, {}
    for index = 1, health.most do
        hearts[index] =
            gui.image({ source = "assets/interface/heart.png", style = index > health:left() and "spent" or "token" })
    end
    for index = 1, pouch.seeds + #pouch.beds do
        seeds[index] =
            gui.image({ source = "assets/interface/seed.png", style = index > pouch.seeds and "spent" or "token" })
    end
    return gui.column({
        anchor = "top_left",
        margin = 20,
        gap = 2,
        gui.row({ gap = 0, hearts }),
        gui.row({ gap = 0, seeds }),
    })
end

---For the garden, whose arch opens once all of its seeds are gathered.
---@return GuiWidget?
local function tally()
    local harvest = system.get("game.harvest") --[[@as game.harvest]]
    local total = harvest.gathered + harvest.waiting
    local said = harvest.waiting == 0 and text("all_gathered")
        or text("seeds", { gathered = harvest.gathered, total = total })
    return harvest.sowing
        and gui.column({
            style = "plate",
            anchor = "top_right",
            margin = 20,
            gap = 4,
            gui.label({ id = "seeds", text = said }),
            gui.bar({ value = harvest.gathered, max = math.max(total, 1), height = 6, control_width = 120 }),
        })
end

---@param gardener Entity
---@param is_new boolean
---@return GuiWidget?
local function advice(gardener, is_new)
    for _, entity in ipairs(world.query("game.puzzles.sign")) do
        local sign = entity:get("game.puzzles.sign")
        if vector.magnitude(entity.world_position - gardener.position) < sign.range then
            local said = gui.label({ text = text(sign.text, buttons.by_action()), text_align = "centre" })
            return gui.column({ style = "plate", anchor = "bottom", margin = 28, max_width = 640, size = 20, said })
        end
    end
    if not is_new then
        return nil
    end
    local hints, names = {}, buttons.by_action()
    for index, action in ipairs(HINTS) do
        hints[index] = gui.row({ gap = 7, gui.label({ style = "key", text = names[action] or "" }), text(action) })
    end
    return gui.row({ style = "plate", anchor = "bottom", margin = 16, size = 16, gap = 20, hints })
end

---@return GuiWidget?
local function boss()
    local warden = world.query("game.warden")[1]
    local brain, health = warden and warden:get("game.warden").brain, warden and warden:get("game.health")
    if not brain or brain:is_in("asleep") or brain:is_in("dead") then
        return nil
    end
    return gui.column({
        anchor = "top",
        margin = 24,
        gap = 4,
        gui.label({ text = text("warden"), style = "floating", size = 22, text_align = "centre" }),
        gui.bar({ style = "wounds", value = health:left(), max = health.most, height = 12, control_width = 420 }),
    })
end

---@return any
local function while_playing()
    local gardener, root = world.query("game.player")[1], select(2, levels.current())
    local level = root and root:is_alive() and root:get("game.level")
    if not (gardener and level) then
        return nil
    end
    local age = time.now() - level.began_at
    local opacity = math.clamp(math.min(age, TITLE_SECONDS - age), 0, 1)
    return {
        not time.is_paused() and {
            marks.moods(),
            marks.lock(gardener) or false,
            marks.prompt(gardener) or false,
            advice(gardener, age < HINT_SECONDS and system.get("game.harvest").sowing ~= nil) or false,
            opacity > 0 and gui.label({ text = text(level.title), style = "caption", opacity = opacity }),
        },
        belongings(gardener),
        tally() or false,
        boss() or false,
    }
end

---@return GuiWidget
function Hud.show()
    local darkness = system.get("game.journey").darkness
    local curtain = darkness > 0 and gui.stack({ style = "curtain", fill_opacity = darkness })
    return gui.stack({ theme = theme, while_playing() or false, curtain })
end

return Hud
