-- Shows any value on one line of bounded length, the same way in every run.

local lazy = require("engine.spec.lazy")

---@module "engine.spec.state"
local settings = lazy("state")

local format = {}

local STRING_BYTES = 120
local TABLE_BYTES = 240 -- no further field is begun beyond this
local LIST_VALUES = 12
local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }
local KEY_RANKS = { number = 1, string = 2 }

---@param character string
---@return string
local function escape(character)
    return ESCAPES[character] or ("\\%03d"):format(character:byte())
end

---Keeps a UTF-8 character readable, and escapes bytes that form none.
---@param bytes string
---@return string
local function escape_unless_utf8(bytes)
    return utf8.len(bytes) and bytes or (bytes:gsub(".", escape))
end

---@param text string
---@return string
function format.quote(text)
    local shown = text:sub(1, STRING_BYTES):gsub('[%c"\\]', escape):gsub("[\128-\255][\128-\191]*", escape_unless_utf8)
    return '"' .. shown .. '"' .. (#text > STRING_BYTES and "... (" .. #text .. " bytes)" or "")
end

---Returns the text of a string, a number or an object that has `__tostring`; for anything else, nil.
---@param value any
---@return string?
function format.own_text(value)
    local kind = type(value)
    if kind == "string" or kind == "number" then
        return tostring(value)
    elseif (kind == "table" or kind == "userdata") and getmetatable(value) ~= nil then
        -- A metatable may be hidden, so the only sure test is to try.
        local shown, text = pcall(tostring, value)
        return shown and not text:find("^%w+: 0x%x+$") and text or nil
    end
    return nil
end

---@param key any
---@return boolean
function format.is_name(key)
    return type(key) == "string" and #key <= STRING_BYTES and key:find("^[%a_][%w_]*$") ~= nil
end

local show

---Lists the keys of some tables: numbers, then strings, then the rest by their text.
---@param ... table
---@return any[]
function format.keys(...)
    local keys, order = {}, {}
    for _, subject in ipairs({ ... }) do
        for key in next, subject do
            if order[key] == nil then
                keys[#keys + 1] = key
                order[key] = KEY_RANKS[type(key)] and key or show(key, 0, {}, 0)
            end
        end
    end
    table.sort(keys, function(left, right)
        local left_rank, right_rank = KEY_RANKS[type(left)] or 3, KEY_RANKS[type(right)] or 3
        if left_rank ~= right_rank then
            return left_rank < right_rank
        end
        return order[left] < order[right]
    end)
    return keys
end

---@param subject table
---@param depth number
---@param open table<table, true?>
---@param room number
---@return string
local function show_fields(subject, depth, open, room)
    local fields, keys, position = {}, format.keys(subject), 1
    open[subject] = true
    for index, key in ipairs(keys) do
        if room <= 0 then
            fields[index] = "... " .. (#keys - index + 1) .. " more"
            break
        end
        local label = ""
        if key == position then
            position = position + 1
        else
            label = (format.is_name(key) and key or "[" .. show(key, depth - 1, open, room) .. "]") .. " = "
        end
        fields[index] = label .. show(rawget(subject, key), depth - 1, open, room - #label)
        room = room - #fields[index] - 2
    end
    open[subject] = nil
    return "{ " .. table.concat(fields, ", ") .. " }"
end

---@param value any
---@param depth number How many more levels of tables to open.
---@param open table<table, true?> The tables that enclose this value.
---@param room number
---@return string
function show(value, depth, open, room)
    local kind, custom = type(value), settings.format_argument(value)
    if custom ~= nil then
        return tostring(custom)
    elseif kind == "string" then
        return format.quote(value)
    elseif kind == "vector" then
        return "vector(" .. tostring(value) .. ")"
    elseif kind == "function" then
        local source, line = debug.info(value, "sl")
        return source == "[C]" and "<function>" or "<function at " .. source .. ":" .. line .. ">"
    elseif kind ~= "table" and kind ~= "userdata" then
        return tostring(value)
    end
    local text = format.own_text(value)
    if text then
        return "<" .. format.quote(text):gsub('^"(.*)"', "%1"):gsub('\\"', '"') .. ">"
    elseif kind == "userdata" then
        return "<" .. select(2, pcall(tostring, value)) .. ">"
    elseif next(value) == nil then
        return "{}"
    elseif open[value] then
        return "<cycle>"
    end
    return depth > 0 and show_fields(value, depth, open, room) or "{...}"
end

---@param value any
---@return string
function format.value(value)
    local depth = tonumber(settings.get_parameter("TableFormatLevel")) or 3
    return show(value, depth < 0 and math.huge or depth, {}, TABLE_BYTES)
end

---Shows the arguments or results of a call, in brackets.
---@param values spec.Arguments
---@return string
function format.list(values)
    local texts, count = {}, values.n or #values -- a custom assertion may have dropped `n`
    for index = 1, math.min(count, LIST_VALUES) do
        texts[index] = format.value(values[index])
    end
    return "(" .. table.concat(texts, ", ") .. (count > #texts and ", ...)" or ")")
end

return format
