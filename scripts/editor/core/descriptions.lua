-- What the RON descriptions of models and textures hold, as shapes, and what is known of such a file, in words.

local descriptions = {}

local MODEL = {
    type = "table",
    order = { "scale", "lod_count", "collider", "collider_part", "materials" },
    fields = {
        scale = { type = "number", min = 0.0001, default = 1, doc = "A factor for the whole." },
        lod_count = { type = "integer", min = 1, max = 8, default = 4, doc = "At most so many levels of detail." },
        collider = {
            type = "string",
            choices = { "Mesh", "Convex", "Compound", "Box", "Sphere", "Capsule", "Cylinder" },
            default = "Mesh",
            doc = "What a collider of shape auto is.",
        },
        collider_part = {
            type = "string",
            is_optional = true,
            doc = "A part that is not drawn, and that colliders follow.",
        },
        materials = {
            type = "table",
            default = {},
            values = { type = "string", asset = "material", is_optional = true },
            doc = "Files in place of its own.",
        },
    },
}

local TEXTURE = {
    type = "table",
    order = { "colour_space", "compress", "mips", "max_size" },
    fields = {
        colour_space = {
            type = "string",
            choices = { "Srgb", "Linear", "Normals" },
            doc = "Left out, it follows the map that it is used as.",
        },
        compress = { type = "boolean", doc = "Left out, it is if it has over 256 by 256 texels." },
        mips = { type = "boolean", default = true, doc = "Whether it has smaller levels." },
        max_size = { type = "integer", min = 1, max = 8192, doc = "It is halved until no side is longer." },
    },
}

local SOUND = {
    type = "table",
    order = { "stream" },
    fields = { stream = { type = "boolean", doc = "Keeps it encoded in memory. Left out, a long one is." } },
}

local SHAPES = { model = MODEL, texture = TEXTURE, sound = SOUND }

---@param kind string?
---@return table?
function descriptions.shape_of(kind)
    return SHAPES[kind]
end

---The path of the description that goes with a file.
---@param path string
---@return string
function descriptions.path_of(path)
    return path:find("%.ron$") and path or path .. ".ron"
end

---@param facts AssetFacts
---@return string[]
function descriptions.clip_names(facts)
    local names = {}
    for index, clip in ipairs(facts.animations or {}) do
        names[index] = clip.name or ("#%d"):format(index - 1)
    end
    return names
end

---@param facts AssetFacts
---@return string
function descriptions.summary(facts)
    if facts.min and facts.max then
        local size = facts.max - facts.min
        return ("%.3g × %.3g × %.3g m, %d triangles"):format(size.x, size.y, size.z, facts.triangles or 0)
    elseif facts.width then
        return ("%d × %d texels"):format(facts.width, facts.height)
    elseif facts.sample_rate then
        return ("%.2f s, %d Hz, %s"):format(
            facts.duration,
            facts.sample_rate,
            facts.channels == 1 and "mono" or facts.channels .. " channels"
        )
    end
    return facts.family and ("%s %s"):format(facts.family, facts.style or "") or ""
end

return descriptions
