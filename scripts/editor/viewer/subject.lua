-- Spawns what the viewer shows, and measures it.

local assets = require("engine.assets")
local materials = require("engine.materials")
local meshes = require("engine.meshes")
local scenery = require("editor.scenery")
local world = require("engine.world")

local BALL_STEPS = 48
---Exporters differ by powers of ten in what they write, so a model's lights are held to what suits the viewer's own.
local BRIGHTEST_LIGHT = 0.5

local subject = {}

---@param path string
---@return Entity
local function spawn_model(path)
    local lights = {}
    for _, light in ipairs(assets.facts(path).lights or {}) do
        if light.kind ~= "directional" then
            local intensity = math.clamp(light.intensity / 100, 0, BRIGHTEST_LIGHT)
            local settings = { colour = light.colour, intensity = intensity, range = math.max(light.range or 10, 0.01) }
            table.insert(lights, { position = light.position, components = { PointLight = settings } })
        end
    end
    return world.spawn({ components = { Model = { source = path } }, children = lights })
end

---@param data MeshData
---@param make_material fun(owner: Entity): string
---@return Entity
local function spawn_mesh(data, make_material)
    local entity = world.spawn()
    entity:add("Model", { source = meshes.create(data, entity), material = make_material(entity) })
    return entity
end

---@param path string
---@return Entity
local function spawn_texture(path)
    local facts = assets.facts(path)
    local data = { positions = {}, uvs = {}, indices = { 1, 3, 4, 1, 4, 2 } }
    for corner = 1, 4 do
        local u, v = (corner - 1) % 2, corner > 2 and 1 or 0
        data.positions[corner] = vector.create((u - 0.5) * facts.width / facts.height, 0.5 - v, 0)
        data.uvs[corner] = vector.create(u, v, 0)
    end
    return spawn_mesh(data, function(owner)
        local is_small = math.max(facts.width or 0, facts.height or 0) <= 256
        return materials.create(
            { colour_map = path, unlit = true, two_sided = true, alpha = "mask", wrap = "clamp", pixelated = is_small },
            owner
        )
    end)
end

---@param path string
---@return Entity
local function spawn_material(path)
    local data, row_length = { positions = {}, uvs = {}, indices = {} }, 2 * BALL_STEPS + 1
    for row = 0, BALL_STEPS do
        for column = 0, row_length - 1 do
            local down, round = math.pi * row / BALL_STEPS, math.pi * column / BALL_STEPS
            local across = -math.sin(down)
            table.insert(
                data.positions,
                vector.create(across * math.sin(round), math.cos(down), across * math.cos(round))
            )
            table.insert(data.uvs, vector.create(column / BALL_STEPS, row / BALL_STEPS, 0))
            if row > 0 and column > 0 then
                local last = #data.positions
                local above = last - row_length
                table.move({ last, above, above - 1, last, above - 1, last - 1 }, 1, 6, #data.indices + 1, data.indices)
            end
        end
    end
    data.normals = data.positions
    return spawn_mesh(data, function()
        return path
    end)
end

local SPAWNERS = { model = spawn_model, texture = spawn_texture, material = spawn_material }

---@param path string
---@return Entity
function subject.spawn(path)
    return (SPAWNERS[assets.kind_of(path) or ""] or scenery.instantiate)(path)
end

---Likewise, but a model is without its lights, and so is not waited for.
---@param path string
---@return Entity
function subject.spawn_plain(path)
    return assets.kind_of(path) == "model" and world.spawn({ components = { Model = { source = path } } })
        or subject.spawn(path)
end

---The corners of the boxes round all that is drawn, in world space.
---@return vector[]
function subject.corners()
    local corners, known = {}, {}
    ---@param entity Entity
    ---@param low vector
    ---@param high vector
    local function add(entity, low, high)
        for corner = 0, 7 do
            local share = vector.create(corner % 2, math.floor(corner / 2) % 2, math.floor(corner / 4))
            table.insert(corners, entity:to_world(low + (high - low) * share))
        end
    end
    for _, entity in ipairs(world.query("Model")) do
        local model = entity:get("Model")
        if model.visible and model.source ~= "" and not known[model.source] then
            local is_loaded, facts = pcall(assets.facts, model.source)
            known[model.source] = is_loaded and facts or { min = vector.one * -0.5, max = vector.one * 0.5 }
        end
        if model.visible and known[model.source] then
            add(entity, known[model.source].min, known[model.source].max)
        end
    end
    for _, entity in ipairs(world.query("Shape")) do
        local shape = entity:get("Shape")
        if shape.visible then
            add(entity, shape.size * -0.5, shape.size * 0.5)
        end
    end
    for _, entity in ipairs(world.query("Terrain")) do
        local size = entity:get("Terrain").size
        add(entity, size * vector.create(-0.5, 0, -0.5), size * vector.create(0.5, 1, 0.5))
    end
    return corners
end

return subject
