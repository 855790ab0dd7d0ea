-- Rears up, then lunges at the entity `target`. It succeeds if it comes within `reach`, and sends the target "hit".

local dash = require("game.actions.dash")
local hfsm = require("engine.hfsm")
local shows = require("game.motor").shows

---@param character Behaviour
---@param machine Machine
---@return vector direction
---@return number distance
local function bearing(character, machine)
    return character.entity:get("game.motor"):bearing(machine.arguments.target.position)
end

return hfsm.define("attack", {
    initial = "wind_up",
    -- The graph lets a lunge play out, and so takes this only from a wind-up that is broken off.
    exit = shows("stand"),
    global = {
        {
            when = function(_, machine)
                return not machine.arguments.target:is_alive()
            end,
            finish = "failure",
        },
    },
    states = {
        wind_up = {
            enter = shows("wind_up"),
            update = function(character, machine)
                character.entity:get("game.motor").facing = bearing(character, machine)
            end,
            transitions = { { after = 0.45, to = "lunge" } },
        },
        lunge = {
            enter = shows("lunge"),
            action = dash,
            arguments = function(character)
                return { direction = character.entity.forward, speed = 8, seconds = 0.3 }
            end,
            transitions = {
                {
                    when = function(character, machine)
                        local offset = machine.arguments.target.position - character.entity.position
                        return vector.magnitude(offset) <= machine.arguments.reach
                    end,
                    run = function(character, machine)
                        machine.arguments.target:emit("hit", (bearing(character, machine)))
                    end,
                    finish = "success",
                },
                { on = "success", finish = "failure" },
            },
        },
    },
})
