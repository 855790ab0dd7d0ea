-- Collects `assert.is_not.same` or `match.is.near` part by part, and hands it over when it is called.
-- A link never changes, so `local refute = assert.is_not` can be used again and again.

local registry = require("engine.spec.registry")

local SPELLING, STATE = 1, 2 -- numbers, because every string key continues the chain

---@param namespace "assertion"|"matcher"
---@param finish fun(word: spec.Word, state: spec.State, arguments: spec.Arguments, spelling: string, ...): ...
---@return fun(root: table, key: any): table? index The `__index` of the table that chains start from.
return function(namespace, finish)
    local Link = {}

    ---@param link table
    ---@param key any
    ---@return table?
    function Link.__index(link, key)
        if type(key) ~= "string" then
            return nil
        end
        return setmetatable({ link[SPELLING] .. "_" .. key, link[STATE] }, Link)
    end

    ---@param link table
    ---@param ... any
    ---@return any ...
    function Link.__call(link, ...)
        local state, arguments = { mod = true }, table.pack(...)
        for key, value in pairs(link[STATE] or {}) do
            state[key] = value
        end
        local word = registry.read(namespace, link[SPELLING], state, arguments)
        if word then
            return finish(word, state, arguments, link[SPELLING], ...)
        end
        return setmetatable({ "", state }, Link) -- modifiers alone, as in `assert.spy(s)`: the chain goes on
    end

    return function(_, key)
        return type(key) == "string" and setmetatable({ key }, Link) or nil
    end
end
