-- The words that chains such as `assert.is_not.same` are made of, and how a chain is read as words.

local lazy = require("engine.spec.lazy")
local stack = require("engine.spec.stack")

local registry = {}

---@class spec.Arguments The arguments of the call that ends a chain.
---@field n integer
---@field [integer] any

---@class spec.State What the words of one chain tell each other. Users' words may add fields.
---@field mod boolean False when the chain is negated.
---@field failure_message? any
---@field [string] any

---@class spec.Word
---@field callback fun(state: spec.State, arguments: spec.Arguments, level: integer?): any, any
---@field explain? fun(state: spec.State, arguments: spec.Arguments): string Words a built-in assertion's failure.
---@field positive_message? string The `say` key that words a registered assertion's failure.
---@field negative_message? string The same, when negated.

---@type table<string, table<string, spec.Word>>
local namespaces = { modifier = {}, assertion = {}, matcher = {} }

-- The modules that define the built-in words, likeliest first. Each is loaded when a chain cannot be read without it.
local unloaded = {
    assertion = { "value_assertions", "error_assertions", "spy_assertions" },
    matcher = { "matchers" },
}

---Chains that have been read, by namespace and spelling.
---@type table<string, table<string, string[]>>
local readings = { assertion = {}, matcher = {} }

---Adds a word under each of its names.
---@param namespace string
---@param names string Separated by spaces.
---@param word spec.Word?
function registry.define(namespace, names, word)
    namespaces[namespace] = namespaces[namespace] or {}
    for name in names:lower():gmatch("%S+") do
        namespaces[namespace][name] = word
    end
    readings = { assertion = {}, matcher = {} }
end

---@param namespace string
---@return boolean loaded False when none was left.
local function load_more(namespace)
    local module = table.remove(unloaded[namespace], 1)
    if module then
        lazy(module)()
    end
    return module ~= nil
end

---Returns every word, by namespace. Call it before redefining one, or a built-in loaded later would win.
---@return table<string, table<string, spec.Word>>
function registry.namespaces()
    for namespace, modules in pairs(unloaded) do
        while #modules > 0 do
            load_more(namespace)
        end
    end
    return namespaces
end

---Splits a chain into known names, from its end and longest first: `has_error_matches` is `has`, `error_matches`.
---@param namespace string
---@param spelling string
---@return string[]? names
---@return string? unknown The start of the chain, up to the part that is no word.
local function split(namespace, spelling)
    local parts, names = {}, {}
    for part in spelling:lower():gmatch("[^_]+") do
        parts[#parts + 1] = part
    end
    local first, last = 1, #parts
    while last > 0 do
        local name = table.concat(parts, "_", first, last)
        if namespaces[namespace][name] or namespaces.modifier[name] then
            table.insert(names, 1, name)
            first, last = 1, first - 1
        elseif first == last then
            return nil, table.concat(parts, "_", 1, last)
        else
            first = first + 1
        end
    end
    return names
end

---Reads a chain and applies its modifiers to the state. Only a chain of modifiers alone gives them the arguments.
---@param namespace "assertion"|"matcher"
---@param spelling string The chain's parts, joined by underscores.
---@param state spec.State
---@param arguments spec.Arguments
---@return spec.Word? word The chain's last assertion or matcher.
function registry.read(namespace, spelling, state, arguments)
    ---@type string[]?, string?
    local names, unknown = readings[namespace][spelling], nil
    while not names do
        names, unknown = split(namespace, spelling)
        if not names and not load_more(namespace) then
            stack.fail("no " .. namespace .. " or modifier is called '" .. unknown .. "'")
        end
    end
    readings[namespace][spelling] = names

    local word
    for _, name in ipairs(names) do
        word = namespaces[namespace][name] or word
    end
    for _, name in ipairs(names) do
        local modifier = namespaces.modifier[name]
        if modifier then
            modifier.callback(state, not word and arguments or nil --[[@as any]], 4)
        end
    end
    return word
end

registry.define("modifier", "is are was has does", { callback = function() end })
registry.define("modifier", "not no", {
    callback = function(state)
        state.mod = not state.mod
    end,
})
registry.define("modifier", "message", {
    callback = function(state, arguments)
        state.failure_message = arguments and arguments[1]
    end,
})

return registry
