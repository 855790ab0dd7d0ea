-- `require`. A file's body runs with the world locked and its registrations held back, so one that throws leaves no
-- trace.

local baseline = require("engine.internal.baseline")
local check = require("engine.internal.check")
local contributions = require("engine.internal.contributions")
local data = require("engine.internal.data")
local definitions = require("engine.internal.definitions")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local mod_store = require("engine.internal.mod_store")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local sandbox = require("engine.internal.sandbox")
local vm = require("engine.internal.vm")

---One version of one file.
---@class Module
---@field name string
---@field path string
---@field source string
---@field value any What it returned.
---@field owner Owner Lasts through reloads.
---@field scope Owner Owns what this version registered as it loaded.
---@field staged Registration[]
---@field requires table<string, true>
---@field baseline? Baseline
---@field initial_hash? number
---@field number? integer Counts the files that have loaded.
---@field watched? table<table, { before: table, initial: table }> Other modules' tables, while it loads.
---@field writes? Writes What it has put into those.
---@field is_dormant? boolean The game has gone back to before it was first required.

---The files that are being loaded together.
---@class Batch
---@field loaded Module[] In the order in which they finished.
---@field by_name table<string, Module>
---@field sources table<string, string> The new text of the modules that are to be reloaded.
---@field places? table<string, string> The new paths of those that another mod has now, or the game again.

local modules = {
    ---@type table<string, Module>
    loaded = {},
    ---What the game's modules returned. Specs know it as `package.loaded`.
    ---@type table<string, any>
    values = {},
    ---@type table<table, string>
    names = setmetatable({}, { __mode = "k" }),
    ---The files whose bodies are running, outermost first.
    ---@type Module[]
    loading = {},
    ---@type Batch?
    batch = nil,
    ---The folders that `require` looks in.
    roots = { "scripts/" },
    ---The text of each file that did not load, by path.
    ---@type table<string, string>
    broken = {},
    count = 0,
    ---The baseline of each of the game's modules that is not dormant, by name. Sealed, and made when it is asked for.
    ---@type table<string, Baseline>?
    awake = nil,
}

---@param name string
---@return boolean
function modules.is_engine(name)
    return name:sub(1, 7) == "engine."
end

---Gives the engine's public modules a helpful answer to a misspelt name.
local STRICT = table.freeze({
    __index = function(module, key)
        check.fail("%s has no '%s'%s", modules.names[module], tostring(key), check.suggest(key, module))
    end,
})

---The file of a module. That of a mod starts with `mods/NAME/`, and a mod's main script is `mods.NAME.main`.
---@param name string
---@return string? path
function modules.find(name)
    local mod = realms.are_any and name:match("^mods%.(.+)%.main$")
    if mod and realms.by_name[mod] then
        return mod_store.place(("mods/%s/scripts/main.lua"):format(mod))
    end
    for _, root in ipairs(modules.roots) do
        local stem = root .. name:gsub("%.", "/")
        local path = mod_store.place(stem .. ".lua") or mod_store.place(stem .. "/init.lua")
        if path then
            return path
        end
    end
    return nil
end

