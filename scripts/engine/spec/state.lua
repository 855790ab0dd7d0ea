-- What `assert:snapshot()` can undo: formatters, parameters, and the spies made since.

local state = {}

---@class spec.Snapshot
---@field formatters function[] Newest first.
---@field parameters table<string, any>
---@field spies spec.Spy[]
---@field previous? spec.Snapshot
---@field revert? fun(self: spec.Snapshot) Undoes everything since the snapshot was taken.

---The layer that takes changes. A snapshot starts a new one as a copy, and reverting drops it.
---@type spec.Snapshot
local current = { formatters = {}, parameters = { TableFormatLevel = 3 }, spies = {} }

---Reverts a snapshot and all later ones. One that is reverted already stays so.
---@param snapshot? spec.Snapshot The latest if not given.
function state.revert(snapshot)
    snapshot = snapshot or current
    local layer = current --[[@as spec.Snapshot?]]
    while layer and layer ~= snapshot do
        layer = layer.previous
    end
    while layer and snapshot.previous and current ~= snapshot.previous do
        for index = #current.spies, 1, -1 do
            current.spies[index]:revert()
        end
        current = current.previous
    end
end

---@return spec.Snapshot
function state.snapshot()
    current = {
        formatters = table.clone(current.formatters),
        parameters = table.clone(current.parameters),
        spies = {},
        previous = current,
        revert = state.revert,
    }
    return setmetatable(current, { __call = state.revert }) -- so that `finally(assert:snapshot())` works
end

---@param spy spec.Spy
function state.add_spy(spy)
    if current.previous then -- with no snapshot to revert, keeping it would only hold memory
        table.insert(current.spies, spy)
    end
end

---@param formatter fun(value: any): string? Returns nil for values it leaves to others.
function state.add_formatter(formatter)
    table.insert(current.formatters, 1, formatter)
end

---@param formatter function
function state.remove_formatter(formatter)
    for index = #current.formatters, 1, -1 do
        if current.formatters[index] == formatter then
            table.remove(current.formatters, index)
        end
    end
end

---@param value any
---@return string? text From the newest formatter that takes the value.
function state.format_argument(value)
    for _, formatter in ipairs(current.formatters) do
        local text = formatter(value)
        if text ~= nil then
            return text
        end
    end
    return nil
end

---@param name string
---@param value any
function state.set_parameter(name, value)
    current.parameters[name] = value
end

---@param name string
---@return any
function state.get_parameter(name)
    return current.parameters[name]
end

return state
