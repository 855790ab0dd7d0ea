--!native
local check = require("engine.internal.check")
local raw = require("engine.internal.raw")

---One field of many entities, components or behaviours at once, for systems that move thousands. Each function does just
---what a loop over the list would. For the `position`, `world_position` and `scale` of entities it is several times as fast.
---@class engine.bulk
local bulk = {}

---@param caller string
---@param parameter string
---@param list any
local function check_list(caller, parameter, list)
    check.type(caller, parameter, list, "table")
    if raw.get_metatable(list) then
        check.fail("%s: argument '%s': expected a plain list, and this has a metatable", caller, parameter)
    end
end

---@param holders any[]
---@param field string
---@param values any[]
---@param progress { index: integer } Where to start, and after an error where it was.
local function read_rest(holders, field, values, progress)
    for index = progress.index, #holders do
        progress.index = index
        values[index] = holders[index][field]
    end
end

---@param holders any[]
---@param field string
---@param values any[]
---@param progress { index: integer }
local function write_rest(holders, field, values, progress)
    for index = progress.index, #holders do
        progress.index = index
        holders[index][field] = values[index]
    end
end

---Goes on where the host has stopped: at what it has no fast way for, or at what is wrong.
---@param caller string
---@param work function
---@param done integer
---@param holders any[]
---@param field string
---@param values any[]
local function finish(caller, work, done, holders, field, values)
    local progress = { index = done + 1 }
    local succeeded, thrown = pcall(work, holders, field, values, progress)
    if not succeeded then
        check.fail("%s: holders[%d]: %s", caller, progress.index, (tostring(thrown):gsub("^[^:]+%.lua:%d+: ", "")))
    end
end

---A list with each holder's value of a field, in their order.
---@param holders any[] Like what `world.query` returns.
---@param field string Like `"position"`.
---@param into? any[] A list to fill and return, so that no garbage is made. What it has beyond is removed.
---@return any[]
function bulk.read(holders, field, into)
    check_list("bulk.read", "holders", holders)
    check.type("bulk.read", "field", field, "string")
    local count = #holders
    local values = into == nil and table.create(count) or into
    check_list("bulk.read", "into", values)
    ---@cast values any[]
    if rawequal(values, holders) or table.isfrozen(values) then
        check.fail("bulk.read: argument 'into': must be another list than the holders, and not a read-only one")
    end
    for index = #values, count + 1, -1 do
        values[index] = nil
    end
    local done = raw.read_vectors(holders, field, values)
    if done < count then
        finish("bulk.read", read_rest, done, holders, field, values)
    end
    return values
end

---Sets each holder's field to the value at the same place in a list. On an error, those before it have been set.
---@param holders any[]
---@param field string
---@param values any[]
function bulk.write(holders, field, values)
    check_list("bulk.write", "holders", holders)
    check.type("bulk.write", "field", field, "string")
    check_list("bulk.write", "values", values)
    if #values > #holders then
        check.fail("bulk.write: there are %d values for %d holders", #values, #holders)
    end
    local done = raw.write_vectors(holders, field, values)
    if done < #holders then
        finish("bulk.write", write_rest, done, holders, field, values)
    end
end

return bulk
