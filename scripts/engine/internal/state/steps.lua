-- The steps of a name: how a saved game spells the key under which a file has put something in a table.

local baseline = require("engine.internal.baseline")
local data = require("engine.internal.data")

---What a module's file or a data file put in a table, or nil for a table that is not theirs.
---@alias ContentsOf fun(value: table): table?

local steps = {}

---@param text any
---@return boolean
local function fits_a_step(text)
    return type(text) == "string" and text ~= "" and not text:find("/") and utf8.len(text) ~= nil
end

---The field that tells the tables in a list apart, so that they need not go by their positions: `id`, `name`, or else the
---first in which each has another text.
---@param list table
---@param contents_of ContentsOf
---@return string?
local function find_telling_field(list, contents_of)
    local first = type(list[1]) == "table" and contents_of(list[1])
    for _, field in ipairs(first and { "id", "name", unpack(data.names(first), 1, 50) } or {}) do
        local seen, tells = {}, fits_a_step(field) and not field:find("=")
        for _, item in ipairs(list) do
            local value = tells and type(item) == "table" and rawget(contents_of(item) or item, field)
            value = field == "id" and type(value) == "number" and tostring(value) or value
            tells, seen[value or false] = fits_a_step(value) and not seen[value], true
        end
        if tells then
            return field
        end
    end
    return nil
end

---The value under each key of a table that a name can hold, by its step.
---@param contents table
---@param contents_of ContentsOf
---@return table<string, any>
function steps.of(contents, contents_of)
    local found, field = {}, find_telling_field(contents, contents_of)
    for key, value in pairs(contents) do
        if key == baseline.METATABLE then
            found["^"] = value
        elseif type(key) == "number" and field and key >= 1 and key <= #contents and type(value) == "table" then
            found[("#%s=%s"):format(field, tostring(rawget(contents_of(value) or value, field)))] = value
        elseif type(key) == "number" then
            found[("[%s]"):format(tostring(key))] = value
        elseif fits_a_step(key) and not key:find("^[@#^[]") then
            found[key] = value
        end
    end
    return found
end

---@param contents table
---@param step string
---@param contents_of ContentsOf
---@return any
function steps.follow(contents, step, contents_of)
    local field, wanted = step:match("^#(.-)=(.*)$")
    for _, item in ipairs(field and contents or {}) do
        if type(item) == "table" and tostring(rawget(contents_of(item) or item, field)) == wanted then
            return item
        end
    end
    return rawget(contents, step == "^" and baseline.METATABLE or tonumber(step:match("^%[(.*)%]$")) or step)
end

return steps
