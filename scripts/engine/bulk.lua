--!native
local check = require("engine.internal.check")
local raw = require("engine.internal.raw")

---One field of many entities, components or behaviours at once, for systems that move thousands. Each function does just
---what a loop over the list would, and is faster for the `position`, `world_position` and `scale` of entities.
---
---The values are a list, or for a field of vectors a `buffer` with three 32-bit floats for each holder. Arithmetic on the
---numbers in a buffer is the fastest.
---@class engine.bulk
local bulk = {}

local VECTOR_BYTES = 12

---@param caller string
---@param parameter string
---@param list any
local function check_list(caller, parameter, list)
    check.type(caller, parameter, list, "table")
    if raw.get_metatable(list) then
        check.fail("%s: argument '%s': expected a plain list, and this has a metatable", caller, parameter)
    end
end

---@param caller string
---@param parameter string
---@param values any
---@param count integer
local function check_values(caller, parameter, values, count)
    if type(values) ~= "buffer" then
        check_list(caller, parameter, values)
    elseif buffer.len(values) < count * VECTOR_BYTES then
        local text = "%s: argument '%s': %d vectors take %d bytes, and the buffer has %d"
        check.fail(text, caller, parameter, count, count * VECTOR_BYTES, buffer.len(values))
    end
end

---@param holder any
---@param field string
---@param values any
---@param index integer
local function read_one(holder, field, values, index)
    local value, at = holder[field], (index - 1) * VECTOR_BYTES
    if type(values) == "table" then
        values[index] = value
    elseif type(value) ~= "vector" then
        check.fail("only vectors fit a buffer, and its '%s' is a %s", field, typeof(value))
    else
        buffer.writef32(values, at, value.x)
        buffer.writef32(values, at + 4, value.y)
        buffer.writef32(values, at + 8, value.z)
    end
end

---@param holder any
---@param field string
---@param values any
---@param index integer
local function write_one(holder, field, values, index)
    if type(values) == "table" then
        holder[field] = values[index]
    else
        local at = (index - 1) * VECTOR_BYTES
        local x, y, z = buffer.readf32(values, at), buffer.readf32(values, at + 4), buffer.readf32(values, at + 8)
        holder[field] = vector.create(x, y, z)
    end
end

---Goes on where the host has stopped: at what it has no fast way for, or at what is wrong.
---@param caller string
---@param work fun(holder: any, field: string, values: any, index: integer)
---@param done integer
---@param holders any[]
---@param field string
---@param values any
local function finish(caller, work, done, holders, field, values)
    local succeeded, thrown = pcall(function()
        for index = done + 1, #holders do
            work(holders[index], field, values, index)
            done = index
        end
    end)
    if not succeeded then
        check.fail("%s: holders[%d]: %s", caller, done + 1, (tostring(thrown):gsub("^[^:]+%.lua:%d+: ", "")))
    end
end

---Each holder's value of a field, in their order.
---@param holders any[] Like what `world.query` returns.
---@param field string Like `"position"`.
---@param into? any[]|buffer Is filled and returned, so that no garbage is made. A list is cut to length.
---@return any values
function bulk.read(holders, field, into)
    check_list("bulk.read", "holders", holders)
    check.type("bulk.read", "field", field, "string")
    local count = #holders
    ---@type any
    local values = into == nil and table.create(count) or into
    check_values("bulk.read", "into", values, count)
    if type(values) == "table" then
        if rawequal(values, holders) or table.isfrozen(values) then
            check.fail("bulk.read: argument 'into': must be another list than the holders, and not a read-only one")
        end
        for index = #values, count + 1, -1 do
            values[index] = nil
        end
    end
    local done = raw.read_vectors(holders, field, values)
    if done < count then
        finish("bulk.read", read_one, done, holders, field, values)
    end
    return values
end

---Sets each holder's field to the value at the same place. On an error, those before it have been set.
---@param holders any[]
---@param field string
---@param values any[]|buffer
function bulk.write(holders, field, values)
    check_list("bulk.write", "holders", holders)
    check.type("bulk.write", "field", field, "string")
    check_values("bulk.write", "values", values, #holders)
    if type(values) == "table" and #values > #holders then
        check.fail("bulk.write: there are %d values for %d holders", #values, #holders)
    end
    local done = raw.write_vectors(holders, field, values)
    if done < #holders then
        finish("bulk.write", write_one, done, holders, field, values)
    end
end

return bulk
