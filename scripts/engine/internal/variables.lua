-- Vars: what has been declared, what `vars.ron` stores, and the values that follow from the two.

local check = require("engine.internal.check")
local command_line = require("engine.internal.command_line")
local data = require("engine.internal.data")
local host = require("engine.internal.host")
local properties = require("engine.internal.properties")
local tape = require("engine.internal.tape")
local var_store = require("engine.internal.var_store")
local vm = require("engine.internal.vm")

local variables = {
    ---@type table<string, PropertyOptions>
    declared = {},
    ---The module that has declared each.
    ---@type table<string, string>
    declarers = {},
    ---It may have those of modules that have not loaded yet.
    ---@type table<string, any>
    stored = {},
    ---@type table<string, any>
    values = {},
}

---The stored value if it fits, and else the default.
---@param name string
---@param property PropertyOptions
---@return any
function variables.value_for(name, property)
    if variables.stored[name] == nil then
        return property.default
    end
    local value, problem = properties.convert(property, variables.stored[name])
    if problem then
        host.warn(("vars.ron: %s: %s; its default serves"):format(name, problem))
        return property.default
    end
    return value
end

---@param name string
function variables.settle(name)
    variables.values[name] = variables.value_for(name, variables.declared[name])
    if not variables.declarers[name] then
        var_store.apply(name, variables.values[name])
    end
end

---A file that cannot be read must not stop the game.
---@param read fun(): table, string[]
---@param consequence string
---@return table?
local function try_reading(read, consequence)
    local succeeded, result, problems = pcall(read)
    for _, problem in ipairs(problems or {}) do
        host.warn(problem .. "; its default serves")
    end
    if not succeeded then
        host.warn(("%s; %s"):format(tostring(result):match("vars%.ron.*") or tostring(result), consequence))
    end
    return succeeded and result or nil
end

---For the start of a game.
function variables.load()
    variables.stored = try_reading(var_store.read_first, "all vars have their defaults") or {}
    for name, options in pairs(var_store.declared()) do
        variables.declared[name] = properties.read(name, options)
    end
    for name in pairs(variables.declared) do
        variables.settle(name)
    end
end

---What is wrong in the file, once all scripts have loaded. An unknown name may be declared later, unless it looks misspelt.
---@return string[]
function variables.problems()
    local succeeded, stored, problems = pcall(var_store.read)
    if not succeeded then
        return { tostring(stored):match("vars%.ron.*") or tostring(stored) }
    end
    local declared = table.clone(variables.declared)
    for name, options in pairs(var_store.declared()) do
        declared[name] = properties.read(name, options)
    end
    for _, name in ipairs(data.names(stored)) do
        local hint = not declared[name] and check.suggest(name, declared)
        local problem = declared[name] and select(2, properties.convert(declared[name], stored[name]))
        problem = problem or hint and hint ~= "" and "no script declares it" .. hint
        problems[#problems + 1] = problem and ("vars.ron: %s: %s"):format(name, problem) or nil
    end
    return problems
end

---@param name string
---@param value any It fits. Nil stands for the default.
function variables.set(name, value)
    variables.stored[name] = value
    variables.settle(name)
    if not (variables.is_following or vm.options.runs_specs or tape.is_playing()) then
        local succeeded, problem = pcall(var_store.write, name, value)
        if not succeeded then
            host.warn(("%s; the change lasts only for this run"):format(tostring(problem)))
        end
    end
end

---Takes in a save of the file. Each change goes through the console, so that a recording has it.
---@param run_line fun(line: string)
function variables.follow_file(run_line)
    local stored = not tape.is_playing() and try_reading(var_store.read, "the vars stay as they were")
    if not stored then
        return
    end
    local changed = {}
    variables.stored, variables.is_following = stored, true
    for _, name in ipairs(data.names(variables.declared)) do
        local value = variables.value_for(name, variables.declared[name])
        if not data.same(value, variables.values[name]) then
            table.insert(changed, name)
            run_line(("set %s %s"):format(name, command_line.spell(value)))
        end
    end
    variables.is_following = nil
    if changed[1] then
        host.announce("reloaded vars.ron: " .. table.concat(changed, ", "))
    end
end

return variables
