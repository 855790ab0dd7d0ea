-- The colour of each level of the log, which the user can change.

local preferences = require("editor.preferences")

local DEFAULTS = {
    debug = vector.create(0.55, 0.58, 0.64),
    info = vector.create(0.84, 0.85, 0.88),
    warning = vector.create(1, 0.8, 0.35),
    error = vector.create(1, 0.48, 0.45),
}

local colours = {
    ---@type LogLevel[]
    LEVELS = { "debug", "info", "warning", "error" },
}

---@param level LogLevel
---@return vector
function colours.of(level)
    return vector.clamp(preferences.get("console.colour." .. level, DEFAULTS[level]), vector.zero, vector.one)
end

---@param ui Ui
function colours.draw_editor(ui)
    ui:row(function()
        for _, level in ipairs(colours.LEVELS) do
            local colour, is_changed = ui:colour(level .. " colour", colours.of(level))
            if is_changed then
                preferences.set("console.colour." .. level, colour)
            end
        end
        if ui:button("Reset colours") then
            for _, level in ipairs(colours.LEVELS) do
                preferences.set("console.colour." .. level, nil)
            end
        end
    end)
end

return colours
