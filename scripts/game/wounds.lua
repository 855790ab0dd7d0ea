-- What blows do to a character's body.

local effects = require("game.effects")
local sounds = require("game.sounds")

local UP = vector.create(0, 1, 0)
local SECONDS_ON_THE_GROUND = 8

local wounds = {}

---Takes health, and shows that.
---@param entity Entity
---@param damage? integer
function wounds.inflict(entity, damage)
    entity:get("game.health"):lose(damage)
    effects.burst("splinters", entity.position + UP * 0.7 * entity.scale.y)
    sounds.play("smack", entity)
end

---Cuts a part off, if it is still there.
---@param entity Entity
---@param part string
---@param direction vector
function wounds.sever(entity, part, direction)
    local severed = entity:get("Ragdoll"):dismember(part)
    if severed then
        severed:get("Ragdoll"):apply_impulse((direction + UP) * entity.scale.y)
        severed:add("game.passing", { seconds = SECONDS_ON_THE_GROUND })
    end
end

---Has a character fall as a ragdoll, and sends it "defeated".
---@param entity Entity
---@param impulse vector
function wounds.collapse(entity, impulse)
    entity:get("game.motor"):halt()
    entity:get("Ragdoll").profile = "limp"
    entity:get("Ragdoll"):apply_impulse(impulse)
    entity:emit("defeated")
end

---The end of an enemy: it breaks, falls, and is gone after a while.
---@param entity Entity
---@param part string
---@param mass number
function wounds.perish(entity, part, mass)
    local away = entity:get("game.motor").last_blow
    entity:remove_tag("enemy")
    wounds.collapse(entity, (away * 4 + UP * 3) * mass)
    wounds.sever(entity, part, away)
    sounds.play("crack", entity)
    entity:add("game.passing", { seconds = SECONDS_ON_THE_GROUND * entity.scale.y })
end

return wounds
