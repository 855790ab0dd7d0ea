-- What shows for a moment where something has happened.

local events = require("engine.events")
local quat = require("engine.quat")
local world = require("engine.world")

local effects = {}

---@param name "sparks"|"dust"|"petals"|"splinters" A file in `assets/effects/`.
---@param position vector
---@param size? number
function effects.burst(name, position, size)
    local particles = { source = "assets/effects/" .. name .. ".particles" }
    local components = { Particles = particles, ["game.passing"] = { seconds = 2.5 } }
    world.spawn({ position = position, scale = vector.one * (size or 1), components = components })
end

---Cracks the ground, and shakes the camera.
---@param position vector
---@param width number
function effects.crater(position, width)
    local decal = { material = "assets/land/cracks.material", size = vector.create(width, 0.6, width) }
    local components = { Decal = decal, ["game.passing"] = { seconds = width * 2 } }
    world.spawn({ position = position, rotation = quat.from_euler(0, position.x * 7, 0), components = components })
    effects.burst("dust", position, width / 2)
    events.emit("ground_shook", width / 5)
end

return effects
