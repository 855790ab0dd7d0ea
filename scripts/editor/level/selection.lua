-- Which of a level's entities are selected, and how that shows.

local look = require("editor.look")
local tree = require("editor.level.tree")
local values = require("editor.core.values")

---Beyond so many, entities are selected all the same, but have no outline.
local MAX_MARKED = 2000
local OUTLINE = { colour = look.ORANGE, width = 2, through_walls = true }

local selection = {}

---Those that exist, in the order in which they were selected, and their ids as a set.
---@param level Level
---@return Node[]
---@return table<string, true>
function selection.nodes(level)
    local known = level.known_selection
    if not (known and known.ids == level.selection and known.revision == level.shape_revision) then
        known = { ids = level.selection, revision = level.shape_revision, nodes = {}, set = {} }
        for _, id in ipairs(level.selection) do
            known.nodes[#known.nodes + 1] = not known.set[id] and level.nodes[id] or nil
            known.set[id] = level.nodes[id] and true
        end
        level.known_selection = known
    end
    return known.nodes, known.set
end

---Those that are not inside another selected one. The root is left out.
---@param level Level
---@return Node[]
function selection.tops(level)
    local nodes, set = selection.nodes(level)
    local tops, others = {}, values.with(set, { "root" }, nil)
    for _, node in ipairs(nodes) do
        tops[#tops + 1] = node.above and not tree.is_under(node.above, others) and node or nil
    end
    return tops
end

---@param nodes Node[]
---@return Entity[]
function selection.entities(nodes)
    local entities = {}
    for index, node in ipairs(nodes) do
        entities[index] = node.entity
    end
    return entities
end

---@param level Level
---@param id string
function selection.toggle(level, id)
    local place = table.find(level.selection, id)
    level.selection = place and values.with(level.selection, { place }, nil) or values.joined(level.selection, id)
end

---Gives the selected entities and those inside them outlines, and the selected ones their colliders to draw.
---@param level Level
function selection.mark(level)
    local nodes = selection.nodes(level)
    local marked = level.marked or { outlined = {}, solid = {} }
    if marked.nodes ~= nodes then
        local outlined, count = {}, 0
        for _, top in ipairs(nodes) do
            if top.above and count < MAX_MARKED then
                tree.each(top, function(node)
                    count = count + 1
                    if count <= MAX_MARKED then
                        outlined[node.entity] = node.entity:get("Outline") or node.entity:add("Outline", OUTLINE)
                    end
                end)
            end
        end
        for entity in pairs(marked.outlined) do
            if not outlined[entity] and entity:is_alive() then
                entity:remove("Outline")
            end
        end
        marked.outlined = outlined
    end
    local primary = nodes[#nodes]
    local collider = primary and not primary.components.Terrain and primary.components.Collider or nil
    if marked.primary ~= primary or not values.equal(marked.collider, collider) then
        if marked.primary and marked.primary.entity:is_alive() then
            marked.primary.entity:remove("Collider")
        end
        if collider then
            -- A stage has none of the game's layers and materials.
            primary.entity:add("Collider", values.with(values.with(collider, { "layer" }, nil), { "material" }, nil))
        end
    end
    marked.nodes, marked.primary, marked.collider, level.marked = nodes, primary, collider, marked
end

return selection
