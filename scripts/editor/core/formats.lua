-- How each kind of file becomes units and back. A unit is what an edit replaces as a whole: an entity of a prefab, a
-- tile of an image, and for the rest the file. So no edit costs more in a large level than in a small one.

local project = require("engine.project")
local ron = require("editor.core.ron")
local table_text = require("engine.table_text")

local formats = {
    ---The unit of all that is in no other. A file that does not exist has no units at all.
    REST = "$rest",
    TILE = 32,
}

---@param path string
---@return boolean
function formats.is_prefab(path)
    return path:find("%.prefab$") ~= nil
end

---@param path string
---@param text string
---@return table<string, any>
function formats.parse(path, text)
    local value = path:find("%.ron$") and ron.parse(text, path) or table_text.parse(text, path)
    if type(value.format) == "number" and value.format > 1 then
        error(("%s has format %s, and needs a newer Moonseed"):format(path, tostring(value.format)), 0)
    elseif not formats.is_prefab(path) then
        return { [formats.REST] = value }
    elseif type(value.entities) ~= "table" or type(value.entities.root) ~= "table" then
        error(path .. ": a prefab has its entities by id, one of them the root", 0)
    end
    local units = value.entities
    units[formats.REST], value.entities = value, nil
    return units
end

---@param path string
---@param units table<string, any>
---@param earlier string? The text whose comments are to stay.
---@return string
function formats.write(path, units, earlier)
    local value = table.clone(units[formats.REST])
    if value[1] == nil then
        value.format = 1
    end
    if formats.is_prefab(path) then
        value.entities = table.clone(units)
        value.entities[formats.REST] = nil
    end
    if path:find("%.ron$") then
        return ron.write(value, earlier)
    end
    local is_written, text = pcall(table_text.write, value, earlier)
    return is_written and text or table_text.write(value)
end

---The key of the tile that has a texel, counted from 0, and the texel's place in that.
---@param x integer
---@param y integer
---@return string
---@return integer
function formats.tile_of(x, y)
    local side = formats.TILE
    return math.floor(x / side) .. "," .. math.floor(y / side), y % side * side + x % side + 1
end

---Calls a function for each stretch of a row that lies in one tile.
---@param size { width: integer, height: integer }
---@param visit fun(key: string, in_tile: integer, in_image: integer, count: integer)
local function each_stretch(size, visit)
    for y = 0, size.height - 1 do
        for x = 0, size.width - 1, formats.TILE do
            local key, place = formats.tile_of(x, y)
            visit(key, place, y * size.width + x + 1, math.min(formats.TILE, size.width - x))
        end
    end
end

---@param image ImageData
---@return table<string, any>
function formats.split_image(image)
    local units = { [formats.REST] = { kind = image.kind, width = image.width, height = image.height } }
    each_stretch(image --[[@as any]], function(key, in_tile, in_image, count)
        units[key] = units[key] or table.create(formats.TILE ^ 2, 0)
        table.move(image.texels, in_image, in_image + count - 1, in_tile, units[key])
    end)
    return units
end

---@param units table<string, any>
---@return ImageData
function formats.join_image(units)
    local image = table.clone(units[formats.REST])
    image.texels = table.create(image.width * image.height, 0)
    each_stretch(image, function(key, in_tile, in_image, count)
        table.move(units[key], in_tile, in_tile + count - 1, in_image, image.texels)
    end)
    return image
end

---What is on disk. It raises if that cannot be read.
---@param path string
---@param texels TexelKind? For an image.
---@return table<string, any> units
---@return string? text
function formats.read(path, texels)
    if texels then
        local image = project.read_image(path, texels)
        return image and formats.split_image(image) or {}, nil
    end
    local text = project.read(path)
    return text and formats.parse(path, text) or {}, text
end

return formats
