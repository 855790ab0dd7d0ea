-- Stand-ins for the spec modules that most runs never need, so that a short run does not compile them.
-- A stand-in keeps its module, and with it the module's state, when `insulate` makes `require` forget it.

local require = require -- a spec may stub the global

---@type table<string, table>
local stand_ins = {}

---Returns the one table that stands for `engine.spec.NAME` and loads it when first used.
---@param name string
---@return any
local function lazy(name)
    if stand_ins[name] then
        return stand_ins[name]
    end
    local module
    ---@return any
    local function loaded()
        module = module or require("engine.spec." .. name)
        return module
    end
    stand_ins[name] = setmetatable({}, {
        __index = function(_, key)
            return loaded()[key]
        end,
        __call = function(_, ...)
            return loaded()(...)
        end,
    })
    return stand_ins[name]
end

return lazy
