local check = require("engine.internal.check")
local data_store = require("engine.internal.data_store")
local host = require("engine.internal.host")
local level_list = require("engine.internal.level_list")
local phase = require("engine.internal.phase")
local store = require("engine.internal.store")

---Loads and unloads levels, which are prefabs. Each load ends with the event `level_loaded`, given the level's path and
---its root. The world's root, with the main script and the systems, outlives every level.
---@class engine.levels
local levels = {}

---What `levels.load` and `levels.add` may be told.
---@class LevelOptions
---@field background? boolean Reads its files and models while the game goes on, and spawns it at the start of a later tick.
---@field keep? Entity[] These outlive this one change, with their descendants.
---@field data? table Copied into `levels.data()` just before the level spawns.

local OPTIONS = { background = "boolean", keep = "table", data = "table" }

---@param caller string
---@param replaces boolean
---@param path string
---@param options LevelOptions?
---@return Entity?
local function start(caller, replaces, path, options)
    check.type(caller, "path", path, "string")
    check.type(caller, "options", options, "table?")
    phase.check_writable(caller)
    options = options or {}
    check.options(caller, options, OPTIONS)
    for _, entity in pairs(options.keep or {}) do
        store.check_alive(caller .. ": keep", entity)
    end
    local load = { replaces = replaces, keep = table.clone(options.keep or {}), data = table.clone(options.data or {}) }
    local is_background = options.background and host.file_exists(path)
    load.path = is_background and data_store.normalise(path) or level_list.check(caller, path)
    if replaces then
        table.clear(level_list.state.coming)
    end
    if options.background then
        table.insert(level_list.state.coming, load)
        return nil
    end
    return level_list.load(caller, load)
end

---Destroys every entity but the world's root and those that are kept, and spawns a level. Returns its root, or in the
---background nothing. If the level has an error, nothing changes. It ends any loads that are on their way.
---@param path string
---@param options? LevelOptions
---@return Entity?
function levels.load(path, options)
    return start("levels.load", true, path, options)
end

---Like `load`, beside all that is there.
---@param path string
---@param options? LevelOptions
---@return Entity?
function levels.add(path, options)
    return start("levels.add", false, path, options)
end

---Destroys a level's root and all below it that is not kept. Given a path, it does so for each level loaded from there,
---and ends the loads of it that are on their way.
---@param level Entity|string
function levels.unload(level)
    check.type("levels.unload", "level", level, "Entity|string")
    phase.check_writable("levels.unload")
    if type(level) == "string" then
        level = data_store.normalise(level)
    end
    local roots, coming = {}, level_list.state.coming
    for _, loaded in ipairs(level_list.living()) do
        roots[#roots + 1] = (loaded.root == level or loaded.path == level) and loaded.root or nil
    end
    for index = #coming, 1, -1 do
        if coming[index].path == level then
            table.remove(coming, index)
        end
    end
    level_list.destroy(roots, {})
end

---The path and the root of the oldest level that is loaded; with none, nothing.
---@return string? path
---@return Entity? root
function levels.current()
    local level = levels.list()[1] or {}
    return level.path, level.root
end

---The levels that are loaded, oldest first.
---@return { path: string, root: Entity }[]
function levels.list()
    local all = {}
    for _, level in ipairs(level_list.state.loaded) do
        all[#all + 1] = store.is_alive(level.root) and table.clone(level) or nil
    end
    return all
end

---How far a background load has come, from 0 to 1: that of a path, or else the oldest. Nil if there is no such load.
---@param path? string
---@return number?
function levels.progress(path)
    check.type("levels.progress", "path", path, "string?")
    for _, load in ipairs(level_list.state.coming) do
        if not path or load.path == data_store.normalise(path) then
            return level_list.progress(load)
        end
    end
    return nil
end

---Has an entity and its descendants outlive every change of level, or with `false`, no longer.
---@param entity Entity
---@param is_kept? boolean
function levels.keep(entity, is_kept)
    store.check_alive("levels.keep: argument 'entity'", entity)
    check.type("levels.keep", "is_kept", is_kept, "boolean?")
    phase.check_writable("levels.keep")
    local kept = level_list.state.kept
    local position = table.find(kept, entity)
    if position and is_kept == false then
        table.remove(kept, position)
    elseif not position and is_kept ~= false then
        table.insert(kept, entity)
    end
end

---The game's own table for what one level tells the next. It is part of snapshots and saved games.
---@return table
function levels.data()
    return level_list.data
end

return levels
