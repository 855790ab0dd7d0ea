-- Which levels are loaded, and which are on their way.

local channels = require("engine.internal.channels")
local check = require("engine.internal.check")
local data = require("engine.internal.data")
local kept_for_mods = require("engine.internal.state.kept")
local prefab_instances = require("engine.internal.prefab_instances")
local prefab_store = require("engine.internal.prefab_store")
local spawning = require("engine.internal.spawning")
local store = require("engine.internal.store")
local vm = require("engine.internal.vm")

---A background load goes by these paces and not by the disk's, so that it ends in the same tick in every run. Workers
---are many times faster, so as a rule no tick waits for them.
local TEXT_BYTES_PER_TICK = 128 * 1024
local MODEL_BYTES_PER_TICK = 512 * 1024

---@class LevelLoad
---@field path string
---@field replaces boolean
---@field keep Entity[]
---@field data table
---@field stage? "files"|"models"
---@field ticks? integer The length of the stage.
---@field elapsed? integer

local LOAD = {
    path = "string",
    replaces = "boolean",
    keep = "table",
    data = "table",
    stage = "string",
    ticks = "number",
    elapsed = "number",
}

---@class LevelState
---@field loaded { path: string, root: Entity }[] Oldest first, with some that have been destroyed.
---@field kept Entity[]
---@field coming LevelLoad[]

local level_list = {
    ---@type LevelState
    state = { loaded = {}, kept = {}, coming = {} },
    ---What the game keeps across levels. It stays the same table.
    data = {},
}
data.identities[level_list.data] = true

---For a fresh world.
function level_list.reset()
    level_list.state = { loaded = {}, kept = {}, coming = {} }
    table.clear(level_list.data)
end

---Raises unless the state that a saved game has is whole.
---@param state LevelState
function level_list.check_saved(state)
    local caller = "scripts.levels"
    check.options(caller, state, { loaded = "table", kept = "table", coming = "table" })
    assert(state.loaded and state.kept and state.coming, "a list of levels is missing")
    local entities = table.clone(state.kept)
    for _, level in ipairs(state.loaded) do
        assert(type(level.path) == "string" and typeof(level.root) == "Entity", "a level has no path or no root")
    end
    for _, load in ipairs(state.coming) do
        check.options(caller, load, LOAD)
        assert(load.path and load.keep and load.data, "a level that is on its way lacks a part")
        assert(not load.stage or load.ticks and load.elapsed, "a level that is on its way lacks its progress")
        table.move(load.keep, 1, #load.keep, #entities + 1, entities)
    end
    for index = 1, #entities do
        assert(typeof(entities[index]) == "Entity", "what is to be kept is no entity")
    end
end

---@generic T
---@param list T[]
---@param entity_of fun(item: T): Entity
local function drop_dead(list, entity_of)
    for index = #list, 1, -1 do
        if not store.is_alive(entity_of(list[index])) then
            table.remove(list, index)
        end
    end
end

---@return { path: string, root: Entity }[]
function level_list.living()
    drop_dead(level_list.state.loaded, function(level)
        return level.root
    end)
    return level_list.state.loaded
end

---Raises if a level cannot be loaded. Returns its normalised path.
---@param caller string
---@param path string
---@return string
function level_list.check(caller, path)
    prefab_instances.prepare({ prefab = path })
    return prefab_store.check(caller, path)
end

---Destroys entities, apart from any in them that are to be kept.
---@param tops Entity[]
---@param keep Entity[] Besides those that are always kept.
function level_list.destroy(tops, keep)
    local kept, doomed = {}, {}
    drop_dead(level_list.state.kept, function(entity)
        return entity
    end)
    local all = table.move(keep, 1, #keep, #level_list.state.kept + 1, table.clone(level_list.state.kept))
    for _, entity in ipairs(all) do
        kept[entity] = true
    end
    for _, top in ipairs(tops) do
        doomed[top] = not kept[top]
    end
    for _, entity in ipairs(all) do
        local above = store.is_alive(entity) and entity.parent
        while above and not (kept[above] or doomed[above]) do
            above = above.parent
        end
        if above and doomed[above] then
            entity:reparent(nil)
        end
    end
    for _, top in ipairs(tops) do
        if doomed[top] then
            spawning.destroy(top)
        end
    end
end

---@param caller string
---@param load LevelLoad
---@param before_event? function
---@return Entity root
function level_list.load(caller, load, before_event)
    local path = level_list.check(caller, load.path)
    if load.replaces then
        local tops = prefab_store.top_level()
        table.remove(tops, table.find(tops, vm.host_modules["engine.world"].root()))
        level_list.destroy(tops, load.keep)
        kept_for_mods.leave_level()
    end
    for key, value in pairs(load.data) do
        level_list.data[key] = value
    end
    local root = spawning.spawn({ prefab = path }, caller, true)
    table.insert(level_list.living(), { path = path, root = root })
    if before_event then
        before_event()
    end
    channels.emit(channels.GLOBAL, "level_loaded", path, root)
    return root
end

---@param load LevelLoad
---@param stage "files"|"models"
---@param ticks number
local function begin_stage(load, stage, ticks)
    load.stage, load.ticks, load.elapsed = stage, math.max(1, math.ceil(ticks)), 0
end

---Takes the oldest background load one tick further. One that raises is dropped.
function level_list.advance()
    local coming = level_list.state.coming
    local load = table.remove(coming, 1) --[[@as LevelLoad]]
    load.elapsed = (load.elapsed or 0) + 1
    if not load.stage then
        begin_stage(load, "files", prefab_store.start_reading(load.path) / TEXT_BYTES_PER_TICK)
    elseif load.elapsed >= load.ticks and load.stage == "files" then
        prefab_store.finish_reading()
        begin_stage(
            load,
            "models",
            prefab_store.load_models(level_list.check("levels", load.path)) / MODEL_BYTES_PER_TICK
        )
    elseif load.elapsed >= load.ticks then
        level_list.load("levels", load)
        return
    end
    table.insert(coming, 1, load)
end

---@param load LevelLoad
---@return number
function level_list.progress(load)
    return load.stage and ((load.stage == "models" and 1 or 0) + load.elapsed / load.ticks) / 2 or 0
end

return level_list
