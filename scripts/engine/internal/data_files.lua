-- The data files that a game has loaded. Their tables are read-only, and a reload changes them in place.

local baseline = require("engine.internal.baseline")
local channels = require("engine.internal.channels")
local data = require("engine.internal.data")
local data_store = require("engine.internal.data_store")
local raw = require("engine.internal.raw")

---@class DataVersion
---@field shape table
---@field value table
---@field source string?

local data_files = {
    ---@type table<string, DataVersion>
    loaded = {},
    ---While a save is being tried, the versions that wait for it to prove good.
    ---@type table<string, DataVersion>?
    pending = nil,
    ---The files that were saved and are yet to be applied.
    ---@type table<string, true>
    held_back = {},
}

---Makes `live` equal to `fresh`, and keeps each table in it that still has a counterpart: by key, or in a list by `id`.
---@param live any
---@param fresh any
---@return any
local function refill(live, fresh)
    if type(fresh) ~= "table" then
        return fresh
    end
    live = type(live) == "table" and live or {}
    local old, by_id = table.clone(live), {}
    for _, item in ipairs(old) do
        if type(item) == "table" and item.id ~= nil and item.id == item.id then
            by_id[item.id] = item
        end
    end
    raw.set_read_only(live, false)
    table.clear(live)
    for key, value in pairs(fresh) do
        local before = old[key]
        if type(key) == "number" and type(value) == "table" and (value.id ~= nil or next(by_id)) then
            before = by_id[value.id]
            by_id[before and value.id or false] = nil
        end
        live[key] = refill(before, value)
    end
    -- It is no module's data, whichever holds it.
    baseline.claimed[live], data.identities[live] = true, true
    return table.freeze(live)
end

---@param path string
---@param shape table
---@return DataVersion
local function read(path, shape)
    return { shape = shape, value = data_store.read(path, shape), source = raw.read_file(path) }
end

---@param path string
---@param version DataVersion
local function install(path, version)
    version.value = refill(data_files.loaded[path] and data_files.loaded[path].value, version.value)
    data_files.loaded[path], data_files.held_back[path] = version, nil
end

---@param path string Normalised.
---@param shape table? Left out, the one that it was last loaded with serves.
---@return table
function data_files.load(path, shape)
    local known = data_files.loaded[path]
    if known and data_files.pending and shape then
        data_files.pending[path] = read(path, shape)
    elseif not known or shape and not data.equal(shape, known.shape) then
        install(path, read(path, shape or {}))
    end
    return data_files.loaded[path].value
end

---Reads the files that are held back into `pending`. Raises if one is wrong.
function data_files.read_saved()
    for _, path in ipairs(data.names(data_files.held_back)) do
        local known, source = data_files.loaded[path], raw.read_file(path)
        if not source or source == known.source then
            data_files.held_back[path] = nil
        elseif not data_files.pending[path] then
            data_files.pending[path] = read(path, known.shape)
        end
    end
end

---Applies versions that have proved good. Returns the paths of the files that differ.
---@param versions table<string, DataVersion>
---@return string[]
function data_files.accept(versions)
    local changed = {}
    for _, path in ipairs(data.names(versions)) do
        changed[#changed + 1] = versions[path].source ~= data_files.loaded[path].source and path or nil
        install(path, versions[path])
    end
    return changed
end

---@param paths string[]
function data_files.announce(paths)
    for _, path in ipairs(paths) do
        channels.emit(channels.GLOBAL, "data_changed", path)
    end
end

return data_files
