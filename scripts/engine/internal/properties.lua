-- What a behaviour's property, or a part of a data file, may be.

local check = require("engine.internal.check")
local data_store = require("engine.internal.data_store")
local store = require("engine.internal.store")

local OPTIONS = {
    default = "any",
    type = "string",
    min = "number",
    max = "number",
    doc = "string",
    unit = "string",
    asset = "string",
    widget = "string",
    choices = "table",
    required = "boolean",
    formerly = "string|table",
    fields = "table",
    items = "any",
    values = "any",
}
local TYPES = { any = 1, boolean = 1, number = 1, integer = 1, string = 1, vector = 1, table = 1, Quat = 1, Entity = 1 }
local MAX_NESTING = 32

local properties = {}

---Whether a table declares a property, and is not simply its default.
---@param declared any
---@return boolean
local function is_declaration(declared)
    if type(declared) ~= "table" or declared.default ~= nil then
        return type(declared) == "table"
    end
    for key in pairs(declared) do
        if not OPTIONS[key] then
            return false
        end
    end
    -- A default like `{ type = "sword" }` is data, but a near miss of a type's name is a slip worth reporting.
    return declared.type ~= nil and (TYPES[declared.type] ~= nil or check.suggest(declared.type, TYPES) ~= "")
end

---A property as the host takes it. The host has no use for a default that is not plain data.
---@param property PropertyOptions
---@return table
function properties.for_host(property)
    local plain = table.clone(property)
    if type(property.default) == "table" or type(property.default) == "function" then
        plain.default = pcall(data_store.check, property.default) and property.default or nil
    end
    return plain
end

---Checks a value for a property, and turns a list of numbers into the vector or rotation that it stands for.
---@param property PropertyOptions
---@param value any
---@return any converted
---@return string? problem
function properties.convert(property, value)
    local expected, actual = property.type, typeof(value)
    if expected == "vector" then
        return store.to_vector(value)
    elseif expected == "Quat" then
        return store.to_quat(value)
    elseif expected ~= "any" and actual ~= (expected == "integer" and "number" or expected) then
        return nil, ("expected %s, got %s"):format(expected, actual)
    elseif property.choices or property.fields or property.items or property.values then
        return data_store.conform(property, value)
    elseif actual ~= "number" then
        return value
    elseif value ~= value or expected == "integer" and value % 1 ~= 0 then
        return nil, ("expected %s, got %s"):format(expected, tostring(value))
    elseif value < (property.min or value) then
        return nil, ("must be at least %s, got %s"):format(tostring(property.min), tostring(value))
    elseif value > (property.max or value) then
        return nil, ("must be at most %s, got %s"):format(tostring(property.max), tostring(value))
    end
    return value
end

---@param context string
---@param declared any
---@param depth integer
---@return PropertyOptions
local function read(context, declared, depth)
    -- Inside a shape, a table with parts needs no `type` to be told from a default.
    local has_parts = depth > 0 and type(declared) == "table" and (declared.fields or declared.items or declared.values)
    local property = (has_parts or is_declaration(declared)) and table.clone(declared) or { default = declared }
    check.options(context, property, OPTIONS)
    if property.type and not TYPES[property.type] then
        check.fail("%s: there is no type '%s'%s", context, property.type, check.suggest(property.type, TYPES))
    elseif depth > MAX_NESTING then
        check.fail("a shape nests at most %d deep, and cannot contain itself", MAX_NESTING)
    end
    property.formerly = type(property.formerly) == "string" and { property.formerly } or property.formerly
    for _, former in pairs(property.formerly or {}) do
        check.type(context, "formerly", former, "string")
    end
    for _, part in ipairs({ "items", "values" }) do
        if property[part] ~= nil then
            property[part], property.type = read(context .. "." .. part, property[part], depth + 1), "table"
        end
    end
    if property.fields then
        property.fields, property.type = table.clone(property.fields), "table"
        for name, field in pairs(property.fields) do
            check.type(context, "fields", name, "string")
            property.fields[name] = read(context .. ".fields." .. name, field, depth + 1)
        end
    end
    property.type = property.type or TYPES[typeof(property.default)] and typeof(property.default) or "any"
    if property.default ~= nil then
        local problem
        property.default, problem = properties.convert(property, property.default)
        if problem then
            check.fail("%s: default: %s", context, problem)
        end
    end
    return property
end

---Checks a behaviour's property, and spells it out in full.
---@param context string
---@param declared any
---@return PropertyOptions
function properties.read(context, declared)
    return read(context, declared, 0)
end

---Likewise for the shape of a whole data file.
---@param context string
---@param declared table
---@return PropertyOptions
function properties.read_shape(context, declared)
    check.options(context, declared, OPTIONS)
    if not (declared.fields or declared.items or declared.values) then
        check.fail("%s: expected a table with 'fields', 'items' or 'values'", context)
    end
    return read(context, declared, 1)
end

return properties
