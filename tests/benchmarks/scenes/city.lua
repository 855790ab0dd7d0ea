local behaviour = require("engine.behaviour")
local knights = require("scenes.knights")
local quat = require("engine.quat")
local rendering = require("engine.rendering")
local world = require("engine.world")

local SPACING = 6
local KNIGHTS = 44
local LIGHTS = 256

---@class scenes.city: Behaviour
---@field count integer
---@field models string[]
---@field knight string
local City = behaviour.define({ properties = { count = 11375, models = {}, knight = "" } })

function City:start()
    rendering.configure({ quality = "high", antialiasing = false })
    local width = math.ceil(math.sqrt(self.count))
    for index = 0, self.count - 1 do
        world.spawn({
            position = vector.create(index % width, 0, math.floor(index / width)) * SPACING,
            rotation = quat.from_euler(0, math.pi / 2 * (index % 4), 0),
            components = { Model = { source = self.models[index % #self.models + 1] } },
        })
    end
    for index = 0, KNIGHTS - 1 do
        knights.spawn(self.knight, index, vector.create(3 + 6 * (index % 11), 0, 3 + 6 * math.floor(index / 11)))
    end
    for index = 0, LIGHTS - 1 do
        world.spawn({
            position = { 3 + 12 * (index % 16), 3, 3 + 12 * math.floor(index / 16) },
            components = { PointLight = { colour = { 1, 0.6, 0.3 }, intensity = 12, range = 10 } },
        })
    end
    world.spawn({
        name = "Ground",
        position = { 0, -0.7, 0 },
        components = { Shape = { size = { 5000, 1, 5000 }, colour = { 0.5, 0.5, 0.5 } } },
    })
    world.spawn({
        rotation = quat.look(vector.create(-0.4, -1, -0.3)),
        components = { Sun = { shadow_distance = 150 } },
    })
    local camera = world.spawn({
        position = { -10, 18, -10 },
        components = { Camera = { field_of_view = math.rad(60), far = 1000 } },
    })
    camera:look_at(vector.create(60, 0, 60))
end

return City
