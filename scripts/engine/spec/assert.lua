-- The `assert` of spec files: callable like Lua's own, the start of every assertion chain, and open to new words.

local chain = require("engine.spec.chain")
local lazy = require("engine.spec.lazy")
local registry = require("engine.spec.registry")
local stack = require("engine.spec.stack")

---@module "engine.spec.format"
local format = lazy("format")
---@module "engine.spec.say"
local say = lazy("say")
---@module "engine.spec.state"
local settings = lazy("state")

local Level = {}

---@class spec.Assert
local asserter = {}

---Adds an assertion, modifier or matcher.
---@param _ any
---@param namespace "assertion"|"modifier"|"matcher"
---@param name string
---@param callback function
---@param positive_message? string The `say` key of the failure's text, whose `%s` take the arguments.
---@param negative_message? string The same for the negated assertion.
function asserter.register(_, namespace, name, callback, positive_message, negative_message)
    if type(namespace) ~= "string" or type(name) ~= "string" or not callback then
        stack.fail('assert:register needs a namespace such as "assertion", a name and a function')
    end
    registry.namespaces()
    local word = { callback = callback, positive_message = positive_message, negative_message = negative_message }
    registry.define(namespace, name, word)
end

---@param _ any
---@param namespace "assertion"|"modifier"|"matcher"
---@param name string
function asserter.unregister(_, namespace, name)
    registry.namespaces()
    registry.define(namespace, name, nil)
end

---Replaces each argument by its text, except where `arguments.nofmt` holds true.
---@param _ any
---@param arguments table
---@return table arguments
function asserter.format(_, arguments)
    local verbatim = arguments.nofmt or {}
    for index = 1, arguments.n or #arguments do
        if not verbatim[index] then
            arguments[index] = format.value(arguments[index])
        end
    end
    return arguments
end

---Wraps an error level, for `assert(value, message, assert:level(2))`.
---@param self any
---@param level? integer
---@return table
function asserter.level(self, level)
    return setmetatable({ level = level or self }, Level) -- suites call it with a dot too
end

---@param _ any
---@param wrapped any
---@return integer? level
function asserter.get_level(_, wrapped)
    return getmetatable(wrapped) == Level and wrapped.level or nil
end

for name in ("snapshot add_formatter remove_formatter set_parameter get_parameter add_spy"):gmatch("%S+") do
    asserter[name] = function(_, ...)
        return settings[name](...)
    end
end

---@param word spec.Word
---@param state spec.State
---@param arguments spec.Arguments
---@param spelling string
---@return string
local function explain(word, state, arguments, spelling)
    if word.explain then
        return word.explain(state, arguments)
    end
    local key = word[state.mod and "positive_message" or "negative_message"]
    if key and say.has(key) then
        return say.text(key, asserter:format(arguments)) or ""
    end
    return "assert." .. spelling:gsub("^_", "") .. format.list(arguments) .. " does not hold"
end

---Judges an assertion. One that holds returns the values its callback lists, or else its own arguments.
---@param word spec.Word
---@param state spec.State
---@param arguments spec.Arguments
---@param spelling string
---@param ... any The arguments as given, for a callback may rearrange its list.
---@return any ...
local function judge(word, state, arguments, spelling, ...)
    local holds, returns = word.callback(state, arguments, 3)
    if (not holds) == state.mod then
        local message, custom = explain(word, state, arguments, spelling), state.failure_message
        if custom ~= nil then
            message = (format.own_text(custom) or format.value(custom)) .. "\n" .. message
        end
        stack.fail(message)
    end
    if type(returns) == "table" then
        return unpack(returns, 1, returns.n or #returns)
    end
    return ...
end

return setmetatable(asserter, {
    __index = chain("assertion", judge),
    __call = function(_, ...)
        local value, message, level = ...
        if not value then
            error(message == nil and "assertion failed!" or message, (asserter:get_level(level) or 1) + 1)
        end
        return ...
    end,
})
