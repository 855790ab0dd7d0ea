-- Reads and writes the RON of import descriptions as plain tables, and keeps its comments.

local values = require("editor.core.values")

---The fields whose tables are maps, whose texts are names of variants, and whose lists are tuples.
local MAPS = { clips = true, materials = true, payload = true }
local VARIANTS = { collider = true, colour_space = true }
local TUPLES = { position = true, velocity = true }
local FIRST = { format = 1, source = 2, name = 3, time = 4, duration = 5 }
local CLOSERS = { ["("] = ")", ["["] = "]", ["{"] = "}" }
local ESCAPES = { n = "\n", t = "\t", r = "\r", ["0"] = "\0" }
local LONGEST_LINE, MAX_DEPTH = 100, 64

local ron = {}

---@class RonReader
---@field text string
---@field name string
---@field at integer
---@field pending string[] Comments that have yet to find their value.
---@field comments table<string, string[]> By the path of the value that they stand before.

---@param reader RonReader
---@param expected string
local function fail(reader, expected)
    local _, lines = reader.text:sub(1, reader.at - 1):gsub("\n", "")
    error(("%s:%d: expected %s"):format(reader.name, lines + 1, expected), 0)
end

---They nest.
---@param reader RonReader
---@return string?
local function block_comment(reader)
    local depth, at = 0, reader.at
    while at < #reader.text and (depth > 0 or at == reader.at) do
        local pair = reader.text:sub(at, at + 1)
        local step = pair == "/*" and 1 or pair == "*/" and -1 or 0
        depth, at = depth + step, at + 1 + math.abs(step)
    end
    return depth == 0 and at > reader.at + 2 and reader.text:sub(reader.at, at - 1) or nil
end

---@param reader RonReader
---@param pattern string
---@return string?
local function take(reader, pattern)
    while true do
        reader.at = reader.text:find("%S", reader.at) or #reader.text + 1
        local comment = reader.text:match("^//[^\r\n]*", reader.at)
            or block_comment(reader)
            or reader.text:match("^#!%b[]", reader.at)
        if not comment then
            break
        end
        table.insert(reader.pending, comment)
        reader.at = reader.at + #comment
    end
    local found = reader.text:match("^" .. pattern, reader.at)
    reader.at = reader.at + #(found or "")
    return found
end

