-- What the sample game's specs share.

local world = require("engine.world")

local support = {}

function support.place(prefab, position)
    return world.instantiate("prefabs/" .. prefab .. ".prefab", { position = position })
end

function support.block(name, position, shape)
    return world.instantiate(
        "prefabs/stone.prefab",
        { name = name, position = position, components = { Shape = shape } }
    )
end

---A square floor whose top is at a height of 0.
---@param width number
---@return Entity
function support.lay_floor(width)
    return support.block("Floor", { 0, -0.5, 0 }, { size = { width, 1, width } })
end

---Steps until a machine is in a state, and raises if that takes too long.
---@param machine Machine
---@param state string
---@param seconds number
---@return integer ticks
function support.step_until(machine, state, seconds)
    for ticks = 1, seconds * 60 do
        world.step()
        if machine:is_in(state) then
            return ticks
        end
    end
    error(("not in '%s' after %g s, but in '%s'"):format(state, seconds, machine:path()), 2)
end

---Starts the whole game in one of its levels. Returns the gardener.
---@param name string
---@return Entity
function support.start(name)
    world.start_game("prefabs/" .. name .. ".prefab")
    world.step(5)
    return world.query("game.player")[1]
end

return support
