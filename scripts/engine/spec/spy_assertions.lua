-- The assertions that follow `assert.spy(s)` or `assert.stub(s)`.

local lazy = require("engine.spec.lazy")
local registry = require("engine.spec.registry")
local stack = require("engine.spec.stack")

---@module "engine.spec.format"
local format = lazy("format")
---@module "engine.spec.spy"
local spy = lazy("spy")

local SHOWN_CALLS = 5

---@param state spec.State
---@return spec.Spy
local function subject(state)
    if not spy.is_spy(state.payload) then
        stack.fail("expected a spy or a stub, as in assert.spy(s).was.called(), got " .. format.value(state.payload))
    end
    return state.payload
end

---Lists the latest calls or results.
---@param records spec.Record[]
---@return string
local function history(records)
    local first = math.max(1, #records - SHOWN_CALLS + 1)
    local lines = { #records == 0 and ", got none" or ", got " .. #records .. ":" }
    if first > 1 then
        lines[2] = "  ..."
    end
    for index = first, #records do
        lines[#lines + 1] = "  " .. index .. ": " .. format.list(records[index].vals)
    end
    return table.concat(lines, "\n")
end

---@param name string
---@param wish string How the bound is worded.
---@param opposite string How its negation is.
---@param holds fun(count: integer, bound: number): boolean
local function define_count(name, wish, opposite, holds)
    registry.define("assertion", name, {
        callback = function(state, arguments)
            local count, bound = #subject(state).calls, arguments[1]
            if name == "called" and bound == nil then
                return count > 0
            elseif type(bound) ~= "number" then
                stack.fail(name .. " needs a number of calls, got " .. format.value(bound))
            end
            return holds(count, bound)
        end,
        explain = function(state, arguments)
            local bound, wanted = arguments[1], state.mod and "a call" or "no call"
            if bound then
                wanted = (state.mod and wish or opposite) .. bound .. (bound == 1 and " call" or " calls")
            end
            return "expected " .. wanted .. history(state.payload.calls)
        end,
    })
end

---@param name "called_with"|"returned_with"
---@param records "calls"|"returnvals"
---@param wish string
local function define_search(name, records, wish)
    registry.define("assertion", name, {
        callback = function(state, arguments)
            local spied = subject(state)
            return (spied[name](spied, arguments))
        end,
        explain = function(state, arguments)
            local wanted = (state.mod and "expected a " or "expected no ") .. wish .. format.list(arguments)
            return wanted .. history(state.payload[records])
        end,
    })
end

return function()
    registry.define("modifier", "spy stub", {
        callback = function(state, arguments)
            state.payload = arguments and arguments[1]
            if arguments and arguments[2] ~= nil then
                state.failure_message = arguments[2]
            end
        end,
    })
    define_count("called", "", "anything but ", function(count, bound)
        return count == bound
    end)
    define_count("called_at_least", "at least ", "fewer than ", function(count, bound)
        return count >= bound
    end)
    define_count("called_at_most", "at most ", "more than ", function(count, bound)
        return count <= bound
    end)
    define_count("called_more_than", "more than ", "at most ", function(count, bound)
        return count > bound
    end)
    define_count("called_less_than", "fewer than ", "at least ", function(count, bound)
        return count < bound
    end)
    define_search("called_with", "calls", "call with ")
    define_search("returned_with", "returnvals", "call that returned ")
end
