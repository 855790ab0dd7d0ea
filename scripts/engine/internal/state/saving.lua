-- Writes Lua's half of a saved game: each behaviour as a patch on what its prefab and its defaults give it, and of each
-- module just what the game has changed.

local Encoder = require("engine.internal.state.encoder")
local baseline = require("engine.internal.baseline")
local contributions = require("engine.internal.contributions")
local data = require("engine.internal.data")
local instances = require("engine.internal.instances")
local level_list = require("engine.internal.level_list")
local names = require("engine.internal.state.names")
local patch = require("engine.patch")
local prefab_instances = require("engine.internal.prefab_instances")
local prefab_store = require("engine.internal.prefab_store")
local realms = require("engine.internal.mods.realms")
local sandbox = require("engine.internal.sandbox")
local save_store = require("engine.internal.save_store")
local state = require("engine.internal.state")
local store = require("engine.internal.store")
local streams = require("engine.internal.streams")

local saving = {}

---A behaviour's data, as it is before the game has touched it.
---@param known table<any, string> Names.
---@param definition Definition
---@param placed table? The fields that its prefab gives it.
---@return table encoded
function saving.encode_untouched(known, definition, placed)
    local fields = table.clone(definition.template)
    for name, value in pairs(placed or {}) do
        fields[name] = value
    end
    fields.entity = nil
    local encoder = Encoder.create(known)
    encoder:count(fields)
    local encoded = encoder:contents(fields, "", 0)
    -- Its numbers for the tables that it holds twice would mean nothing among the saved ones.
    return encoder.apart[1] and {} or encoded
end

