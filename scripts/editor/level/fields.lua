-- Reads and changes the fields of a level's entities. A field is a list of keys, like { "components", "Model", "tint" }.

local documents = require("editor.core.documents")
local history = require("editor.core.history")
local prefab_entries = require("engine.prefab_entries")
local resolving = require("editor.level.resolving")
local shapes = require("editor.core.shapes")
local tree = require("editor.level.tree")
local values = require("editor.core.values")

---These are one value each, and need no look at a base.
local SIMPLE =
    { name = true, position = true, rotation = true, scale = true, enabled = true, order = true, parent = true }

local fields = {}

---A node as its document has it now.
---@param level Level
---@param id string
---@return Node
function fields.node(level, id)
    if level.document.unseen[resolving.entry_of(level.document.units, id)] or not level.nodes[id] then
        tree.follow(level)
    end
    return level.nodes[id] or error(("there is no entity '%s'"):format(tostring(id)), 0)
end

---With the default, if no file sets it.
---@param node Node
---@param field string[]
---@return any
function fields.get(node, field)
    local value = values.at(node, field)
    if value == nil and field[3] and node.components[field[2]] then
        return values.at(shapes.component(field[2]), { "fields", field[3], "default" })
    end
    return value == nil and field[1] == "tags" and {} or value
end

---Has the host change the entry that an id is in.
---@param document Document
---@param change "set"|"revert"
---@param id string
---@param field string[]
---@param value any
local function rewrite(document, change, id, field, value)
    local units = document.units
    local key = resolving.entry_of(units, id)
    local excerpt = resolving.excerpt(units, { key }, value)
    local entry = change == "set" and prefab_entries.set(excerpt, id, field, value)
        or prefab_entries.revert(excerpt, id, field)
    history.put(document, key, entry[key] and values.with(entry[key], { "parent" }, units[key].parent))
end

---Inside an edit. For a component, nil removes it and a table adds it.
---@param document Document
---@param id string
---@param field string[]
---@param value any
function fields.set(document, id, field, value)
    local entry = document.units[id]
    value = values.plain(value)
    if entry and SIMPLE[field[1]] and not field[2] and not values.at(entry, { "overrides", "root" }) then
        if field[1] == "parent" and value == "root" then
            value = nil
        end
        history.put(document, id, values.with(entry, field, value))
    elseif value == nil and field[3] then
        rewrite(document, "revert", id, field, nil)
        -- What a base has set takes a word of its own to unset.
        if
            prefab_entries.origins(
                resolving.excerpt(document.units, { resolving.entry_of(document.units, id) }),
                id,
                { field }
            )[1]
        then
            rewrite(document, "set", id, field, nil)
        end
    else
        rewrite(document, "set", id, field, value)
    end
end

---@param document Document
---@param id string
---@param field string[]
function fields.revert(document, id, field)
    rewrite(document, "revert", id, field, nil)
end

