-- A brush that strews instances of a prefab over whatever is there. They go into one group for each prefab.

local brush = require("editor.viewport.brush")
local history = require("editor.core.history")
local popups = require("editor.core.popups")
local quat = require("engine.quat")
local references = require("editor.forms.references")
local shapes = require("editor.core.shapes")
local stage = require("engine.stage")
local structure = require("editor.level.structure")
local tree = require("editor.level.tree")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local TRIES_A_FRAME = 6
local UP = vector.create(0, 1, 0)
local GROUP_TAG = "scattered"

local scatter = {
    title = "Scatter",
    icon = "spray-can",
    order = 6,
    hint = "Choose a prefab, and drag to strew it. With Shift, the brush takes it away again.",
    prefab = "",
    radius = 3,
    spacing = 1.5,
    variation = 0.2,
    leans = false,
}

---@param ui Ui
function scatter.options(ui)
    references.asset(ui, {
        label = "Prefab to scatter",
        key = "scatter",
        shape = { asset = "prefab" },
        value = scatter.prefab,
        width = 120,
        set = function(path)
            scatter.prefab = path
        end,
    })
    scatter.radius = ui:number("Radius", scatter.radius, { min = 0.1, max = 100, unit = "m", width = 52 })
    scatter.spacing = ui:number("Spacing", scatter.spacing, { min = 0.05, max = 100, unit = "m", width = 52 })
    scatter.variation = ui:number("Vary size", scatter.variation, { min = 0, max = 0.9, width = 40 })
    scatter.leans = ui:checkbox("Lean", scatter.leans)
    ui:tooltip("Has each stand square to the ground, and not upright")
end

---@param level Level
---@return Entity[] groups
---@return Node? own
local function find_groups(level)
    if level.groups_of ~= level.shape_revision then
        level.groups_of, level.groups = level.shape_revision, {}
        for _, node in ipairs(level.nodes.root.children) do
            level.groups[#level.groups + 1] = node.tags and table.find(node.tags, GROUP_TAG) and node or nil
        end
    end
    local groups, own = {}, nil
    for index, node in ipairs(level.groups) do
        groups[index], own = node.entity, node.name == "Scattered " .. shapes.stem(scatter.prefab) and node or own
    end
    return groups, own
end

---@param group Node?
---@param centre vector
---@param reach number
---@return Node[]
local function near(group, centre, reach)
    local found = {}
    for _, node in ipairs(group and group.children or {}) do
        found[#found + 1] = vector.magnitude(node.entity.world_position - centre) < reach and node or nil
    end
    return found
end

---@param level Level
---@param hit SurfaceHit
local function strew(level, hit)
    local groups, group = find_groups(level)
    local dice, taken, across = values.dice, {}, quat.between(UP, hit.normal)
    for index, node in ipairs(near(group, hit.position, scatter.radius * 2 + scatter.spacing)) do
        taken[index] = node.entity.world_position
    end
    for _ = 1, TRIES_A_FRAME do
        local angle, distance = dice:number() * 2 * math.pi, math.sqrt(dice:number()) * scatter.radius
        local point = hit.position + across * vector.create(math.cos(angle), 0, math.sin(angle)) * distance
        local ground = stage.raycast(point + hit.normal * scatter.radius / 2, -hit.normal, groups)
        local is_free = ground ~= nil and vector.magnitude(ground.position - point) < scatter.radius / 2
        for _, other in ipairs(ground and taken or {}) do
            is_free = is_free and vector.magnitude(other - assert(ground).position) >= scatter.spacing
        end
        if ground and is_free then
            if not group then
                local id =
                    structure.add(level, { name = "Scattered " .. shapes.stem(scatter.prefab), tags = { GROUP_TAG } })
                tree.follow(level)
                group = level.nodes[id]
            end
            structure.add(level, {
                prefab = scatter.prefab,
                parent = group.id,
                position = group.entity:to_local(ground.position),
                rotation = quat.between(UP, scatter.leans and ground.normal or UP)
                    * quat.from_axis_angle(UP, dice:number() * 2 * math.pi),
                scale = scatter.variation > 0 and vector.one * math.round(
                    100 + (dice:number() * 2 - 1) * scatter.variation * 100
                ) / 100 or nil,
            })
            table.insert(taken, ground.position)
        end
    end
end

---@param ui Ui
---@param view View
---@param pointer EditorPointer
---@return boolean
function scatter.run(ui, view, pointer)
    local level = assert(workspaces.level())
    local groups, group = find_groups(level)
    local hit = pointer.direction and stage.raycast(pointer.origin, pointer.direction, groups)
    if hit then
        brush.draw(ui, view, hit, scatter.radius, pointer.shift)
    end
    if pointer.has_pressed and scatter.prefab == "" then
        popups.try(error, "Choose a prefab to scatter, in the toolbar.", 0)
    elseif hit and scatter.prefab ~= "" and (pointer.is_down or pointer.has_pressed) then
        popups.try(history.edit, "Scatter " .. shapes.stem(scatter.prefab), function()
            if pointer.shift then
                structure.delete(level, near(group, hit.position, scatter.radius))
            else
                strew(level, hit)
            end
        end)
    end
    return true
end

return scatter
