-- What the editor knows of components, behaviours and files, from the schema.

local assets = require("engine.assets")
local schema = require("engine.schema")
local values = require("editor.core.values")

local COMPONENT_ICONS = {
    Model = "box",
    Shape = "cuboid",
    Terrain = "mountain",
    Camera = "video",
    Sun = "sun",
    PointLight = "lightbulb",
    SpotLight = "lamp-ceiling",
    Sky = "cloud-sun",
    Fog = "cloud-fog",
    Particles = "sparkles",
    AudioSource = "volume-2",
    AudioListener = "ear",
    Decal = "sticker",
    Flare = "sparkle",
    Trail = "spline",
    Wind = "wind",
    ProbeVolume = "grip",
    ReflectionProbe = "orbit",
    BakedLight = "cooking-pot",
    NavMesh = "route",
    NavLink = "route",
    NavAgent = "footprints",
    NavObstacle = "construction",
    Joint = "link",
    RigidBody = "weight",
    CharacterController = "person-standing",
    Collider = "square-dashed",
    Animator = "clapperboard",
    Ragdoll = "bone",
    Cloth = "flag",
    Foliage = "sprout",
    PostProcess = "aperture",
    ["engine.wiring"] = "cable",
}
---An entity has the icon of the first of these that it has.
local TELLING = ("Terrain Model Shape Camera Sun PointLight SpotLight Sky Fog Particles AudioSource Decal Collider"):split(
    " "
)
local FILE_ICONS = {
    prefab = "package",
    model = "box",
    clip = "film",
    material = "palette",
    texture = "image",
    sound = "volume-2",
    font = "type",
    particles = "sparkles",
    probes = "cooking-pot",
    anim_graph = "workflow",
    anim_set = "list",
    ragdoll = "bone",
    data = "table",
    script = "file-code",
    shader = "file-code",
}
local KINDS_BY_ENDING = { prefab = "prefab", data = "data", lua = "script", glsl = "shader" }

local shapes = {
    ---@type table<string, table>
    of_host = schema.components(),
    ---@type table<string, table>
    of_files = {},
    ---@type { config: table, behaviours: table<string, table>, errors: table<string, string> }?
    surveyed = nil,
    ---@type table<string, table>
    last_good = {},
    is_stale = true,
    ---Counts the times that behaviours have changed.
    revision = 0,
}

---The game's configuration and behaviours. One whose script is broken stays as it last was.
---@return { config: table, behaviours: table<string, table>, errors: table<string, string> }
function shapes.project()
    if shapes.is_stale then
        local found = schema.project()
        found.config = found.config or {}
        for name in pairs(found.errors) do
            found.behaviours[name] = shapes.last_good[name]
        end
        shapes.revision = shapes.revision + (values.equal(found.behaviours, shapes.last_good) and 0 or 1)
        shapes.surveyed, shapes.last_good, shapes.is_stale = found, found.behaviours, false
    end
    return shapes.surveyed
end

---@param name string
---@return table?
function shapes.component(name)
    return shapes.of_host[name] or shapes.project().behaviours[name]
end

---@param name string As in the reference.
---@return table
function shapes.file(name)
    shapes.of_files[name] = shapes.of_files[name] or schema.of(name)
    return shapes.of_files[name]
end

---@param name string
---@return string
function shapes.component_icon(name)
    return COMPONENT_ICONS[name] or shapes.of_host[name] and "component" or "file-code"
end

---Whether a component says what an entity is.
---@param name string
---@return boolean
function shapes.is_telling(name)
    return name ~= "Collider" and table.find(TELLING, name) ~= nil
end

---@param components table<string, table>
---@return string
function shapes.entity_icon(components)
    for _, name in ipairs(TELLING) do
        if components[name] then
            return COMPONENT_ICONS[name]
        end
    end
    local first = values.names(components)[1]
    return first and shapes.component_icon(first) or "axis-3d"
end

---@param path string
---@return string?
function shapes.kind_of(path)
    return KINDS_BY_ENDING[path:match("%.(%w+)$") or ""] or assets.kind_of(path)
end

---@param path string
---@return string
function shapes.file_icon(path)
    return FILE_ICONS[shapes.kind_of(path) or ""] or "file"
end

---The name of a file, without its folder and its endings.
---@param path string
---@return string
function shapes.stem(path)
    return path:match("([^/.]*)[^/]*$")
end

---The behaviour that a script is.
---@param path string
---@return string?
function shapes.behaviour_at(path)
    for name, shape in pairs(shapes.project().behaviours) do
        if shape.path == path then
            return name
        end
    end
    return nil
end

return shapes
