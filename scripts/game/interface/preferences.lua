-- The player's choices for the window. They are kept from one run to the next.

local settings = require("engine.settings")
local window = require("engine.window")

local preferences = {}

function preferences.apply()
    window.configure(settings.get("window", {}))
end

---@param name string A setting of `engine.window`.
---@param value any
function preferences.set(name, value)
    local chosen = settings.get("window", {})
    chosen[name] = value
    settings.set("window", chosen)
    preferences.apply()
end

return preferences
