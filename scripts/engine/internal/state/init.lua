-- All of the simulation's state that Lua holds, gathered under one table, and the way back from such a table. A
-- snapshot copies what is gathered here, and a saved game spells it out.

local data = require("engine.internal.data")
local definitions = require("engine.internal.definitions")
local host = require("engine.internal.host")
local instances = require("engine.internal.instances")
local level_list = require("engine.internal.level_list")
local module_data = require("engine.internal.state.module_data")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local refitting = require("engine.internal.refitting")
local registrations = require("engine.internal.state.registrations")
local screens = require("engine.gui.screens")
local spawning = require("engine.internal.spawning")
local streams = require("engine.internal.streams")
local watchers = require("engine.internal.watchers")

---@class BehaviourState
---@field entity Entity
---@field name string
---@field instance table
---@field fitted table Sealed: its class, and the `Definition` that it was fitted to.
---@field given? table<string, any>
---@field is_started? boolean
---@field undo? Undo What its `start` did before it failed.
---@field members? table<string, table<Entity, any>> What a system has been told of.
---@field records? Record[]

---@class State
---@field behaviours BehaviourState[] Oldest first.
---@field entities { entity: Entity, records: Record[] }[]
---@field modules table<string, { changes: ModuleData?, records: Record[]? }>
---@field awake? table<string, Baseline> The modules that the game had required.
---@field levels LevelState
---@field digest integer
---@field interface? table Sealed; its first is a `GuiMemory`. A saved game has none.

local state = {}

---The game's modules, by name.
---@return Module[]
function state.game_modules()
    local found = {}
    for _, name in ipairs(data.names(modules.values)) do
        local module = modules.loaded[name]
        found[#found + 1] = module and module.baseline and module or nil
    end
    return found
end

---What messages call an owner.
---@param name string
---@param entity Entity?
---@return string
function state.describe(name, entity)
    return entity and ("%s on %s"):format(name, tostring(entity)) or name
end

---@return State
---@return string[] lost Describes what is not in it.
function state.collect()
    local lost, members = {}, {}
    ---@param task Registration
    local function lose(task)
        local owner, handler = owners.whole(task.owner), task.handler
        local place = type(handler) == "function" and ("%s:%d"):format(debug.info(handler, "sl")) or tostring(handler)
        local advice = "only one that attach starts is started again"
        table.insert(
            lost,
            ("%s: the task %s cannot be kept; %s"):format(state.describe(owner.name, owner.entity), place, advice)
        )
    end
    for _, watch in ipairs(watchers.all) do
        members[watch.owner] = watch.members
    end
    ---@type State
    local collected =
        { behaviours = {}, entities = {}, modules = {}, levels = level_list.state, digest = streams.digest }
    collected.awake, collected.interface = modules.take_stock(), data.seal({ data.copy(screens.memory) })
    for _, owner in ipairs(instances.all) do
        if not owner.is_ended then
            table.insert(collected.behaviours, {
                entity = owner.entity,
                name = owner.name,
                instance = owner.instance,
                fitted = data.seal({ owner.class, owner.definition }),
                given = owner.given,
                is_started = owner.is_started and not owner.undo,
                undo = owner.undo,
                members = members[owner],
                records = not owner.undo and registrations.collect(owner, owner.attachment, lose) or nil,
            })
        end
    end
    for entity, owner in pairs(owners.of_entity) do
        local records = registrations.collect(owner, nil, lose)
        collected.entities[#collected.entities + 1] = records and { entity = entity, records = records }
    end
    for name, module in pairs(modules.loaded) do
        if collected.awake[name] then
            local changes, records =
                module_data.collect(module.baseline), registrations.collect(module.owner, module.scope, lose)
            collected.modules[name] = (changes or records) and { changes = changes, records = records }
        end
    end
    table.sort(lost)
    return collected, lost
end

---The tables that are part of the state, though they are no part of another's data.
---@param collected State
---@return table[]
function state.identities(collected)
    local all = { level_list.data }
    for _, behaviour in ipairs(collected.behaviours) do
        table.insert(all, behaviour.instance)
    end
    for _, stream in pairs(streams.named) do
        table.insert(all, stream)
    end
    return all
end

---Ends all that Lua holds of the world, without a word to anyone. The host's world is then to be replaced.
function state.drop()
    spawning.forget_all()
    for _, module in ipairs(state.game_modules()) do
        registrations.cancel_state(module.owner)
        registrations.cancel_state(module.scope)
    end
    level_list.reset()
end

---@param behaviour BehaviourState
---@return InstanceOwner
local function adopt(behaviour)
    local class, fitted_to = behaviour.fitted[1], behaviour.fitted[2]
    local definition, given = definitions.of_class[class], behaviour.given
    if fitted_to ~= definition then
        given = definitions.refit(behaviour.instance, given, fitted_to, definition)
    end
    local owner = instances.adopt(behaviour.entity, behaviour.name, class, behaviour.instance, given)
    if behaviour.is_started then
        instances.mark_started(owner)
    end
    if behaviour.members then
        table.insert(watchers.all, { owner = owner, members = behaviour.members, is_behind = true })
    end
    return owner
end

---Goes on from a state, after `drop`, in the host's world that belongs to it. No `start` runs again, and each `attach` does.
---@param collected State
---@param before_attaching? fun() Runs once all the data is back.
function state.apply(collected, before_attaching)
    level_list.state, streams.digest = collected.levels, collected.digest
    screens.restore(collected.interface and collected.interface[1])
    local game_modules, adopted, news = state.game_modules(), {}, {}
    modules.keep_awake(collected.awake or modules.take_stock())
    local awake = modules.take_stock()
    for _, module in ipairs(game_modules) do
        local old = collected.awake and collected.awake[module.name]
        module_data.restore(module.baseline, (collected.modules[module.name] or {}).changes, old)
    end
    for index, behaviour in ipairs(collected.behaviours) do
        adopted[index] = adopt(behaviour)
    end
    if before_attaching then
        before_attaching()
    end
    for _, module in ipairs(game_modules) do
        if awake[module.name] then
            owners.declare_again(module.scope)
        end
    end
    for _, owner in ipairs(adopted) do
        if owner.is_started and not owner.is_ended and not owner.attachment then
            instances.attach(owner)
        end
    end
    for _, module in ipairs(game_modules) do
        registrations.restore(module.owner, module.scope, (collected.modules[module.name] or {}).records or {})
    end
    for index, owner in ipairs(adopted) do
        registrations.restore(owner, owner.attachment, collected.behaviours[index].records or {})
        owners.cancel_nameless(owner, news)
    end
    for _, entry in ipairs(collected.entities) do
        if entry.entity:is_alive() then
            registrations.restore((owners.split("restoring", entry.entity)), nil, entry.records)
        end
    end
    registrations.sort()
    for index, owner in ipairs(adopted) do
        local undo = collected.behaviours[index].undo
        if undo and not owner.is_ended then
            owner.undo = undo
            refitting.undo_start(owner)
        end
    end
    for _, line in ipairs(data.names(news)) do
        host.warn(line)
    end
end

return state