---For each field, the file that has the last word on it, or false.
---@param level Level
---@param node Node
---@param all string[][]
---@return (string|false)[]
function fields.origins(level, node, all)
    if resolving.faults[node.prefab] then
        return table.create(#all, false)
    end
    local origins = prefab_entries.origins(resolving.excerpt(level.document.units, { node.entry }), node.id, all)
    for index, origin in ipairs(origins) do
        origins[index] = origin == "" and level.path or origin
    end
    return origins
end

---The prefab that a node is part of an instance of, and its id there.
---@param level Level
---@param node Node
---@return string? path
---@return string id
function fields.base_of(level, node)
    local inner = node.id == node.entry and "root"
        or node.id:match("^" .. node.entry:gsub("%p", "%%%0") .. "/(.*)")
        or node.id
    return level.document.units[node.entry].prefab, inner
end

---Inside an edit: sets a field in the prefab that a node comes from, and takes it out of the level.
---@param level Level
---@param node Node
---@param field string[]
---@param value any
function fields.set_in_base(level, node, field, value)
    local path, inner = fields.base_of(level, node)
    local base = documents.open(path or error("it is not part of an instance", 0))
    value = values.map_references(value, function(id)
        local named = level.nodes[id]
        if not (named and named.entry == node.entry) then
            error(
                ("the value names '%s', which %s does not have"):format(named and tree.name(level, named) or id, path),
                0
            )
        end
        return (select(2, fields.base_of(level, named)))
    end)
    fields.set(base, inner, field, value)
    documents.publish(base)
    fields.revert(level.document, node.id, field)
end

---What a level's file says of a node that is part of an instance.
---@param level Level
---@param node Node
---@return table
local function layer_of(level, node)
    local entry = level.document.units[node.entry]
    return node.id == node.entry and entry
        or values.at(entry, { "overrides", (select(2, fields.base_of(level, node))) })
        or {}
end

---The components that a level gives a node, and that the game does not have.
---@param level Level
---@param node Node
---@return string[]
function fields.unknown_components(level, node)
    local own, found = layer_of(level, node).components, {}
    for _, name in ipairs(values.names(own)) do
        found[#found + 1] = not (shapes.component(name) or values.at(own, { name, "$remove" })) and name or nil
    end
    return found
end

---What a level says of a node that is part of an instance, field by field. An instance's own place is left out.
---@param level Level
---@param node Node
---@return string[][]
function fields.overrides(level, node)
    local layer, found = layer_of(level, node), {}
    for _, name in
        ipairs(
            node.id == node.entry and node.id ~= "root" and { "enabled", "tags" }
                or { "name", "position", "rotation", "scale", "enabled", "tags" }
        )
    do
        found[#found + 1] = layer[name] ~= nil and { name } or nil
    end
    found[#found + 1] = node.id ~= node.entry and layer.order ~= nil and { "order" } or nil
    for _, component in ipairs(values.names(layer.components)) do
        found[#found + 1] = shapes.component(component) and { "components", component } or nil
    end
    return found
end

---Inside an edit: moves what a level overrides of a field or a component into the base.
---@param level Level
---@param node Node
---@param field string[]
function fields.apply(level, node, field)
    local value, unset = values.at(node, field), {}
    if field[1] == "components" and not field[3] and value then
        local all, overridden = {}, {}
        for index, name in ipairs(values.names(value)) do
            all[index] = { field[1], field[2], name }
        end
        for index, origin in ipairs(fields.origins(level, node, all)) do
            if origin == level.path then
                overridden[all[index][3]] = value[all[index][3]]
            end
        end
        for name, own in pairs(values.at(layer_of(level, node), field) or {}) do
            unset[#unset + 1] = not name:find("^%$") and values.at(own, { "$remove" }) and name or nil
        end
        value = overridden
    end
    fields.set_in_base(level, node, field, value)
    for _, name in ipairs(unset) do
        fields.set_in_base(level, node, values.joined(field, name), nil)
    end
end

---Inside an edit: deletes from an instance's prefab the parts that the level has deleted from the instance.
---@param level Level
---@param whole Node
function fields.apply_deletions(level, whole)
    local overrides = level.document.units[whole.id].overrides
    for _, inner in ipairs(values.names(overrides)) do
        if values.at(overrides, { inner, "$remove" }) then
            local base = documents.open(whole.prefab)
            -- Its children have gone from the instance with it, and would otherwise come back.
            local gone = { [inner] = true }
            local nodes = prefab_entries.resolve({ root = { prefab = whole.prefab } })
            for _, node in ipairs(nodes) do
                gone[node.id] = gone[node.id] or gone[node.parent]
            end
            for index = #nodes, 1, -1 do
                local id = nodes[index].id
                if gone[id] and base.units[id] then
                    history.put(base, id, nil)
                elseif gone[id] then
                    fields.set(base, id, {}, nil)
                end
            end
            documents.publish(base)
            local entry = values.with(level.document.units[whole.id], { "overrides", inner }, nil)
            entry.overrides = next(entry.overrides) and entry.overrides
            history.put(level.document, whole.id, entry)
        end
    end
end

return fields
