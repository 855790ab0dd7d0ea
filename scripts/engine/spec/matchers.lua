-- The built-in matchers. Each checks its arguments and returns the test that a value must pass.

local lazy = require("engine.spec.lazy")
local registry = require("engine.spec.registry")
local stack = require("engine.spec.stack")

---@module "engine.spec.compare"
local compare = lazy("compare")
---@module "engine.spec.format"
local format = lazy("format")
---@module "engine.spec.util"
local util = lazy("util")

local REFERENCE_TYPES = { table = true, ["function"] = true, thread = true, userdata = true }

---@param names string
---@param accepts fun(value: any, ...): any Takes the value, then the matcher's arguments.
---@param needs? string What the arguments must be.
---@param valid? fun(arguments: spec.Arguments): any
local function define(names, accepts, needs, valid)
    registry.define("matcher", names, {
        callback = function(_, arguments)
            if valid and not valid(arguments) then
                stack.fail("match." .. names:match("%S+") .. " needs " .. needs .. ", got " .. format.list(arguments))
            end
            return function(value)
                return accepts(value, util.unpack(arguments))
            end
        end,
    })
end

---@param arguments spec.Arguments
---@return boolean
local function has_one(arguments)
    return arguments.n > 0
end

---@param arguments spec.Arguments
---@return boolean
local function are_matchers(arguments)
    for index = 1, arguments.n do
        if not compare.meta(arguments[index], "__matcher") then
            return false
        end
    end
    return arguments.n > 0
end

---Says whether any of the matchers gives the value this verdict.
---@param verdict boolean
---@param value any
---@param ... spec.Matcher
---@return boolean
local function any_says(verdict, value, ...)
    for _, matcher in ipairs({ ... }) do
        if matcher(value) == verdict then
            return true
        end
    end
    return false
end

local function define_kinds()
    define("true", function(value)
        return value == true
    end)
    define("false", function(value)
        return value == false
    end)
    define("truthy", function(value)
        return value
    end)
    define("falsy", function(value)
        return not value
    end)
    for kind in ("nil boolean number string table function userdata thread vector buffer"):gmatch("%S+") do
        define(kind, function(value)
            return type(value) == kind
        end)
    end
end

local function define_comparisons()
    define("equal equals", function(value, expected)
        return value == expected or util.original(value) == expected
    end, "a value", has_one)

    define("same", function(value, expected)
        return compare.same(expected, value)
    end, "a value", has_one)

    define(
        "ref",
        function(value, expected)
            return rawequal(util.original(value), expected)
        end,
        "a table, function, thread or userdata",
        function(arguments)
            return REFERENCE_TYPES[type(arguments[1])]
        end
    )

    define(
        "near",
        function(value, expected, tolerance)
            return (compare.near(expected, value, tonumber(tolerance) or 0))
        end,
        "a number or a vector, and a tolerance",
        function(arguments)
            return (type(arguments[1]) == "vector" or tonumber(arguments[1])) and tonumber(arguments[2])
        end
    )

    define(
        "matches match",
        function(value, pattern, start, plain)
            local text = format.own_text(value)
            return text and #compare.search(text, pattern, tonumber(start), plain) > 0
        end,
        "a pattern and perhaps a number to start at",
        function(arguments)
            return type(arguments[1]) == "string" and (arguments[2] == nil or tonumber(arguments[2]))
        end
    )

    define("unique", function(value, deep)
        return type(value) == "table" and compare.duplicate(value, deep) == nil
    end)
end

local function define_composites()
    define("any_of", function(value, ...)
        return any_says(true, value, ...)
    end, "matchers", are_matchers)
    define("none_of", function(value, ...)
        return not any_says(true, value, ...)
    end, "matchers", are_matchers)
    define("all_of", function(value, ...)
        return not any_says(false, value, ...)
    end, "matchers", are_matchers)
end

return function()
    define_kinds()
    define_comparisons()
    define_composites()
end
