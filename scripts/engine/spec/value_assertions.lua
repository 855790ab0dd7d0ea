-- The assertions about values: equal, same, near, matches, unique, truth, types, results and holes.

local lazy = require("engine.spec.lazy")
local registry = require("engine.spec.registry")
local stack = require("engine.spec.stack")

---@module "engine.spec.compare"
local compare = lazy("compare")
---@module "engine.spec.diff"
local diff = lazy("diff")
---@module "engine.spec.format"
local format = lazy("format")
---@module "engine.spec.text_search"
local text_search = lazy("text_search")

---@param names string
---@param message_at integer? The position of the optional failure message.
---@param check fun(state: spec.State, arguments: spec.Arguments): any, any
---@param explain fun(state: spec.State, arguments: spec.Arguments): string
local function define(names, message_at, check, explain)
    registry.define("assertion", names, {
        callback = function(state, arguments)
            if message_at and arguments[message_at] ~= nil then
                state.failure_message = arguments[message_at]
            end
            return check(state, arguments)
        end,
        explain = explain,
    })
end

---@param state spec.State
---@param wanted string What the assertion asks for when it is not negated.
---@param actual any
---@return string
local function expected_got(state, wanted, actual)
    return (state.mod and "expected " or "expected anything but ") .. wanted .. ", got " .. format.value(actual)
end

---@param name string
---@param arguments spec.Arguments
local function need_two(name, arguments)
    if arguments.n < 2 then
        stack.fail("assert." .. name .. " needs an expected and an actual value, got " .. format.list(arguments))
    end
end

---Defines an assertion about one value.
---@param name string
---@param wanted string
---@param holds fun(value: any): any
local function define_kind(name, wanted, holds)
    define(name, 2, function(_, arguments)
        return holds(arguments[1])
    end, function(state, arguments)
        return expected_got(state, wanted, arguments[1])
    end)
end

local function define_kinds()
    define_kind("true", "true", function(value)
        return value == true
    end)
    define_kind("false", "false", function(value)
        return value == false
    end)
    define_kind("truthy", "a truthy value", function(value)
        return value
    end)
    define_kind("falsy", "false or nil", function(value)
        return not value
    end)
    for kind in ("nil boolean number string table function userdata thread vector buffer"):gmatch("%S+") do
        define_kind(kind, kind == "nil" and kind or "a " .. kind, function(value)
            return type(value) == kind
        end)
    end
end

local function define_comparisons()
    define("equal equals", 3, function(_, arguments)
        need_two("equal", arguments)
        return arguments[1] == arguments[2]
    end, function(state, arguments)
        local expected, actual = arguments[1], arguments[2]
        if not state.mod then
            return expected_got(state, format.value(expected), actual)
        end
        local alike = type(expected) == "table" and compare.same(expected, actual)
        return diff.values(expected, actual) .. (alike and "; to compare contents, use assert.same" or "")
    end)

    define("same", 3, function(_, arguments)
        need_two("same", arguments)
        return compare.same(arguments[1], arguments[2])
    end, function(state, arguments)
        if state.mod then
            return diff.deep(arguments[1], arguments[2])
        end
        return expected_got(state, format.value(arguments[1]), arguments[2])
    end)

    define("near", 4, function(state, arguments)
        local tolerance = tonumber(arguments[3])
        local near, distance = compare.near(arguments[1], arguments[2], tolerance or 0)
        if not (tolerance and distance) then
            stack.fail("assert.near needs two numbers or two vectors, and a tolerance, got " .. format.list(arguments))
        end
        state.distance = distance
        return near
    end, function(state, arguments)
        local wanted = format.value(arguments[1]) .. " within " .. arguments[3]
        return expected_got(state, wanted, arguments[2]) .. " (off by " .. state.distance .. ")"
    end)

    define("matches match", nil, function(state, arguments)
        local text = format.own_text(arguments[2])
        if type(arguments[1]) ~= "string" or not text then
            stack.fail("assert.matches needs a pattern and a text, got " .. format.list(arguments))
        end
        local captures = text_search.run(state, arguments, arguments[1], text)
        return #captures > 0, captures
    end, function(state, arguments)
        return "expected a text " .. text_search.wish(state) .. ", got " .. format.value(arguments[2])
    end)
end

---@param array table
---@return integer
local function highest_index(array)
    local highest = 0
    for key in next, array do
        if type(key) == "number" and key % 1 == 0 and key > highest then
            highest = key
        end
    end
    return highest
end

local function define_lists()
    define("unique", nil, function(state, arguments)
        local values, deep, message = arguments[1], arguments[2], arguments[3]
        if type(values) ~= "table" then
            stack.fail("assert.unique needs a table, got " .. format.value(values))
        elseif deep ~= nil and type(deep) ~= "boolean" then
            deep, message = message, deep -- either order is allowed
        end
        state.failure_message = message or state.failure_message
        state.duplicate = compare.duplicate(values, deep == true)
        return state.duplicate == nil
    end, function(state, arguments)
        if state.mod then
            local repeated = format.value(arguments[1][state.duplicate])
            return "expected unique values, got " .. repeated .. " more than once in " .. format.value(arguments[1])
        end
        return "expected a repeated value, got " .. format.value(arguments[1])
    end)

    define("returned_arguments", nil, function(_, arguments)
        return arguments[1] == arguments.n - 1
    end, function(state, arguments)
        return expected_got(state, format.value(arguments[1]) .. " returned values", arguments.n - 1)
    end)

    registry.define("modifier", "array", {
        callback = function(state, arguments)
            if state.array or not arguments or type(arguments[1]) ~= "table" then
                stack.fail("assert.array needs one table")
            end
            state.array = arguments[1]
        end,
    })
    define("holes", nil, function(state, arguments)
        if not state.array then
            stack.fail("holes needs an array, as in assert.array(list).has.no.holes()")
        end
        for index = 1, arguments[1] or highest_index(state.array) do
            if state.array[index] == nil then
                state.hole = index
                break
            end
        end
        return state.hole, { state.hole }
    end, function(state)
        local got = state.mod and "expected a hole, got none" or "expected no holes, got one at " .. state.hole
        return got .. " in " .. format.value(state.array)
    end)
end

return function()
    define_kinds()
    define_comparisons()
    define_lists()
end
