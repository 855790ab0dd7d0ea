-- The values that scripts have put on show with `log.watch`.

local check = require("engine.internal.check")

local MAX_WATCHES = 100

local watch_list = {
    ---In the order in which they came.
    ---@type string[]
    names = {},
    ---@type table<string, any>
    values = {},
}

---@param name string
---@param value any Nil takes it off.
function watch_list.set(name, value)
    local names, is_known = watch_list.names, watch_list.values[name] ~= nil
    if value == nil and is_known then
        table.remove(names, table.find(names, name))
    elseif value ~= nil and not is_known then
        if #names == MAX_WATCHES then
            check.fail("log.watch: at most %d values can be watched at once; is each name a new one?", MAX_WATCHES)
        end
        table.insert(names, name)
    end
    watch_list.values[name] = value
end

function watch_list.clear()
    table.clear(watch_list.names)
    table.clear(watch_list.values)
end

return watch_list
