-- What widgets and themes may be told, and the check of that.

local check = require("engine.internal.check")

---For each property, the answers of `typeof` that it takes, or the words that it may be; and both in words.
---@alias PropertyTypes table<string, { types: table<string, true>, words: table<string, true>, said: string }>

local properties = {}

---@param ... table<string, string> Types with `|` between alternatives; a word that it may be is in quotes.
---@return PropertyTypes
function properties.declare(...)
    local declared = {}
    for _, group in ipairs({ ... }) do
        for name, said in pairs(group) do
            local types, words = {}, {}
            for _, alternative in ipairs(said:split("|")) do
                local word = alternative:match("^'(.*)'$")
                local set = word and words or types
                set[word or alternative] = true
            end
            declared[name] = { types = types, words = words, said = said:gsub("|", " or ") }
        end
    end
    return declared
end

local COLOUR, LENGTH, SIDES = "vector|table", "number|'fill'|'auto'|percentage", "number|table"
local ANCHOR = "'top_left'|'top'|'top_right'|'left'|'centre'|'right'|'bottom_left'|'bottom'|'bottom_right'"

properties.HANDLER = "function|string"
---These pass from a widget to those inside it.
properties.INHERITED = {
    font = "string",
    size = "number",
    colour = COLOUR,
    accent = COLOUR,
    line_height = "number",
    outline = "number",
    outline_colour = COLOUR,
    focus_sound = "string|boolean",
    press_sound = "string|boolean",
    back_sound = "string|boolean",
    sound_volume = "number",
}
---These may differ with a widget's state, as they move nothing.
properties.PAINT = {
    colour = COLOUR,
    accent = COLOUR,
    opacity = "number",
    fill = COLOUR .. "|boolean",
    fill_opacity = "number",
    lighten = "number",
    radius = "number",
    rim = "number",
    rim_colour = COLOUR,
    background = "string|boolean",
    slice = "number",
    slice_scale = "number",
    track = COLOUR,
}
properties.LAYOUT = {
    width = LENGTH,
    height = LENGTH,
    min_width = "number",
    min_height = "number",
    max_width = "number",
    max_height = "number",
    control_width = "number",
    padding = SIDES,
    margin = SIDES,
    gap = "number",
    align = "'start'|'centre'|'end'|'fill'",
    justify = "'start'|'centre'|'end'|'between'",
    text_align = "'start'|'left'|'centre'|'right'",
    anchor = ANCHOR,
    offset = "vector|table",
}
properties.STATES = { when_hovered = "table", when_focused = "table", when_pressed = "table", when_disabled = "table" }
properties.COMMON = {
    id = "string|number",
    style = "string",
    theme = "table",
    disabled = "boolean",
    autofocus = "boolean",
    follow = "Entity",
    above = "number",
    modal = "boolean",
    layer = "number",
    on_back = properties.HANDLER,
}

local OF_STATE = properties.declare(properties.PAINT)

---Raises unless every named field is declared, and has a value of its type.
---@param context string
---@param fields table
---@param declared PropertyTypes
function properties.check(context, fields, declared)
    for name, value in pairs(fields) do
        local expected = declared[name]
        if not expected then
            if type(name) ~= "number" then
                local hint = check.suggest(name, declared)
                check.fail("%s: there is no property '%s'%s", context, tostring(name), hint)
            end
        elseif value ~= value then
            check.fail("%s: %s: expected %s, got NaN", context, name, expected.said)
        elseif not (expected.types[typeof(value)] or expected.words[value] or expected.types.any) then
            local is_text = type(value) == "string"
            if not (is_text and expected.types.percentage and value:find("^%d+%.?%d*%%$")) then
                local got = is_text and ("'%s'"):format(value) or typeof(value)
                check.fail("%s: %s: expected %s, got %s", context, name, expected.said, got)
            end
        elseif properties.STATES[name] then
            properties.check(context .. ": " .. name, value, OF_STATE)
        end
    end
end

return properties
