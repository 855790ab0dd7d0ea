-- Applies saved files to the running game: all of them, or none. docs/reload.md has the rules.

local data = require("engine.internal.data")
local guard = require("engine.internal.guard")
local heap = require("engine.internal.heap")
local host = require("engine.internal.host")
local instances = require("engine.internal.instances")
local merge = require("engine.internal.merge")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local raw = require("engine.internal.raw")
local sandbox = require("engine.internal.sandbox")
local tape = require("engine.internal.tape")
local tasks = require("engine.internal.tasks")

local reload = {
    ---The text of the files that were saved but could not be applied, by path. The next save tries them again.
    ---@type table<string, string>
    held_back = {},
}

---@class Changes
---@field sources table<string, string> The new text of loaded modules, by name.
---@field paths string[] The scripts that differ from when they were last tried, loaded or not.

---@param paths string[]
---@return Changes
local function read_changes(paths)
    local by_path, changes = {}, { sources = {}, paths = {} }
    for _, module in pairs(modules.loaded) do
        by_path[module.path] = module
    end
    for _, path in ipairs(paths) do
        -- A file that was deleted stays loaded: it is more likely on its way back than unwanted.
        local source = path:find("^scripts/.*%.lua$") and raw.read_file(path)
        local module = by_path[path]
        local tried = reload.held_back[path] or module and module.source or modules.broken[path]
        if source and source ~= tried then
            table.insert(changes.paths, path)
            reload.held_back[path] = module and source or nil
        end
    end
    for path, source in pairs(reload.held_back) do
        if by_path[path] and source ~= by_path[path].source then
            changes.sources[by_path[path].name] = source
        end
    end
    return changes
end

---@param batch Batch
---@param validate fun(module: Module) Raises for a module that must not be applied.
local function load_all(batch, validate)
    for _, name in ipairs(data.names(batch.sources)) do
        host.grant_time(1)
        modules.require(name)
        local live, fresh = modules.loaded[name], batch.by_name[name]
        if fresh.value == true and live.value ~= true then
            error(live.path .. ":1: the file no longer returns anything; is it empty, or only half written?", 0)
        end
        instances.check_reloaded(live, fresh)
        validate(fresh)
    end
end

---The names of the reloaded modules, and of all that require one of them.
---@param batch Batch
---@return table<string, true>
local function find_affected(batch)
    local dependants = {}
    for name, module in pairs(modules.loaded) do
        for required in pairs(module.requires) do
            dependants[required] = dependants[required] or {}
            table.insert(dependants[required], name)
        end
    end
    local affected, waiting = {}, data.names(batch.sources)
    while #waiting > 0 do
        local name = table.remove(waiting)
        if not affected[name] then
            affected[name] = true
            table.move(dependants[name] or {}, 1, #(dependants[name] or {}), #waiting + 1, waiting)
        end
    end
    return affected
end

---Swaps the new versions in. None of the game's code runs meanwhile, so nothing can fail halfway.
---@param batch Batch
---@param report string[]
local function swap(batch, report)
    local replacements, old_sources = {}, {}
    for _, fresh in ipairs(batch.loaded) do
        local live = modules.loaded[fresh.name]
        if live then
            owners.finish(live.scope)
            for _, name in ipairs(merge.module(live, fresh, replacements)) do
                local advice = "to keep it, put it on the module's table or in a behaviour's state"
                table.insert(
                    report,
                    ("%s: the local '%s' had changed and starts afresh; %s"):format(live.path, name, advice)
                )
            end
            for _, registration in ipairs(fresh.staged) do
                registration.is_reloaded = true
            end
            old_sources[live.path], fresh.initial_hash = live.source, live.initial_hash
        end
        modules.install(fresh)
    end
    heap.replace({ modules, sandbox }, replacements)
    tasks.mark_stale(old_sources)
end

---@param paths string[] The files that were saved together.
---@param validate fun(module: Module) Raises for a module that must not be applied.
---@param is_waiting boolean Whether the game has yet to start, so that any script may be the one that it lacks.
---@return string[]? applied The scripts that changed, unless none did or one of them failed.
function reload.apply(paths, validate, is_waiting)
    local changes = read_changes(paths)
    local has_work = is_waiting or next(reload.held_back) or next(owners.paused) or next(modules.broken)
    if #changes.paths == 0 or not has_work then
        return nil
    end
    ---@type Batch
    local batch = { loaded = {}, by_name = {}, sources = changes.sources }
    modules.batch = batch
    local succeeded, thrown = xpcall(load_all, guard.capture, batch, validate)
    modules.batch = nil
    host.grant_time(1)
    host.clear_errors()
    if not succeeded then
        local message, trace = guard.take_captured(thrown)
        guard.report(
            message,
            (trace ~= "" and trace .. "\n" or "") .. "  the save was not applied; the old code keeps running"
        )
        return nil
    end

    local applied = {}
    for _, module in ipairs(batch.loaded) do
        table.insert(applied, module.path)
    end
    applied = applied[1] and applied or changes.paths
    local headline = "reloaded " .. table.concat(applied, ", ")
    local report = { headline }
    table.clear(reload.held_back)
    table.clear(modules.broken)
    tape.note("reload", headline)
    swap(batch, report)

    instances.resume_and_refit()
    for _, module in ipairs(batch.loaded) do
        modules.start_registrations(module)
    end
    instances.reattach(find_affected(batch))
    local stale = tasks.count_stale()
    if stale > 0 then
        local count = stale == 1 and "1 task is" or stale .. " tasks are"
        table.insert(report, count .. " still in old code; the command restart_tasks (F5) restarts them")
    end
    host.announce(table.concat(report, "\n  "))
    return applied
end

return reload
