-- A prefab's entities as the editor shows them: a tree of nodes, each with an entity in the workspace's world. It
-- follows the document entry by entry, so an edit costs what it touches.

local mirror = require("editor.level.mirror")
local resolving = require("editor.level.resolving")
local session = require("engine.session")
local shapes = require("editor.core.shapes")
local values = require("editor.core.values")

---With more changes than this, sorting all siblings anew is quicker than placing each.
local FEW = 64
local MAX_DEPTH = 250

---@class Node
---@field id string
---@field entry string The unit of the document that it comes from.
---@field parent string? The id that its file names.
---@field above Node? What it hangs on.
---@field children Node[] In the order of spawning.
---@field entity Entity
---@field name string
---@field position vector
---@field rotation Quat
---@field scale vector
---@field enabled boolean
---@field order number
---@field tags? string[]
---@field components table<string, table> The fields that some file has set.
---@field [string] any

---@class Level: Workspace
---@field nodes table<string, Node>
---@field by_entity table<Entity, Node>
---@field of_entry table<string, Node[]>
---@field instances table<string, table<string, true>> The entries of each prefab.
---@field stamps table<string, integer> The version of each of those that they were made from.
---@field strays table<string, true> The nodes whose parents are missing.
---@field revision integer Counts all changes.
---@field shape_revision integer Counts those to the tree and its names.
---@field refused? string Why the world has not taken a component that has just changed.
---@field hidden table<string, true>
---@field locked table<string, true>

local tree = {}

---@param level Level
function tree.start(level)
    level.nodes, level.by_entity, level.of_entry, level.instances, level.stamps = {}, {}, {}, {}, {}
    level.strays, level.hidden, level.locked, level.revision, level.shape_revision = {}, {}, {}, 0, 0
    for key in pairs(level.document.units) do
        level.document.unseen[key] = true
    end
end

---Raises if a node would be its own ancestor.
---@param level Level
---@param incoming table<string, Node>
local function check_ancestry(level, incoming)
    for id, node in pairs(incoming) do
        ---@type Node?, Node?
        local above, old = node, level.nodes[id]
        for depth = 1, (old and old.parent == node.parent) and 0 or MAX_DEPTH do
            ---@cast above Node
            above = above.parent and (incoming[above.parent] or level.nodes[above.parent])
            if not above then
                break
            elseif above == node or depth == MAX_DEPTH then
                error(("'%s' would be inside itself, or too deep"):format(node.name ~= "" and node.name or id), 0)
            end
        end
    end
end

---@param a Node
---@param b Node
---@return boolean
local function is_before(a, b)
    if a.order ~= b.order then
        return a.order < b.order
    end
    return a.last_step < b.last_step or a.last_step == b.last_step and a.id < b.id
end

---Where a node is among sorted siblings, or would be.
---@param siblings Node[]
---@param node Node
---@return integer
function tree.place_among(siblings, node)
    local low, high = 1, #siblings + 1
    while low < high do
        local middle = math.floor((low + high) / 2)
        if is_before(siblings[middle], node) then
            low = middle + 1
        else
            high = middle
        end
    end
    return low
end

