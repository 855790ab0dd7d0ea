-- Spells any value in one short line, for the console, watches and the debugger.

local raw = require("engine.internal.raw")

local MAX_ENTRIES = 12
local MAX_TEXT = 200
local MAX_LINE = 80
local MAX_LINES = 100

local describe = {}

---@param a any
---@param b any
---@return boolean
local function comes_before(a, b)
    if type(a) ~= type(b) then
        return type(a) < type(b)
    end
    return (type(a) == "number" or type(a) == "string") and a < b
end

---Some of a table's keys: numbers first, and each type in order.
---@param value table
---@param limit integer
---@return any[] keys
---@return boolean has_more
function describe.keys(value, limit)
    local keys = {}
    for key in next, value do
        if #keys == limit then
            table.sort(keys, comes_before)
            return keys, true
        end
        table.insert(keys, key)
    end
    table.sort(keys, comes_before)
    return keys, false
end

---@param key any
---@return string
function describe.key(key)
    return type(key) == "string" and key:find("^[%a_][%w_]*$") and key or ("[%s]"):format(describe.value(key, 0))
end

---@param value table
---@param depth integer
---@return string
local function describe_table(value, depth)
    if next(value) == nil or depth == 0 then
        return next(value) == nil and "{}" or "{…}"
    end
    local keys, has_more = describe.keys(value, MAX_ENTRIES)
    local parts = {}
    for index, key in ipairs(keys) do
        local item = describe.value(rawget(value, key), depth - 1)
        parts[index] = key == index and item or describe.key(key) .. " = " .. item
    end
    return "{ " .. table.concat(parts, ", ") .. (has_more and ", … }" or " }")
end

---@param text string
---@return string
local function describe_text(text)
    local is_text = utf8.len(text) ~= nil
    local length = is_text and (utf8.offset(text, MAX_TEXT + 1) or #text + 1) - 1 or MAX_TEXT
    local quoted = ("%q"):format(text:sub(1, length)):gsub("\\\n", "\\n")
    if not is_text then
        quoted = quoted:gsub("[\128-\255]", function(byte)
            return ("\\%d"):format(byte:byte())
        end)
    end
    return quoted .. (#text > length and "…" or "")
end

---@param value any
---@param depth integer How many levels of tables to open.
---@return string
function describe.value(value, depth)
    local metatable = type(value) == "table" and raw.get_metatable(value)
    if type(value) == "string" then
        return describe_text(value)
    elseif type(value) == "vector" then
        return ("(%.6g, %.6g, %.6g)"):format(value.x, value.y, value.z)
    elseif type(value) == "function" then
        local path, line, name = debug.info(value, "sln")
        return ("function %s(%s)"):format(name, path == "[C]" and "of the host" or path .. ":" .. line)
    elseif type(value) == "table" and not (metatable and rawget(metatable, "__tostring")) then
        return describe_table(value, depth)
    end
    return tostring((select(2, pcall(tostring, value))))
end

---Like `value`, but gives each entry of a large table a line of its own.
---@param value table
---@return string
function describe.at_length(value)
    local line = describe.value(value, 2)
    if #line <= MAX_LINE or line:sub(1, 1) ~= "{" then
        return line
    end
    local keys, has_more = describe.keys(value, MAX_LINES)
    local lines = {}
    for index, key in ipairs(keys) do
        lines[index] = ("  %s = %s,\n"):format(describe.key(key), describe.value(rawget(value, key), 1))
    end
    return "{\n" .. table.concat(lines) .. (has_more and "  …\n}" or "}")
end

return describe
