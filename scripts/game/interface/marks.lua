-- The HUD's marks over things in the world.

local buttons = require("game.interface.buttons")
local gui = require("engine.gui")
local hands = require("game.hands")
local text = require("engine.translation").text
local world = require("engine.world")

local marks = {}

---What the enemies have in mind, and how they fare.
---@return GuiWidget[]
function marks.moods()
    local all = {}
    for _, enemy in ipairs(world.tagged("enemy")) do
        local mind, health = enemy:get("game.beetle") or enemy:get("game.thornling"), enemy:get("game.health")
        local brain, height = mind and mind.brain, enemy:get("CharacterController").height + 0.4
        local mark = { follow = enemy, above = height, style = "floating" }
        if brain and health.lost > 0 then
            all[#all + 1] =
                gui.bar({ follow = enemy, above = height, style = "wounds", value = health:left(), max = health.most })
        elseif brain and brain:is_in("hunting") then
            mark.text, mark.size, mark.colour = "!", 36, { 1, 0.45, 0.3 }
        elseif brain and brain:is_in("stunned") then
            mark.text, mark.size = text("dazed"), 18
        end
        all[#all + 1] = mark.text and gui.label(mark)
    end
    return all
end

---@param gardener Entity
---@return GuiWidget?
function marks.lock(gardener)
    local locked = gardener:get("game.targeting").locked
    return locked
            and locked:is_alive()
            and gui.stack({
                follow = locked,
                above = locked:get("CharacterController").height * 0.45,
                style = "reticle",
            })
        or nil
end

---What the gardener can do where they stand.
---@param gardener Entity
---@return GuiWidget?
function marks.prompt(gardener)
    local usable = hands.find_usable(gardener:get("game.player"))
    if not usable then
        return nil
    end
    local bed = usable:get("game.puzzles.bed")
    local deed = not bed and "pull" or bed.gardener and "uproot" or gardener:get("game.pouch").seeds > 0 and "plant"
    local key = deed and gui.label({ style = "key", text = buttons.by_action().use or "" })
    return gui.row({ follow = gardener, above = 1.8, style = "plate", size = 17, key, text(deed or "no_seed") })
end

return marks
