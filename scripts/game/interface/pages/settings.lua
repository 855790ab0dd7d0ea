local audio = require("engine.audio")
local gui = require("engine.gui")
local parts = require("game.interface.parts")
local preferences = require("game.interface.preferences")
local rendering = require("engine.rendering")
local translation = require("engine.translation")
local window = require("engine.window")

local text = translation.text

local SIZES = { { value = 0.75, text = "75%" }, { value = 1, text = "100%" }, { value = 1.5, text = "150%" } }
local QUALITIES = { "auto", "low", "medium", "high" }

local settings = {}

---@param bus string
---@return GuiWidget
local function volume(bus)
    return gui.slider({
        text = text("volume_" .. bus),
        value = audio.player_volume(bus),
        step = 0.05,
        on_change = function(value)
            audio.set_player_volume(bus, value)
        end,
    })
end

---@return GuiWidget
local function quality()
    local options = {}
    for index, name in ipairs(QUALITIES) do
        options[index] = { value = name, text = text("quality_" .. name) }
    end
    local value = rendering.settings().quality
    return gui.choice({
        id = "quality",
        text = text("quality"),
        options = options,
        value = value,
        on_change = preferences.set_quality,
    })
end

---@return GuiWidget
function settings.build()
    local now = window.settings()
    return parts.panel("settings", 560, {
        gui.scroll({
            gap = 8,
            volume("master"),
            volume("music"),
            volume("effects"),
            gui.toggle({
                text = text("fullscreen"),
                value = now.mode == "fullscreen",
                on_change = function(is_on)
                    preferences.set("mode", is_on and "fullscreen" or "windowed")
                end,
            }),
            gui.toggle({
                text = text("vsync"),
                value = now.vsync,
                on_change = function(is_on)
                    preferences.set("vsync", is_on)
                end,
            }),
            gui.choice({
                text = text("ui_scale"),
                options = SIZES,
                value = now.ui_scale,
                on_change = function(scale)
                    preferences.set("ui_scale", scale)
                end,
            }),
            gui.choice({
                id = "language",
                text = text("language"),
                options = translation.languages(),
                value = translation.language(),
                on_change = translation.set_language,
            }),
            quality(),
            parts.link("controls"),
        }),
        parts.back(),
    })
end

return settings
