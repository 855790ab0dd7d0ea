-- Runs one spec file: joins the spec library to a fresh world for each test.

local check = require("engine.internal.check")
local data = require("engine.internal.data")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local loop = require("engine.internal.loop")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local prefab_files = require("engine.internal.prefab_files")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local sandbox = require("engine.internal.sandbox")
local suite = require("engine.spec.suite")
local tape = require("engine.internal.tape")
local tool_host = require("engine.internal.tool_host")
local ui_driver = require("engine.internal.ui_driver")
local variables = require("engine.internal.variables")
local vm = require("engine.internal.vm")

---How many of a callback's time limits a spec's own code may run for at a stretch.
local SPEC_LIMITS = 4
---Ends a test that steps while it waits for something that never comes.
local TIME_LIMIT = 60

local specs = {
    ---When the running test began, in real seconds.
    started_at = 0,
    time_limit = TIME_LIMIT,
}

---@param map table
---@param saved table
local function restore(map, saved)
    table.clear(map)
    for key, value in pairs(saved) do
        map[key] = value
    end
end

---@return function
local function insulate()
    local globals, values, loaded =
        table.clone(sandbox.globals), table.clone(modules.values), table.clone(modules.loaded)
    return function()
        for name, module in pairs(modules.loaded) do
            if module ~= loaded[name] and not modules.is_engine(name) then
                modules.unload(name)
                modules.loaded[name] = loaded[name]
            end
        end
        restore(sandbox.globals, globals)
        restore(modules.values, values)
    end
end

---@return string[]
local function take_errors()
    local errors = guard.collected or {}
    guard.collected = {}
    host.grant_time(SPEC_LIMITS)
    return errors
end

---@param result table
local function report(result)
    host.report_spec({
        name = tostring(result.name),
        status = result.status,
        file = result.file,
        line = math.max(result.line or 0, 0),
        message = result.message and tostring(result.message),
        trace = result.trace,
        seconds = host.real_time() - specs.started_at,
    })
    specs.started_at = host.real_time()
    host.grant_time(SPEC_LIMITS)
end

---Fails the file for errors that arose outside any test.
---@param path string
local function report_stray_errors(path)
    for _, message in ipairs(take_errors()) do
        report({ name = path, status = "failed", file = path, message = message })
    end
end

---Gives spec files busted's globals and libraries. The game's own modules keep the plain `assert`.
---@param file spec.File
local function furnish(file)
    local package = { loaded = modules.values, preload = {}, path = "", cpath = "", config = "/\n;\n?\n!\n-\n" }
    sandbox.pin("assert")
    for name, value in pairs(file.globals) do
        sandbox.globals[name] = value
    end
    sandbox.globals.package = package
    sandbox.note_furnished()
    sandbox.globals.require = function(name)
        check.type("require", "name", name, "string")
        if not modules.values[name] and package.preload[name] then
            modules.values[name] = package.preload[name](name) or true
        end
        -- The engine's own repository has specs of the spec library.
        local is_own = name:find("^engine%.spec%.") and host.file_exists("host/app/Cargo.toml")
        if is_own or modules.values[name] and modules.loaded[name] then
            return modules.require(name)
        end
        return modules.values[name] or file.require(name) or modules.require_public(name)
    end
end

---Modules stay loaded, but what they have registered starts afresh with the world.
local function restart_module_timers()
    modules.keep_awake(modules.values)
    for _, name in ipairs(data.names(modules.values)) do
        local module = modules.loaded[name]
        if module and (module.scope.declared or module.owner.registrations) then
            local registrations = require("engine.internal.state.registrations")
            registrations.cancel_state(module.owner)
            registrations.cancel_state(module.scope)
            owners.declare_again(module.scope)
        end
    end
end

local function reset_interface()
    ui_driver.reset()
    tool_host.take_queued()
    if modules.loaded["engine.internal.interface"] then
        require("engine.internal.interface").forget_errors()
    end
end

---@param name string
---@param filter string?
---@return boolean
local function matches(name, filter)
    if not filter or name:find(filter, 1, true) then
        return true
    end
    local is_pattern, found = pcall(string.find, name, filter)
    return is_pattern and found ~= nil
end

---@param path string
---@param filter string?
---@param first integer
---@param stride integer
---@return integer matched
function specs.run_file(path, filter, first, stride)
    specs.started_at, guard.outside_limits, guard.collected = host.real_time(), SPEC_LIMITS, {}
    local realm = realms.of_path(path)
    local home = realm and ("mods/%s/"):format(realm.name) or ""
    modules.roots = { "scripts/", home, home .. "tests/", home .. "src/" }
    host.forget_user_files()
    variables.load()
    loop.configure()
    loop.reset()
    local file, matched = suite.create(), 0
    furnish(file)
    local source, problem = raw.read_file(path)
    local chunk
    if source then
        local environment = realm and require("engine.internal.mods.environments").of(realm, path, file)
        chunk, problem = sandbox.compile(path, source, environment or sandbox.globals)
    end
    guard.collected[#guard.collected + 1] = problem
    report_stray_errors(path)
    if chunk then
        file.run(chunk, {
            selects = function(name)
                matched = matched + (matches(name, filter) and 1 or 0)
                return matches(name, filter) and (matched - 1) % stride == first
            end,
            before_test = function()
                report_stray_errors(path)
                tape.close()
                host.forget_user_files()
                for _, edited in ipairs(prefab_files.unsaved()) do
                    prefab_files.discard(edited)
                end
                loop.reset()
                reset_interface()
                variables.load()
                if vm.options.is_debugged then
                    raw.tell_debugger("poll")
                end
                restart_module_timers()
                specs.started_at, specs.time_limit = host.real_time(), TIME_LIMIT
            end,
            after_test = take_errors,
            insulate = insulate,
            report = report,
        })
        report_stray_errors(path)
    end
    return matched
end

return specs
