---@meta engine.navigation
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Questions to the world's `NavMesh`es. They see what was spawned or moved earlier in the same tick. Each gives nil if its
---first point is not near a mesh.
---@class engine.navigation
local navigation = {}

---The way from one point to another, or as near to it as one can get.
---@param from vector
---@param to vector
---@param options NavOptions?
---@return NavPath?
function navigation.path(from, to, options) end

---The nearest point where an agent can stand.
---@param point vector
---@param options NavOptions?
---@return vector?
function navigation.nearest(point, options) end

---How far an agent gets from one point straight towards another, and whether that is all the way.
---@param from vector
---@param to vector
---@param options NavOptions?
---@return vector?
---@return boolean
function navigation.walk(from, to, options) end

return navigation
