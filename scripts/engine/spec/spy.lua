-- Spies: callable tables that pass each call on and record its arguments and results.

local lazy = require("engine.spec.lazy")
local stack = require("engine.spec.stack")

---@module "engine.spec.compare"
local compare = lazy("compare")
---@module "engine.spec.format"
local format = lazy("format")
---@module "engine.spec.state"
local settings = lazy("state")
---@module "engine.spec.util"
local util = lazy("util")

local spy = {}

---@class spec.Spy
---@field callback function What calls are passed on to.
---@field calls spec.Record[]
---@field returnvals spec.Record[]
---@field original any What `revert` returns.
---@field restore? function Puts the original back in its table.
---@overload fun(...): ...
local Spy = {}

local spy_metatable = {
    __spy = true,
    __index = Spy,
    __tostring = function()
        return "spy"
    end,
    __call = function(self, ...)
        table.insert(self.calls, util.copyargs(util.pack(...)))
        local results = util.pack(self.callback(...))
        table.insert(self.returnvals, util.copyargs(results))
        return unpack(results, 1, results.n)
    end,
}

---Puts back what the spy replaced, and returns that.
---@return any original
function Spy:revert()
    local restore = self.restore
    self.restore = nil
    if restore then
        restore()
    end
    return self.original
end

---Forgets the calls so far.
---@return spec.Spy self
function Spy:clear()
    self.calls, self.returnvals = {}, {}
    return self
end

---@param times? integer
---@param holds? fun(count: integer, times: integer): boolean Replaces the test for equality.
---@return boolean
---@return integer count
function Spy:called(times, holds)
    local count = #self.calls
    if times and holds then
        return holds(count, times), count
    end
    return count == times or (not times and count > 0), count
end

---@param records spec.Record[]
---@param expected spec.Arguments
---@return boolean found
---@return spec.Arguments? values The latest that match, or else the latest.
local function search(records, expected)
    for index = #records, 1, -1 do
        if compare.lists(expected, records[index].vals) then
            return true, records[index].vals
        end
    end
    return false, records[1] and records[#records].vals
end

---@param expected spec.Arguments Values and matchers.
---@return boolean found
---@return spec.Arguments? arguments
function Spy:called_with(expected)
    return search(self.calls, expected)
end

---@param expected spec.Arguments Values and matchers.
---@return boolean found
---@return spec.Arguments? results
function Spy:returned_with(expected)
    return search(self.returnvals, expected)
end

---@param callback? function
---@return spec.Spy
function spy.new(callback)
    callback = callback == nil and function() end or callback
    if not util.callable(callback) then
        stack.fail("only something callable can be spied on or stubbed, got " .. format.value(callback))
    end
    local self = setmetatable({ callback = callback, original = callback, calls = {}, returnvals = {} }, spy_metatable)
    settings.add_spy(self)
    return self
end

---Replaces a table's function by a spy, until it is reverted.
---@param owner table
---@param key any
---@return spec.Spy
function spy.on(owner, key)
    if type(owner) ~= "table" or key == nil then
        stack.fail("expected a table and a key to replace, got " .. format.list(util.pack(owner, key)))
    end
    local original, own = compare.field(owner, key), rawget(owner, key)
    local self = spy.new(original)
    local replaced, refusal = pcall(function()
        owner[key] = self
    end)
    if not replaced then -- the standard library's tables, for one, are read-only
        stack.fail("cannot replace " .. format.value(key) .. ": " .. stack.without_position(tostring(refusal)))
    end
    -- An inherited function is inherited again afterwards, unless `__newindex` stored the spy elsewhere.
    local shadows = own == nil and rawequal(rawget(owner, key), self)
    self.original = original
    function self.restore()
        owner[key] = not shadows and original or nil
    end
    return self
end

---@param value any
---@return boolean
function spy.is_spy(value)
    return compare.meta(value, "__spy") == true
end

return setmetatable(spy, {
    __call = function(_, callback)
        return spy.new(callback)
    end,
})
