-- The first script of a VM. It makes the engine's environment, loads the module loader by hand, and returns the
-- functions that the host calls. This file alone does not reload.
--# selene: allow(global_usage, incorrect_standard_library_use)

local host_modules, methods, options = ...
local raw = host_modules["engine.internal.raw"]

---@class engine.internal.vm
local vm = {
    ---@type table<string, table>
    host_modules = host_modules,
    ---@type table<integer, any> The methods of each of the host's classes from 1, Entity's first; and below, its hooks.
    methods = methods,
    ---@type { reloads: boolean, runs_specs: boolean, runs_tools: boolean, is_debugged: boolean }
    options = options,
    ---@type table<string, any> The globals of the engine's own scripts.
    environment = table.clone(_G),
    ---@type fun(name: string): any
    require = nil,
}
host_modules["engine.internal.vm"] = vm

local environment = vm.environment
environment.getfenv, environment.setfenv, environment.loadstring, environment._G = nil, nil, nil, nil
for _, library in pairs(environment) do
    if type(library) == "table" and not table.isfrozen(library) then
        table.freeze(library)
    end
end
table.freeze(getmetatable(""))
environment.require = function(name)
    return vm.require(name)
end
raw.set_safe_environment(table.freeze(environment))

---@type Module[]
local early, values = {}, {}
vm.require = function(name)
    if not (values[name] or host_modules[name]) then
        local path = "scripts/" .. name:gsub("%.", "/") .. ".lua"
        local source = assert(raw.read_file(path))
        values[name] = assert(raw.compile(path, source, environment))(name)
        table.insert(early, { name = name, path = path, source = source, value = values[name] })
    end
    return values[name] or host_modules[name]
end
vm.require("engine.internal.modules").take_over(early)

return vm.require("engine.internal.runtime")
