-- What the user has chosen in the tools, for all projects. A drag changes a value in each frame, so the file is written
-- only once things have come to rest.

local settings = require("engine.settings")

local SETTLING_SECONDS = 0.3

local preferences = {
    ---Each in a box, since it may be nil.
    ---@type table<string, any[]>
    known = {},
    ---@type table<string, true>
    unstored = {},
    ---@type number?
    changed_at = nil,
}

---What is stored, if it is of the default's type. With no default, it must be a table.
---@param key string
---@param default any
---@return any
function preferences.get(key, default)
    preferences.known[key] = preferences.known[key] or { settings.get(key, nil) }
    local value = preferences.known[key][1]
    if typeof(value) == (default == nil and "table" or typeof(default)) then
        return value
    end
    return default
end

---@param key string
---@param value any Nil stands for the default.
function preferences.set(key, value)
    preferences.known[key], preferences.unstored[key], preferences.changed_at = { value }, true, nil
end

---For what does not change in each frame, and must not be lost.
function preferences.store()
    for key in pairs(preferences.unstored) do
        settings.set(key, preferences.known[key][1])
    end
    table.clear(preferences.unstored)
end

---For the end of each frame.
---@param now number
function preferences.store_if_settled(now)
    preferences.changed_at = preferences.changed_at or now
    if now - preferences.changed_at >= SETTLING_SECONDS then
        preferences.store()
    end
end

return preferences
