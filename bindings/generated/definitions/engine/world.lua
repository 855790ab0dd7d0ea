---@meta engine.world
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Makes and finds entities.
---@class engine.world
local world = {}

---The entity that carries the main script and the world systems. It lives as long as the world.
---@return Entity
function world.root() end

---The oldest entity with a name, whether it is active or not.
---@param name string
---@return Entity?
function world.find(name) end

---The active entities with a tag, oldest first.
---@param tag string
---@return Entity[]
function world.tagged(tag) end

return world
