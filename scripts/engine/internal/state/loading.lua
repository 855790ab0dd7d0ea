-- Goes on from a saved game, in the levels and under the code as they are now. All of it loads, or nothing changes.

local Decoder = require("engine.internal.state.decoder")
local baseline = require("engine.internal.baseline")
local check = require("engine.internal.check")
local data = require("engine.internal.data")
local definitions = require("engine.internal.definitions")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local instances = require("engine.internal.instances")
local kept = require("engine.internal.state.kept")
local level_list = require("engine.internal.level_list")
local module_data = require("engine.internal.state.module_data")
local modules = require("engine.internal.modules")
local names = require("engine.internal.state.names")
local owners = require("engine.internal.owners")
local patch = require("engine.patch")
local prefab_instances = require("engine.internal.prefab_instances")
local prefab_store = require("engine.internal.prefab_store")
local random = require("engine.random")
local realms = require("engine.internal.mods.realms")
local save_store = require("engine.internal.save_store")
local saving = require("engine.internal.state.saving")
local snapshots = require("engine.internal.state.snapshots")
local state = require("engine.internal.state")
local store = require("engine.internal.store")
local streams = require("engine.internal.streams")

-- Each of these defines kinds of registration.
require("engine.task")
require("engine.tween")

local RECORD = {
    kind = "string",
    number = "number",
    due_in = "number",
    turn = "number",
    in_scope = "boolean",
    ordinal = "number",
    label = "string",
    is_ended = "boolean",
    fields = "table",
}

local loading = {}

