-- A mod's own globals, and its `require`.

local baseline = require("engine.internal.baseline")
local check = require("engine.internal.check")
local modules = require("engine.internal.modules")
local raw = require("engine.internal.raw")
local sandbox = require("engine.internal.sandbox")
local views = require("engine.internal.mods.views")

local environments = {
    ---What all mods start with. They can change none of it.
    ---@type table<string, any>?
    builtins = nil,
}

---`debug.info`, but for the functions themselves: those further up the stack may be the engine's.
---@param ... any
---@return any ...
local function describe_function(...)
    local arguments = table.pack(...)
    for index = 1, arguments.n do
        if type(arguments[index]) == "string" and arguments[index]:find("f", 1, true) then
            check.fail("debug.info: a mod cannot ask for 'f'")
        end
    end
    if type(arguments[1]) == "number" then
        arguments[1] = arguments[1] + 1
    end
    return debug.info(unpack(arguments, 1, arguments.n))
end

---@return table<string, any>
local function make_builtins()
    local builtins = sandbox.make_libraries()
    builtins.debug.info = describe_function
    for _, value in pairs(builtins) do
        if type(value) == "table" then
            table.freeze(value)
        end
    end
    baseline.disown(builtins)
    return builtins
end

---@param realm Realm
---@param typed string
---@return any
local function require_for(realm, typed)
    check.type("require", "name", typed, "string")
    local name = modules.normalise(typed)
    if (name .. "."):find("^editor%.") or name:find("^scripts%.") then
        check.fail("require: '%s' is not for mods", typed)
    end
    return modules.is_engine(name) and views.of(realm, name) or modules.require_public(typed)
end

---@param realm Realm
---@return table
local function create(realm)
    local builtins = environments.builtins or make_builtins()
    local globals = table.clone(builtins)
    environments.builtins = builtins
    globals._G = globals
    ---@param name string
    function globals.require(name)
        return require_for(realm, name)
    end
    baseline.disown(globals)
    local environment = sandbox.make_strict({}, globals, table.clone(globals))
    raw.set_safe_environment(environment)
    return environment
end

---The environment for one of a mod's files. Those in its `tests/` also have what the spec library gives.
---@param realm Realm
---@param path string
---@param spec_file? spec.File
---@return table
function environments.of(realm, path, spec_file)
    local environment = realm.environment or create(realm)
    realm.environment = environment
    if spec_file then
        local globals = table.clone(spec_file.globals)
        ---@param name string
        function globals.require(name)
            return type(name) == "string" and spec_file.require(name) or require_for(realm, name)
        end
        realm.spec_environment = setmetatable(globals, { __index = environment._G })
    end
    return not path:find("^mods/[^/]+/scripts/") and realm.spec_environment or environment
end

return environments
