-- Stubs: spies that answer as they are told, and never call what they replace.

local lazy = require("engine.spec.lazy")

---@module "engine.spec.compare"
local compare = lazy("compare")
---@module "engine.spec.spy"
local spy = lazy("spy")
---@module "engine.spec.util"
local util = lazy("util")

local stub = {}

---@class spec.Answers Ways to set an answer. Call them with a dot; each returns the stub.
---@field returns fun(...): spec.Stub
---@field invokes fun(answer: function): spec.Stub

---@class spec.Stub: spec.Spy, spec.Answers
---@field by_default spec.Answers
---@field on_call_with fun(...): spec.Answers For calls with these values or matchers; the first rule that fits wins.

---@param self spec.Stub
---@param set fun(answer: function)
---@return spec.Answers
local function answers(self, set)
    return {
        returns = function(...)
            local values = util.pack(...)
            set(function()
                return unpack(values, 1, values.n)
            end)
            return self
        end,
        invokes = function(answer)
            set(answer)
            return self
        end,
    }
end

---Replaces a table's function by a stub, until it is reverted. Without arguments, makes a free-standing stub.
---@param owner? table
---@param key? any
---@param ... any One function to invoke, or the values to return.
---@return spec.Stub
function stub.new(owner, key, ...)
    if owner == nil and key == nil then
        owner, key = {}, "stub"
    end
    local self = spy.on(owner --[[@as table]], key) --[[@as spec.Stub]]
    local rules = {}
    local default ---@type function

    self.callback = function(...)
        local arguments = util.pack(...)
        for _, rule in ipairs(rules) do
            if compare.lists(rule.expected, arguments) then
                return rule.answer(...)
            end
        end
        return default(...)
    end
    self.by_default = answers(self, function(answer)
        default = answer
    end)
    self.returns, self.invokes = self.by_default.returns, self.by_default.invokes
    self.on_call_with = function(...)
        local expected = util.deepcopy(util.pack(...))
        return answers(self, function(answer)
            rules[#rules + 1] = { expected = expected, answer = answer }
        end)
    end

    if select("#", ...) == 1 and util.callable(...) then
        return self.invokes(...)
    end
    return self.returns(...)
end

return setmetatable(stub, {
    __call = function(_, ...)
        return stub.new(...)
    end,
})
