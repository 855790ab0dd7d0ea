-- What `require` gives for the module names of busted, luassert and say.

local lazy = require("engine.spec.lazy")
local registry = require("engine.spec.registry")
local stack = require("engine.spec.stack")

---@param value any
---@return fun(): any
local function constant(value)
    return function()
        return value
    end
end

---Shows a string as hexadecimal bytes, for `assert:add_formatter`.
---@param value any
---@return string?
local function format_as_bytes(value)
    if type(value) ~= "string" then
        return nil
    end
    local bytes = value:sub(1, 64):gsub(".", function(character)
        return (" %02x"):format(character:byte())
    end)
    return #value .. " bytes:" .. bytes .. (#value > 64 and " ..." or "")
end

---@param globals table<string, any> The spec file's globals.
---@return table<string, fun(): any> libraries For each module name, a function that returns the module.
return function(globals)
    local busted = {
        version = "2.1.1", -- the release whose behaviour this follows
        fail = function(message)
            stack.fail(tostring(message))
        end,
    }
    for name, value in pairs(globals) do
        busted[name] = value
    end

    local libraries = {
        ["busted"] = constant(busted),
        ["busted.runner"] = constant(function() end),
        ["luassert"] = constant(globals.assert),
        ["luassert.assert"] = constant(globals.assert),
        ["luassert.compatibility"] = constant({ unpack = unpack }),
        ["luassert.formatters.binarystring"] = constant(format_as_bytes),
        ["luassert.namespaces"] = registry.namespaces,
        ["say"] = constant(lazy("say")),
    }
    for _, name in ipairs({ "spy", "stub", "mock", "match", "state", "util" }) do
        libraries["luassert." .. name] = constant(lazy(name))
    end
    -- Suites require these only to have words registered, which here are always known.
    local word_lists = "array assertions modifiers formatters matchers matchers.core matchers.composite languages.en"
    for name in word_lists:gmatch("%S+") do
        libraries["luassert." .. name] = constant(true)
    end
    for _, name in ipairs({ "busted", "luassert", "say" }) do
        libraries[name .. ".init"] = libraries[name]
    end
    return libraries
end
