-- What the gameplay specs share.

local behaviour = require("engine.behaviour")
local world = require("engine.world")

local support = {}

---The message of the error that a call must raise.
---@param body function
---@param ... any
---@return string
function support.error_of(body, ...)
    local succeeded, message = pcall(body, ...)
    assert(not succeeded, "expected an error, and there was none")
    return tostring(message)
end

---Defines a behaviour with these methods.
---@param methods? table<string, function>
---@param options? BehaviourOptions
---@return table
function support.define(methods, options)
    local class = behaviour.define(options)
    for name, method in pairs(methods or {}) do
        class[name] = method
    end
    return class
end

---Defines a behaviour, and returns an instance of it on a new entity. It starts in the next tick.
---@param methods? table<string, function>
---@param options? BehaviourOptions
---@return any
function support.spawn(methods, options)
    return world.spawn():add(support.define(methods, options))
end

---A record of what has happened, in order.
function support.create_log()
    local log, entries = {}, {}

    ---@param entry string
    function log.add(entry)
        table.insert(entries, entry)
    end

    ---A callback that adds this entry.
    ---@param entry string
    ---@return function
    function log.adder(entry)
        return function()
            log.add(entry)
        end
    end

    ---The entries since the last call, with spaces between them.
    ---@return string
    function log.take()
        local text = table.concat(entries, " ")
        table.clear(entries)
        return text
    end

    return log
end

---A callback that raises "boom".
function support.explode()
    error("boom")
end

return support
