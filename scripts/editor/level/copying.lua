-- Takes entities out of a level as entries that stand by themselves, and puts such entries in: for copying, pasting,
-- making a prefab and unpacking one. All that changes a level is for inside an edit.

local documents = require("editor.core.documents")
local fields = require("editor.level.fields")
local files = require("editor.core.files")
local formats = require("editor.core.formats")
local history = require("editor.core.history")
local resolving = require("editor.level.resolving")
local shapes = require("editor.core.shapes")
local structure = require("editor.level.structure")
local tree = require("editor.level.tree")
local values = require("editor.core.values")

local copying = {}

---A node with all that its files say of it, as an entry that needs no prefab.
---@param node Node
---@return table
local function flattened(node)
    local entry =
        { name = node.name ~= "" and node.name or nil, tags = node.tags, order = node.order ~= 0 and node.order or nil }
    entry.components, entry.parent = next(node.components) and node.components or nil, node.above and node.above.id
    for name, default in pairs(structure.IDENTITY) do
        entry[name] = not structure.is_near(node[name], default) and node[name] or nil
    end
    if not node.enabled then
        entry.enabled = false
    end
    return values.plain(entry)
end

---An entry in which each entity that it names has the id that a function gives it.
---@param entry table
---@param rename fun(id: string): string?
---@return table
local function renamed(entry, rename)
    entry = values.map_references(entry, rename)
    for inner, layer in pairs(type(entry.overrides) == "table" and entry.overrides or {}) do
        local parent = type(layer.parent) == "string" and rename(layer.parent)
        entry = parent and values.with(entry, { "overrides", inner, "parent" }, parent) or entry
    end
    local parent = type(entry.parent) == "string" and rename(entry.parent)
    if parent then
        return values.with(entry, { "parent" }, parent ~= "root" and parent or nil)
    end
    return entry
end

---Renames ids, and with each the paths that start with it.
---@param new_ids table<string, string>
---@return fun(id: string): string?
local function renamer(new_ids)
    return function(id)
        local first, rest = id:match("^([^/]*)/(.*)$")
        return new_ids[id]
            or new_ids[first or false] and (new_ids[first] == "root" and "" or new_ids[first] .. "/") .. rest
    end
end

---Nodes and all below them as entries, by their ids. An instance stays one, and a part of one is flattened.
---@param level Level
---@param tops Node[]
---@return table<string, table>
function copying.extract(level, tops)
    local entries = {}
    for _, top in ipairs(tops) do
        tree.each(top, function(node)
            if node.id == node.entry then
                entries[node.id] =
                    values.with(level.document.units[node.id], { "parent" }, node.above and node.above.id)
            elseif not entries[node.entry] then
                entries[node.id] = flattened(node)
            end
        end)
    end
    return entries
end

---The same for another place, with the outermost ones where they are in the world.
---@param level Level
---@param tops Node[]
---@return table<string, table>
function copying.copy(level, tops)
    local entries = copying.extract(level, tops)
    for _, top in ipairs(tops) do
        local entry = table.clone(entries[top.id])
        for name, value in pairs(structure.transform_under(top, level.nodes.root)) do
            entry[name] = not structure.is_near(value, top[name]) and values.plain(value) or entry[name]
        end
        entry.parent, entries[top.id] = nil, entry
    end
    return entries
end

