-- Says where two values differ: by path in tables, by line and column in long strings.

local lazy = require("engine.spec.lazy")

---@module "engine.spec.compare"
local compare = lazy("compare")
---@module "engine.spec.format"
local format = lazy("format")

local diff = {}

local SHOWN_DIFFERENCES = 10
local SHORT_STRING = 50
local LEAD_BYTES = 40 -- how much of a long line is shown before the difference
local PATH_BYTES = 120

---@param text string
---@return boolean
local function is_long(text)
    return #text > SHORT_STRING or text:find("\n", 1, true) ~= nil
end

---@param expected string
---@param actual string
---@param indent string
---@return string
local function first_differing_line(expected, actual, indent)
    local at, line, line_start = 1, 1, 1
    while at <= #expected and expected:byte(at) == actual:byte(at) do
        if expected:byte(at) == 10 then
            line, line_start = line + 1, at + 1
        end
        at = at + 1
    end
    local from = math.max(line_start, at - LEAD_BYTES)
    ---@param text string
    ---@return string
    local function excerpt(text)
        local rest = text:match("^[^\n]*\n?", from)
        if rest == "" then
            return "the end of the string"
        end
        return (from > line_start and "..." or "") .. format.quote(rest)
    end
    local template = "the strings first differ at line %d, column %d:\n%s  expected %s\n%s       got %s"
    return template:format(line, at - line_start + 1, indent, excerpt(expected), indent, excerpt(actual))
end

---Describes two unequal values without looking inside tables.
---@param expected any
---@param actual any
---@param indent? string Starts every line but the first.
---@return string
function diff.values(expected, actual, indent)
    if type(expected) == "string" and type(actual) == "string" and (is_long(expected) or is_long(actual)) then
        return first_differing_line(expected, actual, indent or "")
    end
    local wanted, got = format.value(expected), format.value(actual)
    if wanted == got then
        got = got .. (expected ~= expected and " (nan is never equal to itself)" or " (another " .. type(actual) .. ")")
    end
    return "expected " .. wanted .. ", got " .. got
end

---@param keys any[]
---@return string
local function path_of(keys)
    local steps = {}
    for index, key in ipairs(keys) do
        steps[index] = format.is_name(key) and "." .. key or "[" .. format.value(key) .. "]"
    end
    local first, length = #steps, #steps[#steps]
    while first > 1 and length < PATH_BYTES do
        first = first - 1
        length = length + #steps[first]
    end
    return (first > 1 and ".." or "") .. table.concat(steps, "", first)
end

---Describes two values that `compare.same` tells apart.
---@param expected any
---@param actual any
---@return string
function diff.deep(expected, actual)
    if not compare.by_fields(expected, actual, false) then
        return diff.values(expected, actual)
    end
    local lines, count, keys, visited = {}, 0, {}, {}
    ---@param wanted any
    ---@param got any
    local function walk(wanted, got)
        if not compare.by_fields(wanted, got, #keys > 0) then
            if not compare.same(wanted, got, true) then
                count = count + 1
                if count <= SHOWN_DIFFERENCES then
                    lines[count] = "  " .. path_of(keys) .. ": " .. diff.values(wanted, got, "  ")
                end
            end
        elseif compare.visit(visited, wanted, got) then
            for _, key in ipairs(format.keys(wanted, got)) do
                keys[#keys + 1] = key
                walk(compare.field(wanted, key), compare.field(got, key))
                keys[#keys] = nil
            end
        end
    end
    walk(expected, actual)
    if count > #lines then
        lines[#lines + 1] = "  ... and " .. (count - #lines) .. " more"
    end
    return "the tables differ in " .. count .. (count == 1 and " place:\n" or " places:\n") .. table.concat(lines, "\n")
end

return diff