---The names of the modules that a game may require, as a set.
---@return table<string, true>
function modules.available()
    local names = {}
    for _, path in ipairs(host.list_files("scripts")) do
        names[path:sub(9):gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")] = true
    end
    for name in pairs(vm.host_modules) do
        names[name] = true
    end
    for name in pairs(names) do
        names[name] = not name:find("^engine%..*%.") or nil
    end
    return names
end

---@param name string
---@param value any
local function name_value(name, value)
    if type(value) == "table" and not modules.names[value] then
        modules.names[value], data.identities[value] = name, true
        if name:find("^engine%.[^.]*$") and not (raw.get_metatable(value) or definitions.of_class[value]) then
            setmetatable(value, STRICT)
        end
    end
end

---Where a file looks its globals up.
---@param path string
---@return table
function modules.environment_of(path)
    local realm = realms.of_path(path)
    if realm then
        return require("engine.internal.mods.environments").of(realm, path)
    elseif path:sub(1, 15) == "scripts/engine/" then
        return vm.environment
    end
    -- Outside scripts/ lie a spec's helpers, and the libraries that are being tested.
    return (path:sub(1, 8) == "scripts/" or vm.options.runs_tools) and sandbox.environment or sandbox.globals
end

---A mod's script runs only in its realm; or among the tools, which have none, once it is trusted.
---@param path string
---@return string? reason
local function distrust(path)
    local name, realm = realms.name_in(path), realms.of_path(path)
    for _, info in ipairs(name and not (realm and not realm.is_closed) and vm.host_modules["engine.mods"].list() or {}) do
        if info.name == name and not (vm.options.runs_tools and info.is_trusted) then
            return ("%s:1: the mod '%s' is not trusted, so its scripts cannot run here"):format(path, name)
        end
    end
    return nil
end

---Runs a file's body.
---@param module Module
---@return boolean succeeded
---@return any result
local function run(module)
    local outer_realm = realms.enter(realms.of_path(module.path))
    local chunk, message = nil, distrust(module.path)
    if not message then
        chunk, message = sandbox.compile(module.path, module.source, modules.environment_of(module.path))
    end
    if not chunk then
        realms.enter(outer_realm)
        return false, message
    end
    local outer_phase, outer_owner, outer_staged = phase.enter("loading"), owners.current, owners.staged
    owners.current, owners.staged = module.scope, module.staged
    table.insert(modules.loading, module)
    -- So that a random initialiser does not look edited at each reload.
    host.seed_random(0)
    local succeeded, result = xpcall(raw.call, guard.capture, chunk, module.name)
    table.remove(modules.loading)
    owners.current, owners.staged = outer_owner, outer_staged
    phase.enter(outer_phase)
    realms.enter(outer_realm)
    return succeeded, result
end

---Makes a module the current version. Its registrations are the caller's to start.
---@param module Module
function modules.install(module)
    modules.loaded[module.name], modules.broken[module.path] = module, nil
    if not modules.is_engine(module.name) then
        modules.values[module.name], modules.awake = module.value, nil
        realms.of_module[module.name] = realms.of_path(module.path)
    end
end

---To be called before `contributions` is read, if the game's modules may have changed.
---@return table<string, Baseline> awake
function modules.take_stock()
    if not modules.awake then
        local awake = {}
        for name, module in pairs(modules.loaded) do
            awake[name] = not (module.is_dormant or modules.is_engine(name)) and module.baseline or nil
        end
        modules.awake = data.seal(awake)
        contributions.refresh(modules.loaded)
    end
    return modules.awake
end

---Does again what a dormant module did as it loaded, after those that it requires.
---@param module Module?
local function wake(module)
    if module and module.is_dormant then
        module.is_dormant, modules.awake = nil, nil
        for _, name in ipairs(data.names(module.requires)) do
            wake(modules.loaded[name])
        end
        contributions.repeat_writes(module)
        owners.declare_again(module.scope)
    end
end

---Makes the game's other modules dormant, apart from those that these have come to require.
---@param awake table<string, any> By name.
function modules.keep_awake(awake)
    local waiting = {}
    for name, module in pairs(modules.loaded) do
        module.is_dormant = not (awake[name] or modules.is_engine(name)) or nil
        waiting[#waiting + 1] = awake[name] and module or nil
    end
    for _, module in ipairs(waiting) do
        for name in pairs(module.requires) do
            local required = modules.loaded[name]
            if required and required.is_dormant then
                required.is_dormant, waiting[#waiting + 1] = nil, required
            end
        end
    end
    modules.awake = nil
    modules.take_stock()
end

---@param module Module
function modules.start_registrations(module)
    local staged = module.staged
    module.staged = {}
    for _, registration in ipairs(staged) do
        owners.declare(module.scope, registration)
        if not (module.is_dormant and registration.kind.name) then
            owners.activate(registration)
        end
    end
end

---@param name string
function modules.unload(name)
    local module = modules.loaded[name]
    if module then
        owners.finish(module.scope)
        owners.finish(module.owner)
    end
    modules.loaded[name], modules.values[name], modules.awake, realms.of_module[name] = nil, nil, nil, nil
end

---Loads a file into the running batch.
---@param batch Batch
---@param name string
---@return Module
local function load(batch, name)
    for index, outer in ipairs(modules.loading) do
        if outer.name == name then
            local chain = {}
            for inner = index, #modules.loading do
                table.insert(chain, modules.loading[inner].name)
            end
            check.fail("require: modules require each other in a circle: %s -> %s", table.concat(chain, " -> "), name)
        end
    end
    local previous = batch.sources[name] and modules.loaded[name]
    local path = batch.places and batch.places[name] or previous and previous.path or modules.find(name)
    if not path then
        local stem, hint = name:gsub("%.", "/"), check.suggest(name, modules.available())
        check.fail("there is no module '%s' (no file scripts/%s.lua)%s", name, stem, hint)
    end
    ---@cast path string
    ---@type string?, string?
    local source, unreadable = batch.sources[name], nil
    if not source then
        source, unreadable = raw.read_file(path)
    end
    local owner = previous and previous.owner or owners.create(name)
    local module = { name = name, path = path, source = source, owner = owner, staged = {}, requires = {} }
    module.scope = owners.create_scope(owner)
    local succeeded, result = false, unreadable
    if source then
        succeeded, result = run(module)
    end
    if not succeeded then
        modules.broken[path] = source
        error(result, 0)
    end
    module.value = result == nil or result
    name_value(name, module.value)
    modules.count = modules.count + 1
    module.number, module.is_dormant = modules.count, previous and previous.is_dormant or nil
    local written = contributions.finish(module, previous and previous.writes or nil, modules.loading)
    module.baseline = (vm.options.reloads or not modules.is_engine(name)) and baseline.take(module, written) or nil
    if type(result) == "table" and not modules.is_engine(name) then
        raw.forget_hashes()
        module.initial_hash = raw.hash(result, data.identities)
    end
    table.insert(batch.loaded, module)
    batch.by_name[name] = module
    return module
end

---Loads a file outside any reload. What it required and was good stays loaded, even if the file itself then throws.
---@param name string
---@return any
local function load_afresh(name)
    local batch = { loaded = {}, by_name = {}, sources = {} }
    modules.batch = batch
    local succeeded, result = xpcall(load, guard.capture, batch, name)
    modules.batch = nil
    for _, module in ipairs(batch.loaded) do
        modules.unload(module.name)
        modules.install(module)
    end
    for _, module in ipairs(batch.loaded) do
        modules.start_registrations(module)
    end
    if not succeeded then
        error(result, 0)
    end
    return result.value
end

---@param name string
---@return any
local function find_or_load(name)
    local batch = modules.batch
    if batch and (batch.by_name[name] or batch.sources[name]) then
        return (batch.by_name[name] or load(batch, name)).value
    end
    local value = modules.values[name]
        or modules.is_engine(name) and modules.loaded[name] and modules.loaded[name].value
    if value then
        return value
    elseif vm.host_modules[name] and not modules.find(name) then
        name_value(name, vm.host_modules[name])
        return vm.host_modules[name]
    end
    if batch then
        return load(batch, name).value
    end
    return load_afresh(name)
end

---`require` for the engine's own scripts, which may reach its internals.
---@param name string
---@return any
function modules.require(name)
    local requirer = modules.loading[#modules.loading]
    if requirer then
        requirer.requires[name] = true
    end
    local value = find_or_load(name)
    local module = modules.batch and modules.batch.by_name[name] or modules.loaded[name]
    -- A reload may yet fail, and so wakes nothing until it has applied.
    if not (modules.batch and next(modules.batch.sources)) then
        wake(module)
    end
    if requirer and module and module.baseline and not modules.is_engine(name) then
        contributions.watch(requirer, module)
    end
    return value
end

---After a reload: wakes what the new versions require.
---@param reloaded Module[]
function modules.wake_required(reloaded)
    for _, module in ipairs(reloaded) do
        for _, name in ipairs(module.is_dormant and {} or data.names(module.requires)) do
            wake(modules.loaded[name])
        end
    end
end

---One file has one name, however a script spells it.
---@param name string
---@return string
function modules.normalise(name)
    return (name:gsub("[/\\]", "."):gsub("%.init$", ""))
end

---`require` for the game's scripts.
---@param name string
---@return any
function modules.require_public(name)
    check.type("require", "name", name, "string")
    local typed = name
    if not modules.values[name] then
        name = modules.normalise(name)
    end
    if name:find("^engine%..*%.") then
        check.fail("require: '%s' is private to the engine", name)
    elseif name:find("^%.") or name:find("..", 1, true) or name:find("^scripts%.engine%.") then
        check.fail("require: '%s' is no module name; 'a.b' names scripts/a/b.lua", typed)
    end
    return modules.require(name)
end

---Adopts the modules that had to be loaded before this one could.
---@param early Module[]
function modules.take_over(early)
    baseline.disown(vm, vm.environment, vm.host_modules)
    for _, module in ipairs(early) do
        module.owner = owners.create(module.name)
        module.scope, module.staged, module.requires = owners.create_scope(module.owner), {}, {}
        name_value(module.name, module.value)
    end
    for _, module in ipairs(early) do
        module.baseline = vm.options.reloads and baseline.take(module) or nil
    end
    for _, module in ipairs(early) do
        modules.install(module)
    end
    sandbox.fill(function(name)
        return modules.require_public(name)
    end)
    baseline.disown(sandbox.globals)
    vm.require = modules.require
end

return modules
