-- Mocks: tables in which every function, at any depth, has become a spy or a stub.

local lazy = require("engine.spec.lazy")

---@module "engine.spec.spy"
local spy = lazy("spy")
---@module "engine.spec.stub"
local stub = lazy("stub")

local mock = {}

---Visits each function and spy in a table and those within it.
---@param subject any
---@param visit fun(owner: table, key: any, value: any)
---@param seen table<table, true>
local function walk(subject, visit, seen)
    if type(subject) ~= "table" or seen[subject] or spy.is_spy(subject) then
        return
    end
    seen[subject] = true
    for key, value in next, subject do
        if type(value) == "function" or spy.is_spy(value) then
            visit(subject, key, value)
        else
            walk(value, visit, seen)
        end
    end
end

---Calls a method of a spy, or of every spy in a table.
---@param subject any
---@param method "clear"|"revert"
---@return any
local function tell_spies(subject, method)
    if spy.is_spy(subject) then
        return subject[method](subject)
    end
    walk(subject, function(_, _, value)
        if spy.is_spy(value) then
            value[method](value)
        end
    end, {})
    return subject
end

---Changes a table in place and returns it. Given a function, returns a spy or a stub for it.
---@param subject any
---@param use_stubs? boolean
---@param answer? any What the stubs invoke or return.
---@return any
function mock.new(subject, use_stubs, answer)
    if type(subject) == "function" then
        return mock.new({ subject }, use_stubs, answer)[1]
    end
    walk(subject, function(owner, key, value)
        if type(value) == "function" and use_stubs then
            stub.new(owner, key, answer)
        elseif type(value) == "function" then
            spy.on(owner, key)
        end
    end, {})
    return subject
end

---Forgets the calls so far.
---@param subject any
---@return any subject
function mock.clear(subject)
    return tell_spies(subject, "clear")
end

---Puts the functions back.
---@param subject any
---@return any subject
function mock.revert(subject)
    return tell_spies(subject, "revert")
end

return setmetatable(mock, {
    __call = function(_, ...)
        return mock.new(...)
    end,
})