---@param reader RonReader
---@return string?
local function read_text(reader)
    local hashes = take(reader, 'r#*"')
    if hashes then
        local from, to = reader.text:find('"' .. hashes:sub(2, -2), reader.at, true)
        local text = reader.text:sub(reader.at, (from or fail(reader, "the end of the text")) - 1)
        reader.at = to + 1
        return text
    elseif not take(reader, '"') then
        return nil
    end
    local parts = {}
    while true do
        local plain, mark = reader.text:match('^([^"\\]*)(["\\])', reader.at)
        reader.at = reader.at + #(plain or fail(reader, "the end of the text")) + 1
        table.insert(parts, plain)
        if mark == '"' then
            return table.concat(parts)
        end
        local code = reader.text:match("^u{%x+}", reader.at)
            or reader.text:match("^x%x%x", reader.at)
            or reader.text:sub(reader.at, reader.at)
        table.insert(parts, #code > 1 and utf8.char(tonumber(code:match("%x+"), 16)) or ESCAPES[code] or code)
        reader.at = reader.at + #code
    end
end

---@param reader RonReader
---@param path string
local function place_comments(reader, path)
    if reader.pending[1] then
        reader.comments[path], reader.pending = values.joined(reader.comments[path], unpack(reader.pending)), {}
    end
end

---@param reader RonReader
---@param path string
---@param depth integer
---@return any
local function read_value(reader, path, depth)
    local text = read_text(reader)
    place_comments(reader, path)
    local number = not text and take(reader, "[-+.%d][%w_.+-]*")
    if text then
        return text
    elseif number then
        return tonumber((number:gsub("_", ""))) or fail(reader, "a number")
    end
    local word, opener = take(reader, "[%a_][%w_]*"), take(reader, "[%(%[{]")
    if not opener or depth > MAX_DEPTH then
        if word == "true" or word == "false" then
            return word == "true"
        end
        return word ~= "None" and (not opener and word or fail(reader, "a value")) or nil
    end
    local whole, closer = {}, "%" .. CLOSERS[opener]
    while not take(reader, closer) do
        ---@type any
        local key = opener == "{" and (read_text(reader) or fail(reader, "a name in quotes"))
        if key and not take(reader, ":") then
            fail(reader, "a colon")
        end
        key = key or opener == "(" and (take(reader, "[%a_][%w_]*%s*:") or ""):match("[%w_]+") or #whole + 1
        local inner = word == "Some" and path or path .. "/" .. key
        whole[key] = read_value(reader, inner, depth + 1)
        if not take(reader, ",") and not reader.text:find("^" .. closer, reader.at) then
            fail(reader, "a comma")
        end
        -- A comment at the end of a line is about that line's value, and not the next.
        local remark, after = reader.text:match("^[ \t]*(//[^\r\n]*)()", reader.at)
        if remark then
            reader.comments[inner], reader.at = values.joined(reader.comments[inner], remark), after
        end
    end
    place_comments(reader, path .. "/")
    if word == "Some" then
        return whole[1]
    end
    return whole
end

---@param text string
---@param name string
---@return table value
---@return table<string, string[]> comments
function ron.parse(text, name)
    local reader = { text = text, name = name, at = 1, pending = {}, comments = {} }
    local value = text:find("%S") and read_value(reader, "", 0) or {}
    if take(reader, ".") or type(value) ~= "table" then
        fail(reader, "one description in brackets")
    end
    place_comments(reader, "/")
    return value, reader.comments
end

---@param text string
---@return string
local function quoted(text)
    return '"' .. text:gsub('[\\"]', "\\%0"):gsub("\n", "\\n"):gsub("\r", "\\r") .. '"'
end

---@param value any
---@param field any
---@param path string
---@param comments table<string, string[]>
---@param indent string
---@return string
local function spell(value, field, path, comments, indent)
    local is_payload = path:find("/events/%d+/payload") ~= nil
    if type(value) ~= "table" then
        return type(value) == "string" and (VARIANTS[field] and not is_payload and value or quoted(value))
            or tostring(value)
    end
    local is_list = value[1] ~= nil
        or not next(value) and (field == "events" or field == "sync_markers" or field == "locators")
    local is_map = not is_list and (is_payload or MAPS[field] and not path:find("^/clips/[^/]*$"))
    local opener = is_map and "{" or is_list and not (TUPLES[field] and not is_payload) and "[" or "("
    local keys = is_list and {} or values.names(value)
    table.sort(keys, function(a, b)
        return (FIRST[a] or 9) < (FIRST[b] or 9) or (FIRST[a] or 9) == (FIRST[b] or 9) and a < b
    end)
    local items, lines, inner = {}, {}, indent .. "    "
    for index = 1, is_list and #value or #keys do
        local key = keys[index] or index
        local head = is_list and ""
            or (
                is_map and quoted(key --[[@as string]]) or key
            ) .. ": "
        items[index] = head .. spell(value[key], not is_map and key, path .. "/" .. key, comments, inner)
        lines = values.joined(lines, unpack(values.joined(comments[path .. "/" .. key], items[index] .. ",")))
    end
    lines = values.joined(lines, unpack(comments[path .. "/"] or {}))
    local line = table.concat(items, ", ")
    if #lines == #items and #indent + #line < LONGEST_LINE and not line:find("\n") and (path ~= "" or not items[1]) then
        return opener .. line .. CLOSERS[opener]
    end
    return ("%s\n%s%s\n%s%s"):format(opener, inner, table.concat(lines, "\n" .. inner), indent, CLOSERS[opener])
end

---@param value table
---@param earlier string? A text whose comments are to stay.
---@return string
function ron.write(value, earlier)
    local is_read, _, comments = pcall(ron.parse, earlier or "", "")
    comments = is_read and comments or {}
    return table.concat(values.joined(comments[""], spell(value, nil, "", comments, "")), "\n") .. "\n"
end

return ron
