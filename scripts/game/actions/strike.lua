-- One blow, for the gardener and for the enemies that walk upright. The graph's state `move` warps it towards the entity
-- `target`, if there is one. As it lands, whoever has the tag `victims` and stands within `reach` in front gets "hit",
-- with the direction and the `damage`. It succeeds after `seconds`.

local effects = require("game.effects")
local hfsm = require("engine.hfsm")
local sounds = require("game.sounds")
local time = require("engine.time")
local world = require("engine.world")

---How far ahead the clips expect their victim, and carry their striker.
local STANCE = 1.7
---The cosine of the widest angle from straight ahead at which a blow lands.
local ARC = 0.2

---@param entity Entity
---@return number
local function radius_of(entity)
    return entity:get("CharacterController").radius
end

---@param character Behaviour
---@param machine Machine
local function aim(character, machine)
    local entity, target = character.entity, machine.arguments.target
    if target and target:is_alive() then
        local direction = entity:get("game.motor"):bearing(target.position)
        entity:get("Animator"):set("victim", target.position - direction * (radius_of(target) - 0.4))
    end
end

---@param character Behaviour
---@param machine Machine
local function land(character, machine)
    local entity, arguments = character.entity, machine.arguments
    for _, victim in ipairs(world.tagged(arguments.victims)) do
        local direction, distance = entity:get("game.motor"):bearing(victim.position)
        local is_level = math.abs(victim.position.y - entity.position.y) < 1.5
        if
            is_level
            and distance <= arguments.reach + radius_of(victim)
            and vector.dot(direction, entity.forward) > ARC
        then
            victim:emit("hit", direction, arguments.damage)
        end
    end
    if arguments.crater then
        effects.crater(entity.position + entity.forward * arguments.reach * 0.7, arguments.crater)
    end
end

return hfsm.define("strike", {
    initial = "swinging",
    enter = function(character, machine)
        local entity = character.entity
        machine.data.ends_at = time.now() + machine.arguments.seconds
        local heading = machine.arguments.heading or entity.forward
        entity:get("Animator"):set("victim", entity.position + heading * STANCE * entity.scale.y)
        aim(character, machine)
        entity:get("Animator"):request(machine.arguments.move)
        entity:get("game.motor"):halt()
        entity:get("game.motor").follows_clip = true
    end,
    exit = function(character)
        character.entity:get("game.motor").follows_clip = false
        character.entity:get("Animator"):request("stand")
    end,
    states = {
        swinging = {
            update = function(character, machine)
                local animator = character.entity:get("Animator")
                -- An enemy commits to where its prey stood, so that a dodge can get away.
                if machine.arguments.follows or not animator:during("warp") then
                    aim(character, machine)
                end
                if animator:fired("swing") then
                    sounds.play("swing", character.entity)
                end
            end,
            transitions = {
                {
                    when = function(character, machine)
                        -- In its first tick, the events are still those of the clip before.
                        return machine:time_in_state() > 0.05 and character.entity:get("Animator"):fired("blow")
                    end,
                    run = land,
                    to = "following_through",
                },
            },
        },
        following_through = {},
    },
    transitions = {
        {
            when = function(_, machine)
                return time.now() >= machine.data.ends_at
            end,
            finish = "success",
        },
    },
})
