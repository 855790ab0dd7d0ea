-- Plain data as the editor keeps it. No function changes what it is given, so an old version of a value can be kept by
-- keeping the value.

local quat = require("engine.quat")

local ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"

local values = {
    ---Not the world's stream, which starts alike on every machine: two designers' ids must not meet in a merge.
    dice = require("engine.random").create(tostring(require("engine.session").clock())),
}

---@param value any
---@param keys any[]
---@return any
function values.at(value, keys)
    for _, key in ipairs(keys) do
        if type(value) ~= "table" then
            return nil
        end
        value = value[key]
    end
    return value
end

---A copy with another value at some keys. Nil takes an element out of a list.
---@param value any
---@param keys any[]
---@param new any
---@param from? integer
---@return any
function values.with(value, keys, new, from)
    local key = keys[from or 1]
    if key == nil then
        return new
    end
    local copy = type(value) == "table" and table.clone(value) or {}
    local inner = values.with(copy[key], keys, new, (from or 1) + 1)
    if inner == nil and type(key) == "number" then
        table.remove(copy, key)
    else
        copy[key] = inner
    end
    return copy
end

---@param list any[]?
---@param ... any
---@return any[]
function values.joined(list, ...)
    return table.move({ ... }, 1, select("#", ...), #(list or {}) + 1, table.clone(list or {}))
end

---@param a any
---@param b any
---@return boolean
function values.equal(a, b)
    if a == b or type(a) ~= "table" or type(b) ~= "table" then
        return a == b or a ~= a and b ~= b
    end
    for key, item in pairs(a) do
        if not values.equal(item, b[key]) then
            return false
        end
    end
    for key in pairs(b) do
        if a[key] == nil then
            return false
        end
    end
    return true
end

---A copy in which each value is replaced for which a function has another; or the value itself, if there is none.
---@param value any
---@param replace fun(value: any): any
---@return any
function values.map(value, replace)
    local replaced = replace(value)
    if replaced ~= nil then
        return replaced
    end
    local copy = value
    for key, item in pairs(type(value) == "table" and value or {}) do
        local new = values.map(item, replace)
        if new ~= item then
            copy = copy == value and table.clone(value) or copy
            copy[key] = new
        end
    end
    return copy
end

---Likewise for the ids of the entities that a value names.
---@param value any
---@param rename fun(id: string): string?
---@return any
function values.map_references(value, rename)
    return values.map(value, function(item)
        local id = type(item) == "table" and type(item["$entity"]) == "string" and rename(item["$entity"])
        return id and { ["$entity"] = id } or nil
    end)
end

---With no more digits than a vector has, and none for what a drag leaves in the last place.
---@param number number
---@return number
function values.tidy(number)
    return (tonumber(("%.7g"):format(math.round(number * 1e6) / 1e6)) or number) + 0
end

---A value as a file has it, with lists for vectors and rotations.
---@param value any
---@return any
function values.plain(value)
    local tidy = values.tidy
    return values.map(value, function(item)
        if type(item) == "vector" then
            return { tidy(item.x), tidy(item.y), tidy(item.z) }
        end
        return typeof(item) == "Quat" and { tidy(item.x), tidy(item.y), tidy(item.z), tidy(item.w) } or nil
    end)
end

---@param value any
---@return boolean
function values.is_numbers(value)
    for _, item in pairs(type(value) == "table" and value or {}) do
        if type(item) ~= "number" then
            return false
        end
    end
    return type(value) == "table" and value[1] ~= nil
end

---@param value any
---@return vector
function values.to_vector(value)
    if values.is_numbers(value) then
        return vector.create(value[1], value[2] or 0, value[3] or 0)
    end
    return type(value) == "vector" and value or vector.zero
end

---@param value any
---@return Quat
function values.to_quat(value)
    if values.is_numbers(value) and #value == 4 then
        return quat.create(value[1], value[2], value[3], value[4])
    end
    return typeof(value) == "Quat" and value or quat.identity()
end

---@param map table?
---@return string[]
function values.names(map)
    local names = {}
    for name in pairs(map or {}) do
        names[#names + 1] = type(name) == "string" and name or nil
    end
    table.sort(names)
    return names
end

---@return string
function values.new_id()
    local letters = {}
    for index = 1, 8 do
        local place = values.dice:integer(1, index == 1 and 23 or #ID_LETTERS)
        letters[index] = ID_LETTERS:sub(place, place)
    end
    return table.concat(letters)
end

---A name that a table lacks: this one, or it with a number.
---@param name string
---@param taken table?
---@return string
function values.free_name(name, taken)
    local free, number = name, 1
    while taken and taken[free] ~= nil do
        number = number + 1
        free = name .. "_" .. number
    end
    return free
end

---`cast_shadow` and `PointLight` as a label has them.
---@param name string
---@return string
function values.label(name)
    local words = name:match("[^.]*$"):gsub("_", " "):gsub("(%l)(%u)", "%1 %2"):lower()
    return (words:gsub("^uv ", "UV "):gsub("^lod ", "LOD "):gsub("^%l", string.upper))
end

---An error's message without the place in the editor that raised it.
---@param thrown any
---@return string
function values.cause(thrown)
    return (tostring(thrown):gsub("^[%w_/]+%.lua:%d+: ", ""):gsub("^[%l_]+%.[%l_]+: ", ""))
end

return values
