-- The spec library's entry point: everything that one spec file sees, and the function that runs it.

local lazy = require("engine.spec.lazy")
local runner = require("engine.spec.runner")

local suite = {}

---@class spec.File
---@field globals table<string, any> To be installed as the spec file's globals.
---@field require fun(name: string): any The library of that name in busted's family, or nil.
---@field run fun(chunk: function, hooks: spec.Hooks) Runs the compiled file. Never throws.

---Prepares the run of one spec file. Registered assertions and formatters belong to the VM, so give each its own.
---@return spec.File
function suite.create()
    local globals, run = runner.create()
    globals.assert = require("engine.spec.assert")
    for _, name in ipairs({ "spy", "stub", "mock", "match" }) do
        globals[name] = lazy(name)
    end

    local libraries
    ---@param name string
    ---@return any
    local function find_library(name)
        local family = type(name) == "string" and name:match("^[^.]*")
        if family ~= "busted" and family ~= "luassert" and family ~= "say" then
            return nil
        end
        libraries = libraries or lazy("libraries")(globals)
        local make = libraries[name]
        return make and make()
    end

    return { globals = globals, require = find_library, run = run }
end

return suite
