-- From the entries of a level's document to nodes: which have changed, and what the prefabs that they name make of them.

local documents = require("editor.core.documents")
local formats = require("editor.core.formats")
local prefab_entries = require("engine.prefab_entries")
local session = require("engine.session")
local shapes = require("editor.core.shapes")
local values = require("editor.core.values")

local BATCH = 500

local resolving = {
    ---Why each prefab that is missing or broken would not load. Its instances are shown empty, so that the rest of a level
    ---can still be edited.
    ---@type table<string, string>
    faults = {},
}

---The entry that an id is in. One that a variant inherits is in its root.
---@param units table<string, any>
---@param id string
---@return string
function resolving.entry_of(units, id)
    local first = id:match("^[^/]*")
    return units[first] and first or "root"
end

---@param entry table
---@return string?
function resolving.parent_in(entry)
    local parent = type(entry.parent) == "table" and entry.parent["$entity"] or entry.parent
    return type(parent) == "string" and parent:gsub("/root%f[/%z]", "") or nil
end

---Some entries as `prefab_entries` takes them, with stand-ins for those that they name. Their parents are left out.
---@param units table<string, any>
---@param keys string[]
---@param also? any More data that may name entities.
---@return table<string, table>
function resolving.excerpt(units, keys, also)
    local excerpt = { root = {} }
    ---@param item any
    local function add_named(item)
        local id = type(item) == "table" and (item["$entity"] or item.parent)
        local key = type(id) == "string" and resolving.entry_of(units, id)
        if key and id ~= "root" and not next(excerpt[key] or {}) then
            excerpt[key] = { prefab = not resolving.faults[units[key].prefab] and units[key].prefab or nil }
        end
    end
    values.map(also, add_named)
    for _, key in ipairs(keys) do
        local entry = units[key]
        if type(entry) ~= "table" then
            error(("the entity '%s' is no table"):format(key), 0)
        elseif entry.parent ~= nil then
            entry = values.with(entry, { "parent" }, nil)
        end
        values.map(entry.components, add_named)
        values.map(entry.overrides, add_named)
        -- A variant's own ids hide those of its base.
        for other in pairs(key == "root" and entry.prefab and units or {}) do
            excerpt[other] = excerpt[other] or other ~= formats.REST and {} or nil
        end
        excerpt[key] = entry
    end
    return excerpt
end

---A number that grows whenever a prefab changes, or one that it uses.
---@param path string
---@param seen table<string, true>
---@return integer
function resolving.stamp_of(path, seen)
    if seen[path] then
        return 0
    end
    seen[path] = true
    local stamp = documents.versions[path] or 0
    local is_open, document = pcall(documents.open, path)
    for _, entry in pairs(is_open and document.units or {}) do
        stamp = stamp
            + (
                type(entry) == "table" and type(entry.prefab) == "string" and resolving.stamp_of(entry.prefab, seen)
                or 0
            )
    end
    return stamp
end

---Marks the entries whose prefabs or behaviours have changed.
---@param level Level
function resolving.notice_others(level)
    local unseen = level.document.unseen
    shapes.project()
    if level.behaviours ~= shapes.revision then
        for key, entry in pairs(level.document.units) do
            unseen[key] = unseen[key] or type(entry) == "table" and (entry.prefab or entry.components) and true or nil
        end
    end
    for path, keys in pairs(level.epoch ~= documents.epoch and level.instances or {}) do
        local stamp = resolving.stamp_of(path, {})
        for key in pairs(level.stamps[path] ~= stamp and keys or {}) do
            unseen[key] = true
        end
        level.stamps[path] = stamp
    end
    level.behaviours, level.epoch = shapes.revision, documents.epoch
end

---The nodes of some entries, with an empty one for each instance of a prefab that would not load.
---@param excerpt table<string, table>
---@return Node[]
local function resolve_what_loads(excerpt)
    local is_whole, nodes = pcall(prefab_entries.resolve, excerpt)
    if is_whole then
        return nodes
    end
    local tried = {}
    for key, entry in pairs(excerpt) do
        local path = entry.prefab
        if type(path) == "string" and not tried[path] then
            session.keep_alive()
            local loads, thrown = pcall(prefab_entries.resolve, { root = { prefab = path } })
            tried[path], resolving.faults[path] = true, not loads and values.cause(thrown) or nil
        end
        if resolving.faults[path] then
            local own = table.clone(entry)
            own.prefab, own.components, own.overrides = nil, nil, nil
            excerpt[key] = own
        end
    end
    return prefab_entries.resolve(excerpt)
end

---The new nodes of the entries that have changed.
---@param level Level
---@return table<string, Node[]>
function resolving.changed_nodes(level)
    local units, fresh, keys = level.document.units, {}, {}
    ---@param batch string[]
    local function resolve_batch(batch)
        session.keep_alive()
        local is_in_batch = {}
        for _, key in ipairs(batch) do
            is_in_batch[key] = true
        end
        for _, node in ipairs(resolve_what_loads(resolving.excerpt(units, batch))) do
            node.entry = resolving.entry_of(units, node.id)
            if is_in_batch[node.entry] then
                node.parent = node.id == node.entry and node.id ~= "root" and resolving.parent_in(units[node.id])
                    or node.parent
                table.insert(fresh[node.entry], node)
            end
        end
    end
    for key in pairs(level.document.unseen) do
        local prefab = type(units[key]) == "table" and units[key].prefab
        if type(prefab) == "string" and not level.stamps[prefab] then
            local seen = {}
            local stamp = resolving.stamp_of(prefab, seen)
            if seen[level.path] then
                error(("%s cannot contain %s, as it would then contain itself"):format(level.path, prefab), 0)
            end
            level.stamps[prefab], level.instances[prefab] = stamp, {}
        end
        if prefab then
            resolving.faults[prefab] = nil
        end
        fresh[key] = key ~= formats.REST and {} or nil
        keys[#keys + 1] = fresh[key] and units[key] ~= nil and key or nil
    end
    for first = 1, #keys, BATCH do
        resolve_batch(table.move(keys, first, math.min(first + BATCH - 1, #keys), 1, {}))
    end
    return fresh
end

return resolving
