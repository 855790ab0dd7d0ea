-- The player's choices for the window and the picture. They are kept from one run to the next.

local rendering = require("engine.rendering")
local settings = require("engine.settings")
local window = require("engine.window")

local preferences = {}

function preferences.apply()
    window.configure(settings.get("window", {}))
    rendering.configure({ quality = settings.get("quality", "auto") })
end

---@param quality Quality
function preferences.set_quality(quality)
    settings.set("quality", quality)
    rendering.configure({ quality = quality, render_scale = 1, ambient_occlusion = true, bloom = true, shadow_size = 0 })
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
