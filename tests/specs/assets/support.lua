-- What the specs of assets share.

local physics = require("engine.physics")
local world = require("engine.world")

local FOLDER = "tests/stored/assets_1/assets/"

local support = {
    FOLDER = FOLDER,
    ---A body of 1 m, a lid of 0.2 m on it, and on the lid's front a lock.
    CHEST = FOLDER .. "chest.gltf",
    ---4 by 6 by 2 cells.
    POST = FOLDER .. "post.vox",
    error_of = require("specs.gameplay.support").error_of,
}

function support.solid(source, fields)
    fields = fields or {}
    fields.source = source
    return world.spawn({ name = "Solid", components = { Model = fields, Collider = {} } })
end

---The height of what is solid at a place, to the centimetre.
function support.top(x, z)
    local hit = physics.raycast(vector.create(x, 50, z), vector.create(0, -1, 0))
    return hit and math.round(hit.position.y * 100) / 100
end

return support
