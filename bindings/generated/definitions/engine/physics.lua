---@meta engine.physics
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Questions to the physical world. They see what was spawned or moved earlier in the same tick.
---@class engine.physics
local physics = {}

---The first thing along a ray, up to 1,000 m away unless told. The direction's length does not matter.
---@param origin vector
---@param direction vector
---@param max_distance number?
---@param filter RayFilter?
---@return RayHit?
function physics.raycast(origin, direction, max_distance, filter) end

---Likewise each collider along it, nearest first.
---@param origin vector
---@param direction vector
---@param max_distance number?
---@param filter RayFilter?
---@return RayHit[]
function physics.raycast_all(origin, direction, max_distance, filter) end

---Likewise the first thing that a solid meets as its centre goes that way. What it starts in counts, unless it is on its
---way out.
---@param probe Probe
---@param origin vector
---@param direction vector
---@param max_distance number?
---@param filter RayFilter?
---@return RayHit?
function physics.sweep(probe, origin, direction, max_distance, filter) end

---The entities whose colliders, characters or ragdolls a solid overlaps, oldest first.
---@param probe Probe
---@param centre vector
---@param filter RayFilter?
---@return Entity[]
function physics.overlap(probe, centre, filter) end

---What an entity was in contact with after the last step, or for a trigger what was in it; oldest first.
---@param entity Entity
---@return Entity[]
function physics.touching(entity) end

---The acceleration of falling bodies; at first 9.81 m/s² downwards.
---@return vector
function physics.gravity() end

---Sets the acceleration of falling bodies.
---@param gravity vector
function physics.set_gravity(gravity) end

return physics
