-- `match`: chains that end in a matcher, which stands for an argument in `called_with` and its kin.

local chain = require("engine.spec.chain")
local lazy = require("engine.spec.lazy")

---@module "engine.spec.format"
local format = lazy("format")

---@class spec.Matcher
---@field name string
---@field accepts fun(value: any): any
---@field mod boolean False when negated.
---@field arguments? spec.Arguments
---@overload fun(value: any): boolean

local matcher_metatable = {
    __matcher = true,
    __call = function(self, value)
        return (not self.accepts(value)) ~= self.mod
    end,
    __tostring = function(self)
        return "match." .. self.name .. (self.arguments and format.list(self.arguments) or "")
    end,
}

---@param word spec.Word
---@param state spec.State
---@param arguments spec.Arguments
---@param spelling string
---@return spec.Matcher
local function build(word, state, arguments, spelling)
    local accepts = word.callback(state, arguments, 3)
    local matcher = { name = spelling, accepts = accepts, mod = state.mod, arguments = arguments }
    return setmetatable(matcher, matcher_metatable)
end

local match = {}

---Accepts any value.
match._ = setmetatable({
    name = "_",
    mod = true,
    accepts = function()
        return true
    end,
}, matcher_metatable)

---@param value any
---@return boolean
function match.is_matcher(value)
    return getmetatable(value) == matcher_metatable
end

return setmetatable(match, { __index = chain("matcher", build) })
