-- What the terrain brushes share: finding the terrain under the pointer, its images, and changing their texels.

local brush = require("editor.viewport.brush")
local documents = require("editor.core.documents")
local fields = require("editor.level.fields")
local files = require("editor.core.files")
local formats = require("editor.core.formats")
local history = require("editor.core.history")
local mirror = require("editor.level.mirror")
local session = require("engine.session")
local shapes = require("editor.core.shapes")
local stage = require("engine.stage")
local values = require("editor.core.values")

local MAX_PASSED, BLEND_MAP_SIDE = 16, 256
---The share of the time that may go into showing a stroke.
local PUBLISHING_SHARE = 0.25

local ground = { publishes_at = 0 }

---The terrain under the pointer, whatever stands on it. It draws the brush there.
---@param ui Ui
---@param view View
---@param pointer EditorPointer
---@param radius number
---@param level Level
---@return Node?
---@return vector point
function ground.aim(ui, view, pointer, radius, level)
    local passed = {}
    for _ = 1, pointer.direction and next(mirror.having(level, "Terrain")) and MAX_PASSED or 0 do
        local hit = stage.raycast(pointer.origin, pointer.direction --[[@as vector]], passed)
        local node = hit and level.by_entity[hit.entity]
        if not hit then
            break
        elseif node and node.components.Terrain then
            brush.draw(ui, view, hit, radius, pointer.shift, function(point)
                return node.entity:get("Terrain"):ground_at(point)
            end)
            return node, hit.position
        end
        table.insert(passed, hit.entity)
    end
    return nil, vector.zero
end

---@param node Node
---@return vector
function ground.size(node)
    return values.to_vector(fields.get(node, { "components", "Terrain", "size" }))
end

---Inside an edit: one of a terrain's images. If it has none, it gets one.
---@param level Level
---@param node Node
---@param name "height_map"|"blend_map"
---@param side integer Of a new one.
---@param first fun(u: number, v: number): integer Gives the texels of a new one.
---@return Document
function ground.image(level, node, name, side, first)
    local kind, path = name == "height_map" and "grey" or "colour", node.components.Terrain[name]
    if path and not path:lower():find("%.png$") then
        error(path .. " is no PNG, and only those can be painted", 0)
    end
    local document = documents.open(
        path or files.free_path(("assets/terrain/%s_%s"):format(shapes.stem(level.path), name), ".png"),
        kind
    )
    if document.texels ~= kind then
        error(document.path .. " cannot be both a height map and a blend map", 0)
    elseif not documents.exists(document) then
        local image = { kind = kind, width = side, height = side, texels = {} }
        for index = 0, side * side - 1 do
            image.texels[index + 1] = first(index % side / (side - 1), math.floor(index / side) / (side - 1))
        end
        for key, unit in pairs(formats.split_image(image)) do
            history.put(document, key, unit)
        end
        documents.publish(document)
        fields.set(level.document, node.id, { "components", "Terrain", name }, document.path)
        if name == "height_map" and node.components.Terrain.heights then
            fields.set(level.document, node.id, { "components", "Terrain", "heights" }, nil)
        end
    end
    return document
end

---Inside an edit. In a new one, a layer that keeps to some heights or slopes lies wherever it can, and the others nowhere.
---@param level Level
---@param node Node
---@return Document
function ground.blend_map(level, node)
    local first = 0
    for index, layer in ipairs(node.components.Terrain.layers or {}) do
        local heights, slopes = values.to_vector(layer.heights or { 0, 1 }), values.to_vector(layer.slopes or { 0, 2 })
        local is_limited = heights.x > 0 or heights.y < 1 or slopes.x > 0 or slopes.y < math.pi / 2
        first = first + (index > 1 and is_limited and 255 * 256 ^ (index - 2) or 0)
    end
    return ground.image(level, node, "blend_map", BLEND_MAP_SIDE, function()
        return first
    end)
end

---@param document Document
---@param x integer
---@param y integer
---@return integer
function ground.texel(document, x, y)
    local size = document.units[formats.REST]
    local key, place = formats.tile_of(math.clamp(x, 0, size.width - 1), math.clamp(y, 0, size.height - 1))
    return document.units[key][place]
end

---Inside an edit: changes the texels round a point. The weight falls smoothly from 1 there to 0 at the rim.
---@param document Document
---@param node Node
---@param point vector
---@param radius number
---@param change fun(old: integer, weight: number, x: integer, y: integer): integer
function ground.dab(document, node, point, radius, change)
    local image, size, tiles = document.units[formats.REST], ground.size(node), {}
    local last = vector.create(image.width - 1, 0, image.height - 1)
    local centre = (node.entity:to_local(point) / size + vector.one / 2) * last
    local reach = vector.max(last * radius / vector.abs(size * node.entity.world_scale), vector.one)
    session.keep_alive()
    for y = math.max(math.ceil(centre.z - reach.z), 0), math.min(centre.z + reach.z, last.z) do
        for x = math.max(math.ceil(centre.x - reach.x), 0), math.min(centre.x + reach.x, last.x) do
            local share = 1 - ((x - centre.x) / reach.x) ^ 2 - ((y - centre.z) / reach.z) ^ 2
            if share > 0 then
                local key, place = formats.tile_of(x, y)
                tiles[key] = tiles[key] or table.clone(document.units[key])
                tiles[key][place] = change(tiles[key][place], share * share, x, y)
            end
        end
    end
    for key, tile in pairs(tiles) do
        history.put(document, key, tile)
    end
end

---For each frame: lets terrains see their images. A large one takes a while, and so is seen less often during a stroke.
function ground.publish()
    local start = session.clock()
    for _, document in pairs(documents.by_path) do
        if
            document.texels
            and document.published ~= document.revision
            and (start >= ground.publishes_at or not history.is_in_gesture)
        then
            documents.publish(document)
            ground.publishes_at = start + (session.clock() - start) / PUBLISHING_SHARE
        end
    end
end

return ground
