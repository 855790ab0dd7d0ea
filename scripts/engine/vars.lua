local Var = require("engine.classes.var")
local check = require("engine.internal.check")
local host = require("engine.internal.host")
local owners = require("engine.internal.owners")
local properties = require("engine.internal.properties")
local variables = require("engine.internal.variables")
local vm = require("engine.internal.vm")

---Typed values for tuning and debugging, which the console's `set`, the Vars panel and `vars.ron` change while the game
---runs. Like the code, they are no part of saved games and rewinds.
---@class engine.vars
local vars = {}

local TYPES = { boolean = true, number = true, integer = true, string = true, vector = true }

---@type RegistrationKind
local DECLARATION = {
    start = function(it)
        local other = variables.declarers[it.var]
        if other and other ~= it.owner.name then
            host.warn(("%s and %s both declare the var %s; the last counts"):format(other, it.owner.name, it.var))
        end
        variables.declared[it.var], variables.declarers[it.var] = it.property, it.owner.name
        variables.settle(it.var)
    end,
    stop = function(it)
        if variables.declared[it.var] == it.property then
            variables.declared[it.var], variables.declarers[it.var] = nil, nil
        end
    end,
}

---Declares a var, as a rule while a file loads. It is given as a behaviour's property is: by its default, or in full.
---@param name string Letters, digits, `_` and dots, like `player.speed`. Those that start with `engine.` are the host's.
---@param declaration boolean|number|string|vector|PropertyOptions
---@return Var
function vars.define(name, declaration)
    check.type("vars.define", "name", name, "string")
    check.type("vars.define", "declaration", declaration, "boolean|number|string|vector|table")
    local property = properties.read("vars.define: " .. name, declaration)
    if not name:find("^[%w_][%w_.]*$") or name:find("^engine%.") then
        check.fail("vars.define: '%s' is no name for a var; 'player.speed' is one", name)
    elseif not TYPES[property.type] or property.default == nil then
        check.fail("vars.define: %s needs a default that is a boolean, a number, a string or a vector", name)
    elseif vm.options.runs_tools then
        check.fail("vars.define: vars are the game's; a panel keeps its own in engine.settings")
    end
    if variables.values[name] == nil then
        -- For the other files that load along with this one.
        variables.values[name] = variables.value_for(name, property)
    end
    owners.register("vars.define", { kind = DECLARATION, owner = owners.current, var = name, property = property })
    return table.freeze(setmetatable({ name = name }, Var))
end

---@param caller string
---@param name string
---@return any
local function value_of(caller, name)
    check.type(caller, "name", name, "string")
    local value = setmetatable({ name = name }, Var):get()
    if value == nil then
        check.fail("%s: there is no var '%s'%s", caller, name, check.suggest(name, variables.declared))
    end
    return value
end

---The value of any var, the host's too.
---@param name string
---@return any
function vars.get(name)
    return value_of("vars.get", name)
end

---In a spec: changes a var until the test's end. No file is written.
---@param name string
---@param value any
function vars.set(name, value)
    value_of("vars.set", name)
    if not vm.options.runs_specs then
        check.fail(
            "vars.set: only a spec may call this; what a game changes belongs in its state or in engine.settings"
        )
    end
    local converted, problem = properties.convert(variables.declared[name] or { type = "any" }, value)
    if problem then
        check.fail("vars.set: %s: %s", name, problem)
    end
    variables.set(name, converted)
end

return vars
