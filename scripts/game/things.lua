-- Spawns the things that the level is made of. A place is x, y, z and, if it is turned, its yaw.

local quat = require("engine.quat")
local world = require("engine.world")

local things = {}

---@param name string
---@param place number[]
---@param components table
---@param more? table Further fields of the description.
---@return Entity
function things.spawn(name, place, components, more)
    local description = table.clone(more or {})
    description.name, description.components = name, components
    description.position = vector.create(place[1], place[2], place[3])
    description.rotation = quat.from_euler(0, place[4] or 0, 0)
    return world.spawn(description)
end

---@param name string
---@return table
function things.model(name)
    return { source = "assets/models/" .. name .. ".glb" }
end

---@param name string
---@param place number[]
---@param shape table
---@return Entity
function things.block(name, place, shape)
    return things.spawn(name, place, { Shape = shape, Collider = {} })
end

---@param model string
---@param place number[]
---@param collider table? Left out, it can be walked through.
---@return Entity
function things.scenery(model, place, collider)
    return things.spawn(model, place, { Model = things.model(model), Collider = collider })
end

---@param place number[]
---@return Entity
function things.lantern(place)
    local light = { colour = { 1, 0.72, 0.4 }, intensity = 5, range = 8 }
    local post = { shape = "cylinder", size = { 0.3, 2.4, 0.3 }, offset = { 0, 1.2, 0 } }
    local lamp = { name = "lamp", position = { 0, 2.1, 0 }, components = { PointLight = light } }
    return things.spawn("lantern", place, { Model = things.model("lantern"), Collider = post }, { children = { lamp } })
end

---@param model "crate"|"barrel"
---@param place number[]
---@return Entity
function things.pushable(model, place)
    return things.spawn(model, place, {
        Model = things.model(model),
        Collider = { shape = model == "crate" and "box" or "cylinder" },
        RigidBody = { mass = 20, angular_damping = 1 },
        ["game.crate"] = {},
    })
end

---@param place number[]
---@return Entity
function things.seed(place)
    local model = things.model("seed")
    model.glow = 0.6
    local light = { colour = { 0.6, 0.85, 1 }, intensity = 0.9, range = 3.5 }
    local components = { Model = model, PointLight = light, ["game.seed"] = {} }
    return things.spawn("seed", place, components, { scale = vector.one * 1.4 })
end

---@param place number[]
---@return Entity
function things.beetle(place)
    return things.spawn("Beetle", place, {
        Model = things.model("beetle"),
        CharacterController = { radius = 0.42, height = 0.84 },
        ["game.motor"] = { turn_speed = 7 },
        ["game.beetle"] = {},
    })
end

---@param place number[]
---@return Entity
function things.player(place)
    return things.spawn("Player", place, {
        Model = things.model("gardener"),
        CharacterController = { radius = 0.38, height = 1.4 },
        ["game.motor"] = {},
        ["game.player"] = {},
    }, { tags = { "player" } })
end

return things
