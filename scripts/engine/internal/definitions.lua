-- What `behaviour.define` was told about each behaviour: its properties, its state and its place in the tick.

local check = require("engine.internal.check")
local data = require("engine.internal.data")
local store = require("engine.internal.store")

---@class Definition
---@field properties table<string, PropertyOptions>
---@field template table<string, any> A new instance's fields.
---@field tables string[] The fields of which each instance needs its own copy.
---@field bucket integer
---@field events table<string, string>
---@field watches string[]
---@field runs_while_paused boolean

local BUCKETS = { platform = 1, default = 2, character = 3, attachment = 4, system = 5 }
local OPTIONS = {
    properties = "table",
    state = "table",
    bucket = "string",
    events = "table",
    watches = "table",
    runs_while_paused = "boolean",
}
local PROPERTY_OPTIONS = { default = "any", type = "string", min = "number", max = "number", doc = "string" }
local TYPES = { any = 1, boolean = 1, number = 1, integer = 1, string = 1, vector = 1, table = 1, Quat = 1, Entity = 1 }

local definitions = {
    BUCKET_COUNT = 5,
    ---@type table<table, Definition>
    of_class = setmetatable({}, { __mode = "k" }),
}

---Whether a table declares a property, and is not simply its default.
---@param declared any
---@return boolean
local function is_declaration(declared)
    if type(declared) ~= "table" or declared.default ~= nil then
        return type(declared) == "table"
    end
    for key in pairs(declared) do
        if not PROPERTY_OPTIONS[key] then
            return false
        end
    end
    -- A default like `{ type = "sword" }` is data, but a near miss of a type's name is a slip worth reporting.
    return declared.type ~= nil and (TYPES[declared.type] ~= nil or check.suggest(declared.type, TYPES) ~= "")
end

---Checks a value for a property, and turns a list of numbers into the vector or rotation that it stands for.
---@param property PropertyOptions
---@param value any
---@return any converted
---@return string? problem
function definitions.convert(property, value)
    local expected, actual = property.type, typeof(value)
    if expected == "vector" then
        return store.to_vector(value)
    elseif expected == "Quat" then
        return store.to_quat(value)
    elseif expected ~= "any" and actual ~= (expected == "integer" and "number" or expected) then
        return nil, ("expected %s, got %s"):format(expected, actual)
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
---@return PropertyOptions
local function read_property(context, declared)
    local property = is_declaration(declared) and table.clone(declared) or { default = declared }
    check.options(context, property, PROPERTY_OPTIONS)
    if property.type and not TYPES[property.type] then
        check.fail("%s: there is no type '%s'%s", context, property.type, check.suggest(property.type, TYPES))
    end
    property.type = property.type or TYPES[typeof(property.default)] and typeof(property.default) or "any"
    if property.default ~= nil then
        local problem
        property.default, problem = definitions.convert(property, property.default)
        if problem then
            check.fail("%s: default: %s", context, problem)
        end
    end
    return property
end

---@param caller string
---@param options table
---@return Definition
local function read(caller, options)
    check.options(caller, options, OPTIONS)
    local bucket = BUCKETS[options.bucket or "default"]
    if not bucket then
        check.fail("%s: there is no bucket '%s'%s", caller, options.bucket, check.suggest(options.bucket, BUCKETS))
    end
    for _, field in ipairs({ "properties", "state", "events" }) do
        for name, value in pairs(options[field] or {}) do
            if type(name) ~= "string" or field == "events" and type(value) ~= "string" then
                check.fail(
                    "%s: %s: expected entries like name = %s",
                    caller,
                    field,
                    field == "events" and '"method"' or "value"
                )
            elseif field ~= "events" and name == "entity" then
                check.fail("%s: %s: 'entity' is taken by the behaviour's own entity", caller, field)
            end
        end
    end
    local properties, template, tables = {}, table.clone(options.state or {}), {}
    for name, declared in pairs(options.properties or {}) do
        if template[name] ~= nil then
            check.fail("%s: '%s' is both a property and state", caller, name)
        end
        properties[name] = read_property(caller .. ": properties." .. name, declared)
        template[name] = properties[name].default
    end
    for _, name in ipairs(data.names(template)) do
        tables[#tables + 1] = type(template[name]) == "table" and name or nil
    end
    template.entity = false
    return {
        properties = properties,
        template = template,
        tables = tables,
        bucket = bucket,
        events = options.events or {},
        watches = options.watches or {},
        runs_while_paused = options.runs_while_paused or false,
    }
end

---@param caller string
---@param options table
---@return table class
function definitions.create_class(caller, options)
    local class = {}
    class.__index = class
    definitions.of_class[class] = read(caller, options)
    return class
end

---Checks the fields that a description gives a behaviour.
---@param context string
---@param definition Definition
---@param fields any
---@return table<string, any> values Converted and copied.
function definitions.read_fields(context, definition, fields)
    if type(fields) ~= "table" then
        check.fail("%s: expected a table of properties, got %s", context, typeof(fields))
    end
    local values = {}
    for name, value in pairs(fields) do
        local property, problem = definition.properties[name], nil
        if property then
            value, problem = definitions.convert(property, value)
        elseif definition.template[name] == nil or name == "entity" then
            check.fail("%s has no property '%s'%s", context, tostring(name), check.suggest(name, definition.properties))
        end
        if problem then
            check.fail("%s.%s: %s", context, name, problem)
        end
        values[name] = data.copy(value)
    end
    return values
end

---Brings an instance up to a new definition. It gains what is new, and loses nothing.
---@param instance table
---@param given table<string, any>? The properties that its description set.
---@param old Definition
---@param new Definition
function definitions.refit(instance, given, old, new)
    for name, default in pairs(new.template) do
        if old.template[name] == nil and rawget(instance, name) == nil then
            instance[name] = data.copy(default)
        end
    end
    for name, property in pairs(new.properties) do
        local before = old.template[name]
        local is_untouched = not (given and given[name] ~= nil) and data.equal(rawget(instance, name), before)
        if is_untouched and not data.equal(before, property.default) then
            instance[name] = data.copy(property.default)
        end
    end
end

return definitions
