-- The comparisons that assertions, matchers and spies share.

local compare = {}

---@param subject any
---@param key any
---@return any
local function index(subject, key)
    return subject[key]
end

---Reads a field, inherited ones too. Engine modules throw on an unknown field, which here counts as nil.
---@param subject table
---@param key any
---@return any
function compare.field(subject, key)
    local own = rawget(subject, key)
    if own ~= nil or getmetatable(subject) == nil then
        return own
    end
    local found, value = pcall(index, subject, key)
    if found then
        return value
    end
    return nil
end

---@param value any
---@param name string
---@return any entry That entry of the value's metatable, unless the metatable is hidden.
function compare.meta(value, name)
    local metatable = getmetatable(value)
    return type(metatable) == "table" and rawget(metatable, name) or nil
end

---Says whether two values are compared field by field. As in luassert, `__eq` counts except at the top.
---@param expected any
---@param actual any
---@param nested boolean
---@return boolean
function compare.by_fields(expected, actual, nested)
    if type(expected) ~= "table" or type(actual) ~= "table" or rawequal(expected, actual) then
        return false
    end
    return not (nested and compare.meta(expected, "__eq") and rawequal(getmetatable(expected), getmetatable(actual)))
end

---Notes a pair of tables, so that cycles end.
---@param visited table<table, table<table, true>>
---@param expected table
---@param actual table
---@return boolean first
function compare.visit(visited, expected, actual)
    local partners = visited[expected] or {}
    local first = not partners[actual]
    visited[expected], partners[actual] = partners, true
    return first
end

---@param expected any
---@param actual any
---@param nested boolean
---@param matchers boolean Whether a matcher in `expected` judges its counterpart.
---@param visited table
---@return boolean
local function same(expected, actual, nested, matchers, visited)
    if matchers and compare.meta(expected, "__matcher") then
        return expected(actual)
    elseif not compare.by_fields(expected, actual, nested) then
        return rawequal(expected, actual) or expected == actual
    elseif not compare.visit(visited, expected, actual) then
        return true
    end
    for key, value in next, expected do
        if not same(value, compare.field(actual, key), true, matchers, visited) then
            return false
        end
    end
    for key, value in next, actual do
        if rawget(expected, key) == nil and not same(compare.field(expected, key), value, true, matchers, visited) then
            return false
        end
    end
    return true
end

---Compares deeply.
---@param expected any
---@param actual any
---@param use_eq? boolean Lets `__eq` decide at the top too.
---@return boolean
function compare.same(expected, actual, use_eq)
    return same(expected, actual, use_eq or false, false, {})
end

---Compares the arguments or results of a call with values and matchers.
---@param expected spec.Arguments
---@param actual spec.Arguments
---@return boolean
function compare.lists(expected, actual)
    if (expected.n or #expected) ~= actual.n then
        return false
    end
    for position = 1, actual.n do
        if not same(expected[position], actual[position], true, true, {}) then
            return false
        end
    end
    return true
end

---@param expected any
---@param actual any
---@param tolerance number
---@return boolean near
---@return number? distance Nil unless both are numbers or both vectors.
function compare.near(expected, actual, tolerance)
    if type(expected) == "vector" and type(actual) == "vector" then
        local x, y, z = expected.x - actual.x, expected.y - actual.y, expected.z - actual.z
        local distance = math.sqrt(x * x + y * y + z * z)
        return expected == actual or distance <= tolerance, distance
    end
    local centre, value = tonumber(expected), tonumber(actual)
    if centre and value then
        return value >= centre - tolerance and value <= centre + tolerance, math.abs(centre - value)
    end
    return false, nil
end

---@param values table
---@param deep? boolean
---@return any key A key whose value also stands under another, or nil.
function compare.duplicate(values, deep)
    for key, value in next, values do
        for _, other in next, values, key do
            if value == other or (deep and compare.same(value, other)) then
                return key
            end
        end
    end
    return nil
end

---Searches a text.
---@param text string
---@param pattern string
---@param start? integer
---@param plain? any Takes the pattern as plain text.
---@return any[] captures Empty when not found.
function compare.search(text, pattern, start, plain)
    if plain then
        return { text:find(pattern, start, true) and pattern or nil }
    end
    return { text:match(pattern, start) }
end

return compare
