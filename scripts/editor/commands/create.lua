-- The Create menu.

local fields = require("editor.level.fields")
local ground = require("editor.level.ground")
local history = require("editor.core.history")
local placing = require("editor.level.placing")
local quat = require("engine.quat")
local shapes = require("editor.core.shapes")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local TERRAIN = {
    size = { 64, 16, 64 },
    heights = { 0.25, 0.25, 0.25, 0.25 },
    layers = {
        { colour = { 0.36, 0.52, 0.27 } },
        { colour = { 0.55, 0.44, 0.3 } },
        { colour = { 0.47, 0.46, 0.45 }, slopes = { 0.7, 1.571 } },
    },
}
local SHAPE_ICONS = {
    box = "cuboid",
    sphere = "circle",
    cylinder = "cylinder",
    ramp = "triangle-right",
    stairs = "chart-no-axes-column-increasing",
}

---@type EditorCommand[]
local all = {}

---@param entry table
---@param submenu string?
---@param icon string
---@param height number?
local function offer(entry, submenu, icon, height)
    table.insert(all, {
        id = "create." .. entry.name:lower():gsub(" ", "_"),
        title = entry.name,
        menu = "Create",
        submenu = submenu,
        icon = icon,
        when = function()
            return workspaces.level() and not history.refusal
        end,
        run = function()
            local level = assert(workspaces.level())
            history.edit("Add " .. entry.name, function()
                placing.add_in_view(level, entry, height)
                -- Without one, its second layer would cover the first.
                if values.at(entry, { "components", "Terrain" }) then
                    ground.blend_map(level, fields.node(level, level.selection[1]))
                end
            end)
        end,
    })
end

---@param name string
---@param submenu string?
---@param height number
---@param rotation Quat?
local function offer_component(name, submenu, height, rotation)
    offer(
        { name = values.label(name), rotation = rotation, components = { [name] = {} } },
        submenu,
        shapes.component_icon(name),
        height
    )
end

offer({ name = "Empty" }, nil, "axis-3d")
for _, kind in ipairs(shapes.of_host.Shape.fields.kind.choices) do
    offer(placing.shape(kind), "Shape", SHAPE_ICONS[kind] or "cuboid")
end
offer(
    { name = "Terrain", components = { Terrain = TERRAIN, Collider = { shape = "height_field" } } },
    nil,
    "mountain",
    -4
)
offer({ name = "Trigger", components = { Collider = { trigger = true, size = { 2, 2, 2 } } } }, nil, "square-dashed", 1)
offer_component("PointLight", "Light", 2)
offer_component("SpotLight", "Light", 3, quat.from_euler(-math.pi / 2, 0, 0))
offer_component("Sun", "Light", 5, quat.from_euler(-0.9, 0.6, 0))
for _, name in ipairs({ "Sky", "Fog", "ProbeVolume", "ReflectionProbe" }) do
    offer_component(name, "Light", 2)
end
offer_component("Camera", nil, 2)
for _, name in ipairs({ "Particles", "AudioSource", "Decal", "NavMesh" }) do
    offer_component(name, nil, 0)
end

return all
