-- Treats the host's components and behaviours alike: finds them by name, and makes and removes them.

local check = require("engine.internal.check")
local definitions = require("engine.internal.definitions")
local instances = require("engine.internal.instances")
local modules = require("engine.internal.modules")
local store = require("engine.internal.store")

local components = {
    ---@type table<string, true>
    of_host = {},
    ---The names given to behaviours that no module returns, as a spec may define them.
    ---@type table<table, string>
    nicknames = setmetatable({}, { __mode = "k" }),
    nickname_count = 0,
    ---Names that are known to be modules.
    ---@type table<string, true>
    known = {},
}

for _, name in ipairs(store.component_names()) do
    components.of_host[name] = true
end

---The end of a message about a name that is no component's.
---@param wrong string
---@return string
function components.suggest(wrong)
    local names = modules.available()
    for name in pairs(components.of_host) do
        names[name] = true
    end
    names[wrong] = nil
    return check.suggest(wrong, names)
end

---The name of a component that a script has given by its name or its behaviour's table. It loads nothing.
---@param context string
---@param key any
---@param parameter? string The argument that the key was given as.
---@return string
function components.name(context, key, parameter)
    if components.of_host[key or false] or components.known[key or false] then
        return key
    elseif definitions.of_class[key or false] then
        if not (modules.names[key] or components.nicknames[key]) then
            components.nickname_count = components.nickname_count + 1
            components.nicknames[key] = "behaviour " .. components.nickname_count
        end
        return modules.names[key] or components.nicknames[key]
    elseif type(key) ~= "string" then
        context = parameter and ("%s: argument '%s'"):format(context, parameter) or context
        check.fail("%s: expected a component's name or a behaviour, got %s", context, typeof(key))
    elseif not (modules.values[key] or modules.find(key)) then
        check.fail("%s: there is no component or behaviour '%s'%s", context, key, components.suggest(key))
    end
    local name = modules.normalise(key)
    components.known[name] = true
    return name
end

---Loads a behaviour and checks the fields that it is to be given, without changing the world.
---@param context string
---@param key any
---@param fields any
---@param parameter? string As for `name`.
---@return { name: string, class: table, values: table }
function components.prepare(context, key, fields, parameter)
    local name = components.name(context, key, parameter)
    local class = type(key) == "table" and key or modules.require_public(name)
    local definition = definitions.of_class[class]
    if not definition then
        local path = modules.find(name) or name
        check.fail(
            "%s: %s must return what behaviour.define gave it, not %s",
            context,
            path,
            class == true and "nothing" or "a " .. typeof(class)
        )
    end
    return { name = name, class = class, values = definitions.read_fields(context .. ": " .. name, definition, fields) }
end

---@param entity Entity A living one.
---@param name string
---@return any
function components.get(entity, name)
    if components.of_host[name] then
        return store.get(entity, name)
    end
    local owner = instances.find(entity, name)
    return owner and owner.instance
end

---The active entities that have all these components, oldest first.
---@param names string[]
---@return Entity[]
function components.query(names)
    local of_host, among = {}, nil
    for _, name in ipairs(names) do
        if components.of_host[name] then
            table.insert(of_host, name)
        elseif among then
            local narrowed = {}
            for _, entity in ipairs(among) do
                narrowed[#narrowed + 1] = instances.find(entity, name) and entity
            end
            among = narrowed
        else
            among = instances.bearers(name)
        end
    end
    return store.query(of_host, among)
end

return components
