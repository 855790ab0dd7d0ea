-- Applies saved files to the running game: all of them, or none. docs/reload.md has the rules.

local asset_store = require("engine.internal.asset_store")
local data = require("engine.internal.data")
local data_files = require("engine.internal.data_files")
local guard = require("engine.internal.guard")
local heap = require("engine.internal.heap")
local hook_sites = require("engine.internal.hook_sites")
local host = require("engine.internal.host")
local merge = require("engine.internal.merge")
local mod_store = require("engine.internal.mod_store")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local prefab_instances = require("engine.internal.prefab_instances")
local prefab_store = require("engine.internal.prefab_store")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local refitting = require("engine.internal.refitting")
local sandbox = require("engine.internal.sandbox")
local tape = require("engine.internal.tape")
local tasks = require("engine.internal.tasks")
local vm = require("engine.internal.vm")
local watch_list = require("engine.internal.watch_list")

local reload = {
    ---The text of the files that were saved but could not be applied, by path. The next save tries them again.
    ---@type table<string, string>
    held_back = {},
    ---Whether the last save was refused.
    has_failed = false,
}

---@class Changes
---@field sources table<string, string> The new text of loaded modules, by name.
---@field paths string[] The scripts that differ from when they were last tried, loaded or not.
---@field places table<string, string> See `Batch`.

