local check = require("engine.internal.check")
local owners = require("engine.internal.owners")
local variables = require("engine.internal.variables")

---A var, from `vars.define`.
---@class Var
---@field name string What the console and `vars.ron` call it.
local Var = {}
Var.__index = Var

---Its value now.
---@return any
function Var:get()
    check.self("Var:get", self, Var)
    if owners.staged then
        -- A file that is loading sees its own declaration, which has yet to take effect.
        for _, registration in ipairs(owners.staged) do
            if registration.var == self.name then
                return variables.value_for(self.name, registration.property)
            end
        end
    end
    return variables.values[self.name]
end

-- Mods reach it, as a metatable.
table.freeze(Var)

return Var
