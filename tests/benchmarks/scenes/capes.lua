-- Knights that run in circles, each in a cape of 200 particles with five capsules.

local behaviour = require("engine.behaviour")
local knights = require("scenes.knights")
local meshes = require("engine.meshes")
local quat = require("engine.quat")
local world = require("engine.world")

local COLUMNS, ROWS, SPEED = 10, 20, 5

---@class scenes.capes: Behaviour
---@field count integer
---@field knight string
local Capes = behaviour.define({ properties = { count = 50, knight = "" } })

---@param size number
---@return string
local function cape(size)
    local positions, triangles = {}, {}
    for index = 0, COLUMNS * ROWS - 1 do
        local across, down = index % COLUMNS / (COLUMNS - 1) - 0.5, math.floor(index / COLUMNS) / (ROWS - 1)
        positions[index + 1] = vector.create(across * (0.6 + 0.3 * down), 0.2 - down, -0.38 - 0.1 * down) * size
        if index % COLUMNS > 0 and index >= COLUMNS then
            local above = index - COLUMNS
            table.move({ above, index, index + 1, above, index + 1, above + 1 }, 1, 6, #triangles + 1, triangles)
        end
    end
    return meshes.create({ positions = positions, indices = triangles })
end

function Capes:start()
    local is_knight = self.knight:find("Knight") ~= nil
    local size, upper, lower = 1, "upperleg", "lowerleg"
    if not is_knight then
        size, upper, lower = 0.55, "thigh", "shin"
    end
    local colliders = { { joint = "hips", radius = 0.33 * size, to_joint = "chest", to_radius = 0.36 * size } }
    for _, side in ipairs({ ".l", ".r" }) do
        table.insert(colliders, { joint = upper .. side, radius = 0.14 * size, to_joint = lower .. side })
        table.insert(colliders, { joint = lower .. side, radius = 0.12 * size, to_joint = "foot" .. side })
    end
    local components = {
        Model = { source = cape(size) },
        Socket = { joint = "chest" },
        Cloth = { pins = "top", colliders = colliders, has_floor = true },
    }
    world.spawn({ components = { Wind = {} } })
    for index = 0, self.count - 1 do
        local knight = knights.spawn(self.knight, index, vector.create(index % 8, 0, math.floor(index / 8)) * 4)
        knight.rotation = quat.from_euler(0, index, 0)
        world.spawn({ parent = knight, components = components })
    end
end

---@param dt number
function Capes.update(_, dt)
    for _, knight in ipairs(world.query("Animator")) do
        knight.rotation = quat.from_euler(0, dt, 0) * knight.rotation
        knight.position = knight.position - knight.forward * SPEED * dt
    end
end

return Capes
