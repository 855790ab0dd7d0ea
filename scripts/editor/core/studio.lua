-- Light for what brings none of its own.

local quat = require("engine.quat")
local world = require("engine.world")

local SKY =
    { zenith = { 0.36, 0.4, 0.5 }, horizon = { 0.3, 0.32, 0.37 }, ground = { 0.19, 0.195, 0.22 }, ambient = 3.2 }

local studio = {}

---@return Entity
function studio.spawn()
    return world.spawn({
        rotation = quat.from_euler(-0.85, 0.1, 0),
        components = { Sky = SKY, Sun = { shadow_distance = 40 } },
    })
end

---Has its sun shine over a camera's left shoulder.
---@param entity Entity
---@param camera EditorCamera
function studio.follow(entity, camera)
    entity.rotation = quat.from_euler(-0.85, camera.yaw - 0.5, 0)
end

return studio
