-- Spawns a prefab with just what is drawn. Its behaviours would expect a game round them.

local world = require("engine.world")

local DRAWN = {}
for name in
    ([[Model Shape Terrain Decal Particles Trail Flare Outline Sun Sky Fog PointLight SpotLight
    BakedLight ProbeVolume ReflectionProbe PostProcess]]):gmatch("%a+")
do
    DRAWN[name] = true
end

local scenery = {}

---@param entity Entity
---@param description EntityDescription Its own.
---@param visit? fun(entity: Entity)
local function strip(entity, description, visit)
    if visit then
        visit(entity)
    end
    for name in pairs(description.components or {}) do
        if not DRAWN[name] then
            entity:remove(name)
        end
    end
    for index, child in ipairs(entity:children()) do
        strip(child, description.children[index], visit)
    end
end

---@param path string
---@param visit? fun(entity: Entity) Is shown each entity while it still has all its components.
---@return Entity
function scenery.instantiate(path, visit)
    local root = world.instantiate(path)
    strip(root, root:describe(), visit)
    return root
end

return scenery