---@param decoder Decoder
---@param encoded table[]?
---@return Record[]
local function decode_records(decoder, encoded)
    local records = {}
    for _, saved in ipairs(encoded or {}) do
        check.options("a registration", saved, RECORD)
        local record, kind = table.clone(saved), owners.kinds[saved.kind or ""]
        record.fields = decoder:fill({}, saved.fields or {})
        record.cell = saved.number and { decoder:cell(saved.number) }
        local types = kind and (record.ordinal and (kind.progress or {}) or kind.fields)
        local is_whole = types and pcall(check.options, "", record.fields, types)
        for name, expected in pairs(not record.is_ended and types or {}) do
            is_whole = is_whole and (record.fields[name] ~= nil or expected:find("nil") ~= nil)
        end
        records[#records + 1] = is_whole and record or nil
    end
    return records
end

---@param decoder Decoder
---@param members table<string, string[]>
---@param behaviour BehaviourState
local function decode_members(decoder, members, behaviour)
    behaviour.members = {}
    for name, keys in pairs(members) do
        behaviour.members[name] = {}
        for _, key in ipairs(keys) do
            local entity = decoder:entity(key)
            local is_of_host = store.is_alive(entity) and table.find(store.component_names(), name)
            behaviour.members[name][entity] = is_of_host and store.get(entity, name)
                or decoder.instances[Decoder.key_of(entity, name)]
        end
    end
end

---Gives a behaviour that is as its prefab made it what the game had made of it.
---@param decoder Decoder
---@param known table<any, string>
---@param behaviour BehaviourState
---@param saved table
local function decode_behaviour(decoder, known, behaviour, saved)
    local definition, changes = behaviour.fitted[2], {}
    for name, change in pairs(saved.changes or {}) do
        changes[definitions.present_name(definition, name)] = change
    end
    local encoded = patch.apply(saving.encode_untouched(known, definition, behaviour.given), changes)
    local decoded = decoder:fill({}, encoded)
    for key, value in pairs(decoded) do
        if type(key) ~= "string" or changes[key] ~= nil or behaviour.instance[key] == nil then
            behaviour.instance[key] = value
        end
    end
    for name in pairs(changes) do
        behaviour.instance[name] = decoded[name]
        if definition.properties[name] then
            behaviour.given = behaviour.given or {}
            behaviour.given[name] = true
        end
    end
    behaviour.instance.entity = behaviour.entity
    behaviour.is_started, behaviour.records = not saved.is_new, decode_records(decoder, saved.registered)
    if saved.members then
        decode_members(decoder, saved.members, behaviour)
    end
end

---Makes every behaviour that the world is to have, as yet with no saved data: first the saved ones, and then those that
---the prefabs have gained since.
---@param decoder Decoder
---@param scripts table
---@return BehaviourState[]
---@return table<BehaviourState, table> saved
local function make_behaviours(decoder, scripts)
    local placed, in_order, behaviours, saved_of = {}, {}, {}, {}
    ---@param entity Entity
    ---@param name string
    ---@param class table
    ---@param fields table?
    ---@return BehaviourState
    local function make(entity, name, class, fields)
        local instance, fitted = instances.build(entity, class, fields or {}), { class, definitions.of_class[class] }
        return { entity = entity, name = name, instance = instance, fitted = fitted, given = fields }
    end
    prefab_instances.each_placed(prefab_store.placed_behaviours(), function(entity, name, class, fields)
        placed[Decoder.key_of(entity, name)] = make(entity, name, class, fields)
        table.insert(in_order, Decoder.key_of(entity, name))
    end)
    for _, removed in ipairs(scripts.removed or {}) do
        placed[Decoder.key_of(decoder:entity(removed.entity), removed.name)] = nil
    end
    for _, saved in ipairs(scripts.behaviours) do
        local entity = decoder:entity(saved.entity)
        local key, class = Decoder.key_of(entity, saved.name), prefab_instances.class_named(saved.name)
        if not class then
            table.insert(decoder.warnings, ("the game no longer has the behaviour %s"):format(saved.name))
        elseif store.is_alive(entity) and not decoder.instances[key] and (placed[key] or not saved.is_placed) then
            local behaviour = placed[key] or make(entity, saved.name, class, nil)
            placed[key], saved_of[behaviour], decoder.instances[key] = nil, saved, behaviour.instance
            table.insert(behaviours, behaviour)
        elseif saved.changes then
            table.insert(
                decoder.warnings,
                ("%s no longer has %s, whose data is left out"):format(saved.entity, saved.name)
            )
        end
    end
    for _, key in ipairs(in_order) do
        behaviours[#behaviours + 1] = placed[key]
    end
    return behaviours, saved_of
end

---@param decoder Decoder
---@param taken Baseline
---@param saved table
---@return ModuleData
local function decode_module(decoder, taken, saved)
    local changes = { tables = {}, locals = {} }
    for place, change in pairs(saved.tables or {}) do
        local target = decoder:find(place)
        local initial = target and module_data.initial(taken, target)
        if initial then
            local contents, set = module_data.initial_contents(initial), decoder:fill({}, change.set)
            table.move({}, 1, set[1] ~= nil and #contents or 0, 1, contents)
            for _, key in ipairs(decoder:fill({}, change.removed or {})) do
                contents[key] = nil
            end
            for key, value in pairs(set) do
                contents[key] = value
            end
            table.insert(changes.tables, { target = target, contents = contents, was = { initial } })
        end
    end
    for key, change in pairs(saved.locals or {}) do
        local holder, name = key:match("^(.*)/@(.-)$")
        local value = decoder:decode(change.value)
        local body = holder and decoder:find(holder)
        for _, file_local in ipairs((body or not holder) and baseline.find_locals(taken, name or key, body) or {}) do
            table.insert(changes.locals, { name = file_local.name, value = value, was = { file_local, taken } })
        end
    end
    return changes
end

---@param decoder Decoder
---@param scripts table
---@return State
local function decode(decoder, scripts)
    local behaviours, saved_of = make_behaviours(decoder, scripts)
    local known = names.all()
    decoder:make_tables(scripts.tables or {})
    ---@type State
    local decoded = {
        behaviours = behaviours,
        entities = {},
        modules = {},
        digest = scripts.digest,
        levels = decoder:fill({}, scripts.levels),
    }
    level_list.check_saved(decoded.levels)
    assert(type(scripts.digest) == "number", "it has no digest")
    for _, behaviour in ipairs(behaviours) do
        if saved_of[behaviour] then
            decode_behaviour(decoder, known, behaviour, saved_of[behaviour])
        end
    end
    for _, key in ipairs(data.names(scripts.entities or {})) do
        table.insert(
            decoded.entities,
            { entity = decoder:entity(key), records = decode_records(decoder, scripts.entities[key]) }
        )
    end
    for name, saved in pairs(scripts.modules or {}) do
        local taken = modules.loaded[name] and not modules.is_engine(name) and modules.loaded[name].baseline
        decoded.modules[name] = taken
                and {
                    changes = decode_module(decoder, taken, saved),
                    records = decode_records(decoder, saved.registered),
                }
            or nil
    end
    for name, words in pairs(scripts.streams or {}) do
        assert(#words == 4, "a random stream has four numbers")
        table.move(words, 1, 4, 1, random.stream(name))
    end
    decoder:fill(level_list.data, scripts.level_data or {})
    return decoded
end

---Loads the code and the prefabs that a saved game needs. This raises if one has an error, before anything has changed.
---@param file table
---@param warnings string[]
local function prepare(file, warnings)
    for _, level in ipairs(file.scripts.levels.loaded or {}) do
        level_list.check("its level", level.path)
    end
    for _, spawned in ipairs(file.spawned) do
        if spawned.instance then
            prefab_instances.prepare(spawned.instance)
        end
    end
    for _, saved in ipairs(file.scripts.behaviours) do
        prefab_instances.class_named(saved.name)
    end
    for _, name in ipairs(data.names(file.scripts.modules or {})) do
        if modules.find(name) then
            modules.require_public(name)
        else
            table.insert(warnings, ("the game no longer has the module %s"):format(name))
        end
    end
end

---@param file table
---@param warnings string[]
local function replace_world(file, warnings)
    state.drop()
    local scripted = {}
    for index, saved in ipairs(file.scripts.behaviours) do
        scripted[index] = saved.entity
    end
    local firsts, left_out = save_store.load_world(file.world, file.spawned, file.made, scripted)
    table.move(left_out, 1, #left_out, #warnings + 1, warnings)
    streams.reset()
    local decoder = Decoder.create(firsts, warnings)
    local decoded = decode(decoder, file.scripts)
    for _, realm in ipairs(realms.in_order) do
        for _, key in ipairs((file.scripts.spawned_by or {})[realm.name] or {}) do
            table.insert(realm.entities, decoder:entity(key))
        end
    end
    state.apply(decoded)
    host.settle()
    kept.data = kept.gather(file, firsts)
end

---Not for while a tick or a callback runs.
---@param name string What messages call the saved game.
---@param file table All that its file holds.
---@return string[] warnings Describes what no longer fits the game, and was left out.
function loading.load(name, file)
    local warnings, missing = {}, {}
    for index, saved in ipairs(kept.missing_mods(file)) do
        missing[index] = ("; it was saved with the mod '%s', which is missing or off"):format(tostring(saved.name))
        warnings[index] = missing[index]:sub(3) .. "; that mod's data is kept"
    end
    local succeeded, thrown = pcall(prepare, file, warnings)
    if succeeded then
        local before = snapshots.take()
        succeeded, thrown = pcall(replace_world, file, warnings)
        if not succeeded then
            snapshots.restore(before, false)
        end
        snapshots.release(before)
    end
    if not succeeded then
        guard.captured = nil
        local reason = tostring(thrown):gsub("^scripts/engine/.-:%d+: (.*)$", "the file is damaged (%1)")
        error(("%s cannot be loaded: %s%s"):format(name, reason, table.concat(missing)), 0)
    end
    if realms.are_any then
        require("engine.internal.mods.membership").place_mains()
    end
    prefab_store.report_warnings()
    for _, warning in ipairs(warnings) do
        host.warn(("%s: %s"):format(name, warning))
    end
    return warnings
end

return loading
