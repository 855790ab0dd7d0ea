-- The assertions about what a function throws.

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
---@module "engine.spec.util"
local util = lazy("util")

local without_position = stack.without_position

---Calls the function under test and notes in the state whether it threw, and what.
---@param state spec.State
---@param subject any
---@return string? text The error as text without its position, where it has a text.
local function provoke(state, subject)
    if not util.callable(subject) then
        stack.fail("expected a function to call, got " .. format.value(subject))
    end
    local finished, thrown = pcall(subject)
    state.threw = not finished
    if finished then
        return nil
    end
    state.thrown = thrown
    return without_position(type(thrown) == "boolean" and tostring(thrown) or format.own_text(thrown))
end

---@param state spec.State
---@return string
local function got(state)
    if not state.threw then
        return ", got none"
    end
    return ", got: " .. (format.own_text(state.thrown) or format.value(state.thrown)) -- uncut: it is the main clue
end

---@param state spec.State
---@param arguments spec.Arguments
---@return boolean
---@return table returns
local function has_error(state, arguments)
    local text, expected = provoke(state, arguments[1]), arguments[2]
    if arguments[3] ~= nil then
        state.failure_message = arguments[3]
    end
    local actual, holds = without_position(state.thrown), state.threw
    if holds and text and (type(expected) == "string" or type(expected) == "number") then
        -- `error(5)` throws a string, and what looks like a position may be part of the message.
        actual, holds = text, text == tostring(expected) or format.own_text(state.thrown) == expected
    elseif holds and expected ~= nil then
        holds = compare.same(expected, actual)
    end
    state.actual = actual
    return holds, table.pack(actual, expected)
end

---@param state spec.State
---@param arguments spec.Arguments
---@return string
local function explain_error(state, arguments)
    local expected = arguments[2]
    if expected == nil then
        return (state.mod and "expected an error" or "expected no error") .. got(state)
    elseif state.mod and state.threw then
        return "wrong error: " .. diff.deep(expected, state.actual)
    end
    return (state.mod and "expected the error " or "expected any error but ") .. format.value(expected) .. got(state)
end

---@param state spec.State
---@param arguments spec.Arguments
---@return boolean
---@return table returns
local function error_matches(state, arguments)
    local pattern = arguments[2]
    if arguments.n < 2 or (pattern ~= nil and type(pattern) ~= "string") then
        stack.fail("assert.error_matches needs a function and a pattern, got " .. format.list(arguments))
    end
    local text = provoke(state, arguments[1])
    local captures = text_search.run(state, arguments, pattern, pattern and text)
    if #captures > 0 then
        return true, captures
    end
    return state.threw and pattern == nil, table.pack(without_position(state.thrown), pattern)
end

return function()
    registry.define("assertion", "error errors", { callback = has_error, explain = explain_error })
    registry.define("assertion", "error_matches error_match matches_error match_error", {
        callback = error_matches,
        explain = function(state)
            return "expected an error " .. text_search.wish(state) .. got(state)
        end,
    })
end
