-- Adds, deletes and rearranges a level's entities. All of it is for inside an edit.

local fields = require("editor.level.fields")
local history = require("editor.core.history")
local quat = require("engine.quat")
local tree = require("editor.level.tree")
local values = require("editor.core.values")

local structure = {}

---The `order` that puts an entity after all of a node's children.
---@param parent Node
---@return number?
function structure.last_order(parent)
    local last = parent.children[#parent.children]
    return last and math.floor(last.order) + 1
end

---Adds an entry at the end of its parent's children, and returns its id.
---@param level Level
---@param entry table
---@return string
function structure.add(level, entry)
    local id, parent = values.new_id(), fields.node(level, entry.parent or "root")
    entry = table.clone(values.plain(entry))
    entry.parent, entry.order = parent.id ~= "root" and parent.id or nil, entry.order or structure.last_order(parent)
    history.put(level.document, id, entry)
    return id
end

---What names them elsewhere stays, and finds them again after an undo.
---@param level Level
---@param tops Node[]
function structure.delete(level, tops)
    for _, top in ipairs(tops) do
        local inner = {}
        tree.each(top, function(node)
            if node.id == node.entry then
                history.put(level.document, node.id, nil)
            else
                inner[#inner + 1] = (node == top or node.above.entry ~= node.entry) and node or nil
            end
        end)
        for _, node in ipairs(inner) do
            if level.document.units[node.entry] then
                fields.set(level.document, node.id, {}, nil)
            end
        end
    end
end

---@param scale vector
---@return vector
local function nonzero(scale)
    return vector.create(scale.x ~= 0 and scale.x or 1, scale.y ~= 0 and scale.y or 1, scale.z ~= 0 and scale.z or 1)
end

---The position, rotation and scale under a parent that leave a node where it is.
---@param node Node
---@param parent Node
---@return table
function structure.transform_under(node, parent)
    local own, above = node.entity, parent.entity
    return {
        position = above:to_local(own.world_position),
        rotation = above.world_rotation:inverse() * own.world_rotation,
        scale = own.world_scale / nonzero(above.world_scale),
    }
end

---Whether a part of a transform is as good as another.
---@param a any
---@param b any
---@return boolean
function structure.is_near(a, b)
    return (type(a) == "vector" and vector.magnitude(a - b) or a:angle_to(b) / 100) < 1e-5
end

structure.IDENTITY = { position = vector.zero, rotation = quat.identity(), scale = vector.one }

---The orders that lie between two siblings. Those that only their ids keep apart are given orders first.
---@param level Level
---@param siblings Node[]
---@param place integer Of the one that is to come after.
---@return number low
---@return number high
local function make_room(level, siblings, place)
    local before, after = siblings[place - 1], siblings[place]
    if not (before and after) then
        local order = (before or after or { order = 0 }).order
        return before and order or order - 2, after and order or order + 2
    elseif after.order - before.order > 1e-4 then
        return before.order, after.order
    end
    -- The shorter side moves away, by enough to keep its own order.
    local from, to, way = place, #siblings, 1
    if place <= #siblings / 2 then
        from, to, way = 1, place - 1, -1
    end
    for index = from, to do
        fields.set(level.document, siblings[index].id, { "order" }, siblings[index].order + way * 2)
    end
    return before.order + math.min(way * 2, 0), after.order + math.max(way * 2, 0)
end

---Puts nodes under a parent, where they keep their places in the world.
---@param level Level
---@param tops Node[]
---@param parent Node
---@param before? Node The sibling to put them before; by default they come last.
function structure.reparent(level, tops, parent, before)
    local moved, siblings, place = {}, {}, nil
    for _, node in ipairs(tops) do
        moved[node.id] = true
        if node.id ~= node.entry then
            error(
                ("'%s' is part of a prefab: open that to move it, or unpack the instance"):format(
                    tree.name(level, node)
                ),
                0
            )
        end
    end
    if tree.is_under(parent, moved) then
        error("an entity cannot be put inside itself", 0)
    end
    for _, sibling in ipairs(parent.children) do
        place = sibling == before and #siblings + 1 or place
        siblings[#siblings + 1] = not moved[sibling.id] and sibling or nil
    end
    local low, high = make_room(level, siblings, place or #siblings + 1)
    for index, node in ipairs(tops) do
        for name, value in pairs(node.above ~= parent and structure.transform_under(node, parent) or {}) do
            if not structure.is_near(value, node[name]) then
                fields.set(level.document, node.id, { name }, value)
            end
        end
        fields.set(level.document, node.id, { "parent" }, parent.id)
        fields.set(level.document, node.id, { "order" }, low + (high - low) * index / (#tops + 1))
    end
end

return structure