---Finds the loaded modules whose files have been replaced by a mod's, or no longer are.
---@param changes Changes
local function read_moves(changes)
    for name, module in pairs(modules.loaded) do
        local path = not modules.is_engine(name) and modules.find(name) or module.path
        local has_moved = path ~= module.path and (realms.name_in(path) or realms.name_in(module.path))
        local source = has_moved and raw.read_file(path)
        if source then
            changes.sources[name], changes.places[name], reload.held_back[module.path] = source, path, nil
            changes.paths[#changes.paths + 1] = not table.find(changes.paths, path) and path or nil
        end
    end
end

---@param paths string[]
---@return Changes
local function read_changes(paths)
    local by_path, changes = {}, { sources = {}, paths = {}, places = {} }
    for _, module in pairs(modules.loaded) do
        by_path[module.path] = module
    end
    for _, saved in ipairs(paths) do
        -- A file that was deleted stays loaded: it is more likely on its way back than unwanted.
        local path = saved:gsub("^mods/[^/]+/", ""):find("^scripts/.*%.lua$") and mod_store.place(saved) or ""
        local source = path ~= "" and not table.find(changes.paths, path) and raw.read_file(path)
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
            for name, module in pairs(path:find("^scripts/engine/") and {} or modules.loaded) do
                if module.baseline and module.baseline.borrowed[path] then
                    changes.sources[name] = reload.held_back[module.path] or module.source
                end
            end
        end
    end
    if realms.are_any or vm.options.runs_tools then
        read_moves(changes)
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
        refitting.check_reloaded(live, fresh)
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

---@param live Module
---@param fresh Module
---@param report string[]
local function note_lost_machines(live, fresh, report)
    local lost = {}
    for registration in pairs(live.scope.registrations or {}) do
        lost[registration.tree and registration.tree.name or false] = true
    end
    for _, registration in ipairs(fresh.staged) do
        lost[registration.tree and registration.tree.name or false] = nil
    end
    for _, name in ipairs(data.names(lost)) do
        local news = "%s no longer defines the machine '%s'; any that run keep its last definition"
        table.insert(report, news:format(live.path, name))
    end
end

---Swaps the new versions in. None of the game's code runs meanwhile, so nothing can fail halfway.
---@param batch Batch
---@param report string[]
local function swap(batch, report)
    local replacements, old_sources = {}, {}
    for _, fresh in ipairs(batch.loaded) do
        local live = modules.loaded[fresh.name]
        if live then
            note_lost_machines(live, fresh, report)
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

---Reads all that a save has changed, and raises if any of it is broken. Returns the paths of the prefabs among it.
---@param batch Batch
---@param paths string[]
---@param validate fun(module: Module)
---@return string[]
local function read_all(batch, paths, validate)
    -- Whichever of these fails, the others must have noted the paths, to try them again with the next save.
    for _, path in ipairs(paths) do
        data_files.held_back[path] = data_files.loaded[path] and true
    end
    local prefabs = prefab_store.read_saved(paths)
    load_all(batch, validate)
    data_files.read_saved()
    return prefabs
end

---@param thrown any
---@param consequence string
local function refuse(thrown, consequence)
    local message, trace, realm = guard.take_captured(thrown)
    reload.has_failed = true
    realm = realm or realms.are_any and realms.by_name[mod_store.behind(message) or ""] or nil
    if realm and realm.is_new then
        -- It would hold every later save back.
        return require("engine.internal.mods.stopping").stop(realm, message, trace, true)
    end
    guard.report(message, (trace ~= "" and trace .. "\n" or "") .. "  " .. consequence)
end

---Has the running instances follow their prefabs, which new scripts can change too, by their properties.
---@param has_new_scripts boolean
---@return boolean succeeded
local function follow_prefabs(has_new_scripts)
    local replaced = prefab_store.accept_saved()
    local succeeded, thrown = xpcall(function()
        if has_new_scripts then
            prefab_instances.declare_again()
        end
        for _, path in ipairs(replaced) do
            prefab_instances.prepare({ prefab = path })
            prefab_store.check(nil, path)
        end
        prefab_instances.follow()
    end, guard.capture)
    prefab_store.settle_saved(succeeded)
    if not succeeded then
        refuse(thrown, "the prefabs' instances stay as they were")
    end
    return succeeded
end

---Whether a file that is not in use may be what a script has failed for.
---@param paths string[]
---@return string[]
local function content_among(paths)
    local found = {}
    for _, path in ipairs(paths) do
        found[#found + 1] = (path:find("%.prefab$") or path:find("%.data$") or asset_store.kind_of(path)) and path
            or nil
    end
    return found
end

---@param list string[]
---@param more string[]
local function append(list, more)
    table.move(more, 1, #more, #list + 1, list)
end

---@param paths string[] The files that were saved together.
---@param validate fun(module: Module) Raises for a module that must not be applied.
---@param is_waiting boolean Whether the game has yet to start, so that any file may be the one that it lacks.
---@param is_of_mods? boolean Whether mods have changed, so that what was paused may run again whatever the files.
---@return string[]? applied The files that changed, unless none did or one of them failed.
function reload.apply(paths, validate, is_waiting, is_of_mods)
    local changes = read_changes(paths)
    local is_stuck = is_waiting or is_of_mods or reload.has_failed or next(owners.paused) or next(modules.broken)
    is_stuck = is_stuck or prefab_instances.is_awaited(changes.paths)
    local candidates = table.clone(changes.paths)
    append(candidates, content_among(paths))
    for _, path in ipairs(paths) do
        candidates[#candidates + 1] = data_files.loaded[path] and not table.find(candidates, path) and path or nil
    end
    if #candidates == 0 and not is_of_mods then
        return nil
    end
    ---@type Batch
    local batch, data_versions = { loaded = {}, by_name = {}, sources = changes.sources, places = changes.places }, {}
    modules.batch, data_files.pending = batch, data_versions
    local succeeded, prefabs = xpcall(read_all, guard.capture, batch, paths, validate)
    modules.batch, data_files.pending = nil, nil
    host.grant_time(1)
    if not succeeded then
        host.clear_errors()
        return refuse(prefabs, "the save was not applied; the old code keeps running")
    elseif not (is_stuck or batch.loaded[1] or prefabs[1] or next(data_versions)) then
        return nil
    end
    host.clear_errors()
    table.clear(reload.held_back)
    table.clear(modules.broken)
    reload.has_failed = false

    local applied, report, changed_data = {}, {}, data_files.accept(data_versions)
    for _, module in ipairs(batch.loaded) do
        table.insert(applied, module.path)
    end
    append(applied, changed_data)
    if batch.loaded[1] then
        watch_list.clear()
        hook_sites.without_hooks(swap, batch, report)
    end
    if batch.loaded[1] or is_stuck then
        if realms.are_any then
            require("engine.internal.mods.stopping").resume()
        end
        append(report, refitting.resume_and_refit())
    end
    for _, module in ipairs(batch.loaded) do
        modules.start_registrations(module)
    end
    modules.wake_required(batch.loaded)
    if follow_prefabs(batch.loaded[1] ~= nil or #changes.paths > 0 or is_of_mods == true) then
        append(applied, prefabs)
        for _, realm in ipairs(realms.in_order) do
            realm.is_new = nil
        end
    elseif not applied[1] then
        return nil
    end
    if batch.loaded[1] or is_stuck then
        refitting.reattach(find_affected(batch))
        local count = tasks.restart_failed()
        report[#report + 1] = count > 0
                and (count == 1 and "1 task that had failed starts again" or count .. " tasks that had failed start again")
            or nil
    end
    data_files.announce(changed_data)

    applied = applied[1] and applied or candidates
    table.insert(report, 1, applied[1] and "reloaded " .. table.concat(applied, ", ") or "reloaded the mods")
    tape.note("reload", report[1])
    local stale = batch.loaded[1] and tasks.count_stale() or 0
    if stale > 0 then
        local count = stale == 1 and "1 task is" or stale .. " tasks are"
        table.insert(report, count .. " still in old code; the command restart_tasks (F5) restarts them")
    end
    host.announce(table.concat(report, "\n  "))
    return applied
end

return reload
