-- Scenery and checks that the world's specs share.

local physics = require("engine.physics")
local world = require("engine.world")

local v = vector.create

local support = {}

---Spawns a static solid.
---@param kind ShapeKind
---@param position vector Of its centre.
---@param size vector
---@param collider? table The fields of its `Collider`.
---@return Entity
function support.solid(kind, position, size, collider)
    return world.spawn({
        position = position,
        components = { Shape = { kind = kind, size = size }, Collider = collider or {} },
    })
end

---Spawns a floor 100 m wide, whose top is at a height of 0.
---@param collider? table The fields of its `Collider`.
---@return Entity
function support.floor(collider)
    return support.solid("box", v(0, -0.5, 0), v(100, 1, 100), collider)
end

---Spawns a 1 m cube with a body.
---@param position vector
---@param body? table The fields of its `RigidBody`.
---@param collider? table The fields of its `Collider`.
---@return Entity
---@return RigidBody
function support.crate(position, body, collider)
    local entity = support.solid("box", position, vector.one, collider)
    return entity, entity:add("RigidBody", body)
end

---Casts a ray straight down from a height of 50 m.
---@param x number
---@param z number
---@return RayHit?
function support.probe(x, z)
    return physics.raycast(v(x, 50, z), v(0, -1, 0))
end

return support
