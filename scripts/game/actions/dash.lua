-- Bursts along `direction` at `speed` for `seconds`. It is the gardener's dodge, a thornling's escape, the heart of a
-- beetle's attack, and the warden's charge.

local hfsm = require("engine.hfsm")

return hfsm.define("dash", {
    enter = function(character, machine)
        local motor, velocity =
            character.entity:get("game.motor"), machine.arguments.direction * machine.arguments.speed
        motor:walk(velocity)
        motor:launch(velocity)
    end,
    transitions = {
        {
            when = function(_, machine)
                return machine:time_in_state() >= machine.arguments.seconds
            end,
            finish = "success",
        },
    },
    exit = function(character)
        character.entity:get("game.motor"):walk(vector.zero)
    end,
})
