-- Loads all of a game's scripts and describes its behaviours, for `schema.project`. It runs in a VM of its own.

local check = require("engine.internal.check")
local data = require("engine.internal.data")
local definitions = require("engine.internal.definitions")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local modules = require("engine.internal.modules")
local properties = require("engine.internal.properties")
local raw = require("engine.internal.raw")
local updates = require("engine.internal.updates")

local CALLED_BY_ENGINE = { start = true, attach = true, stop = true, frame = true, added = true, removed = true }

local survey = {}

---The names of a table's fields, in the order in which a file first assigns to them.
---@param fields table
---@param source string
---@return string[]
local function in_order_of(fields, source)
    local names, places, from = data.names(fields), {}, source:find("properties%s*=") or 1
    for index, name in ipairs(names) do
        places[name] = name:find("^[%w_]+$") and source:find("%f[%w_]" .. name .. "%s*=", from) or #source + index
    end
    table.sort(names, function(a, b)
        return places[a] < places[b]
    end)
    return names
end

---@param class table
---@param path string
---@return table
local function describe(class, path)
    local definition, source, fields, methods, events =
        definitions.of_class[class], raw.read_file(path) or "", {}, {}, {}
    for name, default in pairs(definition.template) do
        fields[name] = properties.for_host({ type = "any", default = default, is_state = true })
    end
    for name, property in pairs(definition.properties) do
        fields[name] = properties.for_host(property)
    end
    fields.entity = nil
    for _, name in ipairs(data.names(class)) do
        local is_own = not (CALLED_BY_ENGINE[name] or table.find(updates.STAGES, name) or name:find("^_"))
        methods[#methods + 1] = is_own and check.is_callable(class[name]) and name or nil
    end
    for name in source:gmatch(":emit%(%s*[\"']([^\"']+)") do
        events[#events + 1] = not table.find(events, name) and name or nil
    end
    return {
        type = "table",
        path = path,
        doc = source:match("^%-%-+%s*([^\r\n]*)"),
        fields = fields,
        order = in_order_of(definition.properties, source),
        methods = methods,
        events = events,
        is_system = definition.bucket == definitions.BUCKET_COUNT or nil,
    }
end

---@return table
function survey.run()
    local found = { config = {}, behaviours = {}, errors = {} }
    for _, path in ipairs(host.list_files("scripts")) do
        local name = path:match("^scripts/(.*)%.lua$")
        name = name and modules.normalise(name)
        if name == "engine.wiring" or name and not (modules.is_engine(name) or (name .. "."):find("^editor%.")) then
            host.grant_time(1)
            local succeeded, value = xpcall(modules.require_public, guard.capture, name)
            if not succeeded then
                found.errors[name] = guard.take_captured(value)
            elseif name == "conf" and type(value) == "table" then
                found.config = properties.for_host({ default = value }).default
            elseif definitions.of_class[value] and name ~= "main" then
                found.behaviours[name] = describe(value, path)
            end
        end
    end
    return found
end

return survey
