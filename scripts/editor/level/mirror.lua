-- Gives a node an entity that looks as it will in the game, with nothing on it that would act.

local prefab_entries = require("engine.prefab_entries")
local values = require("editor.core.values")
local world = require("engine.world")

local SHOWN = {}
for name in
    ("Model Shape Terrain Decal Particles Flare Sun Sky Fog PointLight SpotLight BakedLight PostProcess Animator Socket"):gmatch(
        "%a+"
    )
do
    SHOWN[name] = true
end

local mirror = {
    ---The tag of the entities that draw nothing to click on.
    ICON = "editor_icon",
}

---@param level Level
---@param node Node
---@param components table<string, table>
---@param by integer 1 as it gets them, and -1 as it loses them.
local function count(level, node, components, by)
    level.light_count = (level.light_count or 0) + ((components.Sun or components.Sky) and by or 0)
    for _, name in ipairs({ "engine.wiring", "Terrain", "BakedLight" }) do
        if components[name] then
            level.having = level.having or {}
            level.having[name] = level.having[name] or {}
            level.having[name][node.id] = by > 0 or nil
        end
    end
end

---The ids of the nodes with one of the few components that are kept track of.
---@param level Level
---@param name "engine.wiring"|"Terrain"|"BakedLight"
---@return table<string, true>
function mirror.having(level, name)
    return level.having and level.having[name] or {}
end

---@param level Level
---@param node Node
---@param old table<string, table>
---@param new table<string, table>
local function dress(level, node, old, new)
    local entity = node.entity
    for name, fields in pairs(old) do
        if SHOWN[name] and not values.equal(fields, new[name]) then
            entity:remove(name)
        end
    end
    for name, fields in pairs(new) do
        if SHOWN[name] and not values.equal(fields, old[name]) then
            level.needs_posing = level.needs_posing or name == "Animator"
            -- Some mistakes show only now, when the tree is half rebuilt. It raises them once it is done.
            local still = name == "Animator" and values.with(fields, { "applies_root_motion" }, false)
            local is_added, thrown = pcall(entity.add, entity, name, still or fields)
            level.refused = level.refused or not is_added and values.cause(thrown) or nil
            node.shown_ground = name ~= "Terrain" and node.shown_ground or nil
        end
    end
    count(level, node, old, -1)
    count(level, node, new, 1)
    if next(new) and not (new.Model or new.Shape or new.Terrain) and node.id ~= "root" then
        entity:add_tag(mirror.ICON)
    elseif next(old) then
        entity:remove_tag(mirror.ICON)
    end
end

---@param level Level
---@param node Node
function mirror.spawn(level, node)
    local is_enabled = node.enabled and not level.hidden[node.id]
    node.entity =
        world.spawn({ position = node.position, rotation = node.rotation, scale = node.scale, enabled = is_enabled })
    dress(level, node, {}, node.components)
end

---@param level Level
---@param node Node
---@param new Node
function mirror.update(level, node, new)
    local entity = node.entity
    entity.position, entity.rotation, entity.scale = new.position, new.rotation, new.scale
    entity.enabled = new.enabled and not level.hidden[node.id]
    dress(level, node, node.components, new.components)
end

---@param level Level
---@param node Node
function mirror.destroy(level, node)
    count(level, node, node.components, -1)
    node.entity:destroy()
end

---Spawns what an entry would draw, outside any level. Returns its root.
---@param entry table
---@return Entity
function mirror.preview(entry)
    local entities = {}
    for _, node in ipairs(prefab_entries.resolve({ root = entry })) do
        local place = { position = node.position, rotation = node.rotation, scale = node.scale, enabled = node.enabled }
        place.enabled = node.enabled and not node.components.Socket
        place.parent = node.id ~= "root" and (entities[node.parent] or entities.root) or nil
        entities[node.id] = world.spawn(place)
        for _, name in ipairs({ "Model", "Shape", "Terrain", "Particles" }) do
            if node.components[name] then
                entities[node.id]:add(name, node.components[name])
            end
        end
    end
    return entities.root
end

return mirror