---@param encoder Encoder
---@param records Record[]?
---@param path string
---@return table[]?
local function encode_records(encoder, records, path)
    local encoded = {}
    for _, record in ipairs(records or {}) do
        local saved, lost = table.clone(record), #encoder.lost
        saved.cell, saved.fields =
            nil, record.fields and encoder:contents(record.fields, path .. ": a " .. record.kind, 0)
        local says_something = not record.ordinal or record.is_ended or record.due_in
        encoded[#encoded + 1] = says_something and #encoder.lost == lost and saved or nil
    end
    return encoded[1] and encoded
end

---@param members table<string, table<Entity, any>>?
---@return table<string, string[]>?
local function encode_members(members)
    if not members then
        return nil
    end
    local encoded = {}
    for name, told in pairs(members) do
        encoded[name] = {}
        for entity in pairs(told) do
            table.insert(encoded[name], save_store.key_of(entity))
        end
        table.sort(encoded[name])
    end
    return encoded
end

---@param behaviour BehaviourState
---@return table
local function own_data(behaviour)
    local fields, template = {}, behaviour.fitted[2].template
    for key, value in pairs(behaviour.instance) do
        -- A function that the definition has given it comes from there again.
        if key ~= "entity" and not (type(value) == "function" and value == template[key]) then
            fields[key] = value
        end
    end
    return fields
end

---@param encoder Encoder
---@param behaviour BehaviourState
---@param placed table?
---@return table
local function encode_behaviour(encoder, behaviour, placed)
    local path, definition = state.describe(behaviour.name, behaviour.entity), behaviour.fitted[2]
    local untouched = saving.encode_untouched(encoder.names, definition, placed)
    local now = encoder:contents(own_data(behaviour), path .. ": self", 0)
    for name, default in pairs(definition.template) do
        if type(default) == "function" and behaviour.instance[name] == default then
            untouched[name] = nil
        end
    end
    local changes = patch.diff(untouched, now)
    for name in pairs(not placed and behaviour.given or {}) do
        -- What a script has given it stays, even while that equals the default.
        changes[name] = changes[name] == nil and type(now[name]) ~= "table" and now[name] or changes[name]
    end
    return {
        entity = save_store.key_of(behaviour.entity),
        name = behaviour.name,
        changes = next(changes) and changes,
        is_new = not behaviour.is_started or nil,
        is_placed = placed and true,
        members = encode_members(behaviour.members),
        registered = encode_records(encoder, behaviour.records, path),
    }
end

---The entries of a module's table that differ from what its file put there. A list is one value.
---@param changed ChangedTable
---@return table set
---@return any[] removed
local function difference(changed)
    local was, set, removed, is_list_changed = changed.was[1], {}, {}, false
    for key, value in pairs(changed.contents) do
        if not data.same(value, was[key]) then
            set[key], is_list_changed = value, is_list_changed or type(key) == "number"
        end
    end
    for key in pairs(was) do
        if changed.contents[key] == nil and key ~= baseline.METATABLE then
            table.insert(removed, key)
            is_list_changed = is_list_changed or type(key) == "number"
        end
    end
    return table.move(changed.contents, 1, is_list_changed and #changed.contents or 0, 1, set), removed
end

---Whether all of a file's locals of this one's name have its value, so that the name is enough.
---@param changed ChangedLocal
---@return boolean
local function is_unambiguous(changed)
    for _, other in ipairs(baseline.find_locals(changed.was[2], changed.name, nil)) do
        if not data.same(baseline.live_value(other), changed.value) then
            return false
        end
    end
    return true
end

---@param encoder Encoder
---@param name string
---@param module { changes: ModuleData?, records: Record[]? }
---@return table?
local function encode_module(encoder, name, module)
    local tables, locals = {}, {}
    for _, changed in ipairs(module.changes and module.changes.tables or {}) do
        local place, set, removed = encoder.names[changed.target], difference(changed)
        if place then
            local path = place:gsub(":$", "")
            tables[place] =
                { set = encoder:contents(set, path, 0), removed = removed[1] and encoder:contents(removed, path, 0) }
        else
            encoder:lose(name, "a table that only a closure holds")
        end
    end
    for _, changed in ipairs(module.changes and module.changes.locals or {}) do
        local holder = encoder.names[changed.was[1].holder]
        local key = is_unambiguous(changed) and changed.name or holder and holder .. "/@" .. changed.name
        if not key then
            encoder:lose(name .. ":@" .. changed.name, "one of several locals of one name")
        elseif not locals[key] then
            locals[key] = { value = encoder:encode(changed.value, name .. ":@" .. changed.name, 0) }
        end
    end
    if module.changes and module.changes.buffers then
        encoder:lose(name, "what has been written into a buffer that the file made")
    end
    local registered = encode_records(encoder, module.records, name)
    return (next(tables) or next(locals) or registered)
        and { tables = next(tables) and tables, locals = next(locals) and locals, registered = registered }
end

---@param encoder Encoder
---@param collected State
local function count_all(encoder, collected)
    local holders = { collected.levels, level_list.data }
    ---@param records Record[]?
    local function add_records(records)
        for _, record in ipairs(records or {}) do
            holders[#holders + 1] = record.fields
        end
    end
    for _, behaviour in ipairs(collected.behaviours) do
        table.insert(holders, behaviour.instance)
        add_records(behaviour.records)
    end
    for _, entry in ipairs(collected.entities) do
        add_records(entry.records)
    end
    for _, module in pairs(collected.modules) do
        local locals = {}
        for _, changed in ipairs(module.changes and module.changes.tables or {}) do
            table.insert(holders, changed.contents)
        end
        for _, changed in ipairs(module.changes and module.changes.locals or {}) do
            -- Several functions may hold one local, which is written once if its name is enough.
            locals[is_unambiguous(changed) and changed.name or changed] = changed.value
        end
        for _, value in pairs(locals) do
            table.insert(holders, { value })
        end
        add_records(module.records)
    end
    for _, holder in ipairs(holders) do
        encoder:count(holder)
    end
end

---For each mod whose scripts have spawned anything, the keys of that.
---@return table<string, string[]>?
local function encode_spawned_by()
    local by_mod = {}
    for _, realm in ipairs(realms.in_order) do
        local keys = {}
        for _, entity in ipairs(realm.entities) do
            keys[#keys + 1] = store.is_alive(entity) and save_store.key_of(entity) or nil
        end
        by_mod[realm.name] = keys[1] and keys
    end
    return next(by_mod) and by_mod
end

---@return table scripts
---@return string[] lost Describes what is not in it, each with its path.
function saving.encode()
    local collected, lost = state.collect()
    local encoder, placed = Encoder.create(names.all()), {}
    encoder.lost = lost
    count_all(encoder, collected)
    local saved =
        { behaviours = {}, removed = {}, entities = {}, modules = {}, streams = {}, digest = collected.digest }
    prefab_instances.each_placed(prefab_store.placed_behaviours(), function(entity, name, _, fields)
        local owner = instances.find(entity, name)
        if owner then
            placed[owner.instance] = fields
        else
            table.insert(saved.removed, { entity = save_store.key_of(entity), name = name })
        end
    end)
    for index, behaviour in ipairs(collected.behaviours) do
        saved.behaviours[index] = encode_behaviour(encoder, behaviour, placed[behaviour.instance])
    end
    for _, entry in ipairs(collected.entities) do
        saved.entities[save_store.key_of(entry.entity)] = encode_records(encoder, entry.records, tostring(entry.entity))
    end
    for _, name in ipairs(data.names(collected.modules)) do
        saved.modules[name] = encode_module(encoder, name, collected.modules[name])
    end
    for _, writer in ipairs(contributions.writers) do
        -- So that it is loaded, and writes again.
        saved.modules[writer.name] = saved.modules[writer.name] or {}
    end
    for name, stream in pairs(streams.named) do
        saved.streams[name] = { unpack(stream) }
    end
    level_list.living()
    saved.levels = encoder:contents(collected.levels, "levels", 0)
    saved.level_data = encoder:contents(level_list.data, "levels.data()", 0)
    saved.tables, saved.spawned_by = encoder:finish(), encode_spawned_by()
    for name, value in pairs(sandbox.declared_data() or {}) do
        if not encoder.names[value] then
            encoder:lose("_G." .. tostring(name), "a global")
        end
    end
    return saved, lost
end

return saving
