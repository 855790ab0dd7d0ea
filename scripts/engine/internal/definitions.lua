-- What `behaviour.define` was told about each behaviour: its properties, its state and its place in the tick.

local check = require("engine.internal.check")
local data = require("engine.internal.data")
local property_rules = require("engine.internal.properties")

---@class Definition
---@field properties table<string, PropertyOptions>
---@field template table<string, any> A new instance's fields.
---@field tables string[] The fields of which each instance needs its own copy.
---@field bucket integer
---@field events table<string, string>
---@field watches string[]
---@field runs_while_paused boolean
---@field molds table<string, Mold> Those that its instances use.

local BUCKETS = { platform = 1, default = 2, character = 3, attachment = 4, system = 5 }
local OPTIONS = {
    properties = "table",
    state = "table",
    bucket = "string",
    events = "table",
    watches = "table",
    runs_while_paused = "boolean",
}

local definitions = {
    BUCKET_COUNT = 5,
    ---@type table<table, Definition>
    of_class = setmetatable({}, { __mode = "k" }),
}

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
        properties[name] = property_rules.read(caller .. ": properties." .. name, declared)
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
        molds = setmetatable({}, { __mode = "v" }),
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

---The name of the property that once had this one, or else this one.
---@param definition Definition
---@param name any
---@return any
function definitions.present_name(definition, name)
    if definition.template[name] == nil and not definition.properties[name] then
        for present, property in pairs(definition.properties) do
            if
                property.formerly and table.find(property.formerly --[[@as table]], name)
            then
                return present
            end
        end
    end
    return name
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
    for spelt, value in pairs(fields) do
        local name = definitions.present_name(definition, spelt)
        local property, problem = definition.properties[name], nil
        if property then
            value, problem = property_rules.convert(property, value)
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
---@return table<string, any>? given A copy, with those that a script is now known to have set.
function definitions.refit(instance, given, old, new)
    given = given and data.keys_of(given)
    for former in pairs(old.properties) do
        local name = definitions.present_name(new, former)
        if name ~= former and not old.properties[name] then
            local is_own = given and given[former] ~= nil
                or not data.equal(rawget(instance, former), old.template[former])
            if is_own then
                instance[name] = rawget(instance, former)
            end
            if given then
                given[name], given[former] = given[former], nil
            end
            instance[former] = nil
        end
    end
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
        elseif not is_untouched and old.properties[name] then
            given = given or {}
            given[name] = true
        end
    end
    return given
end

return definitions