---@param loose table<Node, true> The nodes to take off their parents.
---@param is_few boolean
local function unlink(loose, is_few)
    local parents = {}
    for node in pairs(loose) do
        if node.above and is_few then
            table.remove(node.above.children, tree.place_among(node.above.children, node))
        elseif node.above then
            parents[node.above] = true
        end
        node.above, node.entity.parent = nil, nil
    end
    for parent in pairs(parents) do
        local kept = {}
        for _, child in ipairs(parent.children) do
            kept[#kept + 1] = not loose[child] and child or nil
        end
        parent.children = kept
    end
end

---@param level Level
---@param loose table<Node, true>
---@param is_few boolean
local function link(level, loose, is_few)
    local parents = {}
    for node in pairs(loose) do
        if level.nodes[node.id] == node and node.parent then
            local named = level.nodes[node.parent]
            local parent = named or level.nodes[node.parent:match("^[^/]*")] or level.nodes.root
            level.strays[node.id], parents[parent] = not named or nil, true
            node.above, node.entity.parent = parent, parent.entity
            table.insert(
                parent.children,
                is_few and tree.place_among(parent.children, node) or #parent.children + 1,
                node
            )
        end
    end
    for parent in pairs(is_few and {} or parents) do
        table.sort(parent.children, is_before)
    end
end

---The nodes that leave their places: those that go or move, those that hang on ones that go, and strays.
---@param level Level
---@param fresh table<string, Node[]>
---@param incoming table<string, Node>
---@return table<Node, true> loose
---@return Node[] gone
local function find_loose(level, fresh, incoming)
    local loose, gone = {}, {}
    for key in pairs(fresh) do
        for _, old in ipairs(level.of_entry[key] or {}) do
            local new = incoming[old.id]
            loose[old] = (not new or new.parent ~= old.parent or new.order ~= old.order) or loose[old]
            gone[#gone + 1] = not new and old or nil
            for _, child in ipairs(new and {} or old.children) do
                loose[child] = true
            end
        end
    end
    for id in pairs(level.strays) do
        loose[level.nodes[id]] = true
    end
    return loose, gone
end

---@param level Level
---@param new Node
---@param loose table<Node, true>
---@return Node
local function adopt(level, new, loose)
    local node = level.nodes[new.id]
    if node then
        level.shape_revision = level.shape_revision + (node.name ~= new.name and 1 or 0)
        mirror.update(level, node, new)
        node.tags, node.icon, node.words = nil, nil, nil
        for name, value in pairs(new) do
            node[name] = value
        end
        return node
    end
    new.children, new.last_step, loose[new] = {}, new.id:match("[^/]*$"), true
    mirror.spawn(level, new)
    level.nodes[new.id], level.by_entity[new.entity] = new, new
    return new
end

---Brings the tree up to its document. If that would not load, it raises, and the tree is whole all the same.
---@param level Level
function tree.follow(level)
    resolving.notice_others(level)
    if not next(level.document.unseen) then
        return
    end
    local fresh, incoming, count = resolving.changed_nodes(level), {}, 0
    for _, nodes in pairs(fresh) do
        for _, node in ipairs(nodes) do
            incoming[node.id] = node
        end
        count = count + 1
    end
    check_ancestry(level, incoming)
    level.document.unseen = {}
    local loose, gone = find_loose(level, fresh, incoming)
    unlink(loose, count <= FEW)
    for _, node in ipairs(gone) do
        level.nodes[node.id], level.by_entity[node.entity], level.strays[node.id] = nil, nil, nil
        mirror.destroy(level, node)
    end
    for key, nodes in pairs(fresh) do
        session.keep_alive()
        for index, new in ipairs(nodes) do
            nodes[index] = adopt(level, new, loose)
        end
        local old, prefab = level.of_entry[key], nodes[1] and level.document.units[key].prefab
        if old and old[1].prefab then
            level.instances[old[1].prefab][key] = nil
        end
        level.of_entry[key] = nodes[1] and nodes
        if nodes[1] then
            nodes[1].prefab = prefab
        end
        if prefab then
            level.instances[prefab][key] = true
        end
    end
    link(level, loose, count <= FEW)
    level.revision, level.shape_revision = level.revision + 1, level.shape_revision + (next(loose) and 1 or 0)
    local refused = level.refused
    if refused then
        level.refused = nil
        error(refused, 0)
    end
end

---Visits a node and all below it, parents first.
---@param node Node
---@param visit fun(node: Node)
function tree.each(node, visit)
    visit(node)
    for _, child in ipairs(node.children) do
        tree.each(child, visit)
    end
end

---Whether a set has the id of a node, or of one above it.
---@param node Node?
---@param ids table<string, any>
---@return boolean
function tree.is_under(node, ids)
    while node and not ids[node.id] do
        node = node.above
    end
    return node ~= nil
end

---@param level Level
---@param node Node
---@return string
function tree.name(level, node)
    local stem = node.id == "root" and level.path or node.prefab
    return node.name ~= "" and node.name or stem and values.label(shapes.stem(stem)) or node.last_step
end

---@param node Node
---@return string
function tree.icon(node)
    node.icon = node.icon or shapes.entity_icon(node.components)
    return node.prefab and node.icon == "axis-3d" and "package" or node.icon
end

return tree
