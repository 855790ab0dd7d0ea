-- What the sample game's specs share.

local things = require("game.things")
local world = require("engine.world")

local support = {}

---A square floor whose top is at a height of 0.
---@param width number
---@return Entity
function support.lay_floor(width)
    return things.block("Floor", { 0, -0.5, 0 }, { size = { width, 1, width } })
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

return support