---Adds entries, under new ids if theirs are taken, and selects the outermost. What they name among themselves follows.
---@param level Level
---@param entries table<string, table>
function copying.insert(level, entries)
    local new_ids, tops, old_ids, orders = {}, {}, values.names(entries), {}
    for _, id in ipairs(old_ids) do
        -- What has been cut keeps its id, so that all that names it finds it again.
        local is_free = id:find("^[%w_]+$") and not (level.nodes[id] or level.document.units[id])
        new_ids[id] = is_free and id or values.new_id()
        if type(entries[id]) ~= "table" then
            error("those are no entities", 0)
        end
    end
    table.sort(old_ids, function(a, b)
        local first, second = tonumber(entries[a].order) or 0, tonumber(entries[b].order) or 0
        return first < second or first == second and a < b
    end)
    local rename = renamer(new_ids)
    for place, id in ipairs(old_ids) do
        local parent, entry = resolving.parent_in(entries[id]), table.clone(renamed(entries[id], rename))
        if not (parent and rename(parent)) then
            local above = level.nodes[parent or "root"] or level.nodes.root
            orders[above] = orders[above] and orders[above] + 1 or structure.last_order(above) or 0
            entry.parent, entry.order, tops[#tops + 1] = above.above and above.id, orders[above], new_ids[id]
        elseif not entry.order then
            -- Their old ids had kept them in order.
            entry.order = place / (#old_ids + 1) / 1000
        end
        history.put(level.document, new_ids[id], values.plain(entry))
    end
    level.selection = tops
end

---Has the rest of a level name entities by their new ids.
---@param level Level
---@param rename fun(id: string): string?
local function rename_everywhere(level, rename)
    for key, entry in pairs(table.clone(level.document.units)) do
        if key ~= formats.REST and (entry.components or entry.overrides or entry.parent) then
            history.put(level.document, key, renamed(entry, rename))
        end
    end
end

---Takes the fields that name something outside out of an entry or one of its overrides, and returns those as a layer.
---@param entry table
---@param is_inside fun(id: string): any
---@return table entry
---@return table? layer
local function without_outside(entry, is_inside)
    local layer = nil
    for component, own in pairs(entry.components or {}) do
        for name, value in pairs(own) do
            local names_outside = false
            values.map_references(value, function(id)
                names_outside = names_outside or not is_inside(id)
                return nil
            end)
            if names_outside then
                local keys = { "components", component, name }
                entry, layer = values.with(entry, keys, nil), values.with(layer, keys, value)
            end
        end
    end
    return entry, layer
end

---Moves nodes into a new prefab, and puts an instance of that in their place.
---@param level Level
---@param tops Node[]
---@param path string
function copying.make_prefab(level, tops, path)
    local first, is_alone = tops[1], tops[2] == nil
    local entries, inner_ids, outer_ids = copying.extract(level, tops), {}, {}
    local id = is_alone and first.id == first.entry and first.id or values.new_id()
    for old in pairs(entries) do
        inner_ids[old] = is_alone and old == first.id and "root" or old:find("/") and values.new_id() or old
        outer_ids[old] = inner_ids[old] == "root" and id or id .. "/" .. inner_ids[old]
    end
    local to_inner, made = renamer(inner_ids), { root = { name = values.label(path:match("([^/]*)%.prefab$")) } }
    local instance = {
        prefab = path,
        parent = first.above.above and first.above.id,
        order = first.order ~= 0 and first.order or nil,
    }
    instance.position = first.position
    for old, whole in pairs(entries) do
        local entry, layer = without_outside(whole, to_inner)
        for part, override in pairs(whole.overrides or {}) do
            local kept, outside = without_outside(override, to_inner)
            if outside then
                entry = values.with(entry, { "overrides", part }, kept)
                instance.overrides = values.with(instance.overrides, { to_inner(old .. "/" .. part) }, outside)
            end
        end
        entry = table.clone(renamed(entry, to_inner))
        if inner_ids[old] == "root" then
            instance.rotation, instance.components = entry.rotation, layer and layer.components
            entry.parent, entry.order, entry.position, entry.rotation = nil, nil, nil, nil
        else
            instance.overrides = layer and values.with(instance.overrides, { inner_ids[old] }, layer)
                or instance.overrides
            if table.find(tops, level.nodes[old]) then
                local place = structure.transform_under(level.nodes[old], first.above --[[@as Node]])
                place.position, entry.parent = place.position - first.position, nil
                for name, value in pairs(place) do
                    entry[name] = not structure.is_near(value, structure.IDENTITY[name]) and value or nil
                end
            end
        end
        made[inner_ids[old]] = entry
    end
    files.create(path, { entities = made })
    structure.delete(level, tops)
    history.put(level.document, id, values.plain(instance))
    rename_everywhere(level, renamer(outer_ids))
    level.selection = { id }
end

---Raises if an instance has a behaviour whose script has never loaded, as its nodes then lack that behaviour's values.
---@param entry table
local function check_scripts(entry)
    local survey, used, all = shapes.project(), {}, { entry }
    resolving.stamp_of(entry.prefab, used)
    for path in pairs(used) do
        table.insert(all, documents.open(path).units)
    end
    values.map(next(survey.errors) and all, function(item)
        for _, name in ipairs(values.names(type(item) == "table" and item or nil)) do
            if survey.errors[name] and not survey.behaviours[name] then
                error(("mend the script of %s first, or its values would be lost"):format(name), 0)
            end
        end
    end)
end

---Replaces an instance with entities of the level's own.
---@param level Level
---@param id string
function copying.unpack(level, id)
    local nodes, new_ids = level.of_entry[fields.node(level, id).entry], {}
    check_scripts(level.document.units[nodes[1].entry])
    for _, node in ipairs(nodes) do
        new_ids[node.id] = node.id == node.entry and node.id or values.new_id()
    end
    for _, node in ipairs(nodes) do
        local entry = table.clone(flattened(node))
        if node.id ~= node.entry then
            entry.order = node.order + tree.place_among(node.above.children, node) / (#node.above.children + 1) / 1000
            entry.name = entry.name or node.last_step
        end
        entry.parent = entry.parent ~= "root" and entry.parent or nil
        history.put(level.document, new_ids[node.id], entry)
    end
    rename_everywhere(level, function(old)
        return new_ids[old]
    end)
end

return copying
