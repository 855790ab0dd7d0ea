-- Lays themes over each other, and over the built-in one.

local check = require("engine.internal.check")
local properties = require("engine.gui.properties")

local OF_THEME = properties.declare(properties.INHERITED)
local OF_STYLE = properties.declare(properties.INHERITED, properties.PAINT, properties.LAYOUT, properties.STATES)

local SURFACE, WELL = vector.create(0.17, 0.19, 0.26), vector.create(0.04, 0.045, 0.07)

---@param own table
---@return table
local function control(own)
    local style = {
        fill = SURFACE,
        track = WELL,
        radius = 8,
        padding = { 16, 9 },
        gap = 16,
        when_hovered = { lighten = 0.07 },
        when_focused = { lighten = 0.1, rim = 2 },
        when_pressed = { lighten = -0.15 },
        when_disabled = { opacity = 0.4 },
    }
    for name, value in pairs(own) do
        style[name] = value
    end
    return style
end

---@class MergedTheme
---@field styles table<string, table>

local themes = {}

themes.INHERITED = {
    size = 20,
    colour = vector.create(0.93, 0.94, 0.97),
    accent = vector.create(0.45, 0.72, 1),
    line_height = 1.3,
    sound_volume = 1,
}

---@type MergedTheme
themes.BUILT_IN = {
    styles = {
        panel = { fill = vector.create(0.07, 0.08, 0.12), fill_opacity = 0.94, radius = 14, padding = 24, gap = 10 },
        backdrop = { fill = vector.zero, fill_opacity = 0.55 },
        title = { font = "bold", size = 32, text_align = "centre" },
        button = control({ gap = 10, justify = "centre", text_align = "centre" }),
        toggle = control({ control_width = 44 }),
        slider = control({ control_width = 180 }),
        choice = control({ control_width = 180 }),
        text_input = control({ fill = WELL, padding = { 12, 9 }, control_width = 220 }),
        bar = { track = WELL, radius = 6, control_width = 160 },
        scroll = { gap = 6, track = SURFACE, radius = 8, when_focused = { rim = 2 } },
    },
}

---Sets the fields of `over` in `target`. Those for a state are laid over that state's, in a copy.
---@param target table
---@param over table?
---@return table target
function themes.overlay(target, over)
    for name, value in pairs(over or {}) do
        if properties.STATES[name] and target[name] then
            target[name] = themes.overlay(table.clone(target[name]), value)
        elseif type(name) == "string" then
            target[name] = value
        end
    end
    return target
end

---A data file changes in place, so nothing of this is kept from one build to the next.
---@param outer MergedTheme
---@param theme table
---@return MergedTheme
---@return table inherited Those that this theme sets.
function themes.merge(outer, theme)
    local styles, inherited = table.clone(outer.styles), {}
    for name, value in pairs(theme) do
        if type(name) ~= "string" then
            check.fail("theme: it is a table of styles by name, and not a list")
        elseif OF_THEME[name] or type(value) ~= "table" then
            inherited[name] = value
        else
            properties.check("theme: " .. name, value, OF_STYLE)
            styles[name] = themes.overlay(table.clone(styles[name] or {}), value)
        end
    end
    properties.check("theme", inherited, OF_THEME)
    return { styles = styles }, inherited
end

return themes
