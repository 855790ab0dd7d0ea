-- Walks to `target`, a point or an entity, at `speed` until it is `within` some metres. Fails after `patience` seconds,
-- or when the entity is gone.

local hfsm = require("engine.hfsm")

return hfsm.define("go_to", {
    update = function(character, machine)
        local motor, arguments = character.entity:get("game.motor"), machine.arguments
        local target = arguments.target
        if typeof(target) == "Entity" then
            target = target:is_alive() and target.position or nil
        end
        if not target or machine:time_in_state() > (arguments.patience or 8) then
            return machine:finish("failure")
        end
        local direction, distance = motor:bearing(target)
        motor:walk(direction * arguments.speed)
        if distance <= (arguments.within or 0.3) then
            machine:finish("success")
        end
    end,
    exit = function(character)
        character.entity:get("game.motor"):walk(vector.zero)
    end,
})
