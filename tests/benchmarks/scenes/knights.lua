local world = require("engine.world")

local knights = {}

---Each is half way between a walk and a run, and starts at a time of its own.
---@param source string
---@param index integer From 0.
---@param position vector
---@return Entity
function knights.spawn(source, index, position)
    local animator = {
        graph = "scripts/scenes/knight.animgraph",
        animset = source:find("Knight") and "" or "scripts/scenes/stand_in.animset",
        variables = { start = 0.013 * index % 0.5 },
        applies_root_motion = false,
    }
    return world.spawn({ position = position, components = { Model = { source = source }, Animator = animator } })
end

return knights
