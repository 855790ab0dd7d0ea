-- Draws the screens on the canvas.

local building = require("engine.gui.building")
local canvas = require("engine.canvas")
local canvas_host = require("engine.internal.canvas_host")
local screens = require("engine.gui.screens")
local themes = require("engine.gui.themes")

local painter = {}

---A theme that comes from a data file has lists for colours.
---@param value vector|number[]
---@return vector
local function to_vector(value)
    return type(value) == "table" and vector.create(value[1], value[2], value[3]) or value --[[@as vector]]
end

---@param look table
---@param width number?
---@param opacity number?
---@return TextStyle
function painter.text_style(look, width, opacity)
    return {
        font = look.font,
        size = look.size,
        colour = look.colour,
        opacity = opacity,
        width = width,
        align = look.text_align,
        line_height = look.line_height,
        max_lines = look.max_lines,
        outline = look.outline,
        outline_colour = look.outline_colour,
    }
end

---@param box Box
---@return table
local function look_now(box)
    local look, memory = box.look, screens.memory
    if box.is_disabled then
        return look.when_disabled and themes.overlay(table.clone(look), look.when_disabled) or look
    elseif memory.hovered ~= box.key and memory.focused ~= box.key and memory.pressed ~= box.key then
        return look
    end
    look = themes.overlay(table.clone(look), memory.hovered == box.key and look.when_hovered or nil)
    themes.overlay(look, memory.focused == box.key and look.when_focused or nil)
    return themes.overlay(look, memory.pressed == box.key and look.when_pressed or nil)
end

---@param box Box
---@param look table
---@param opacity number
local function paint_surface(box, look, opacity)
    local x, y, width, height = box.at[1], box.at[2], box.size[1], box.size[2]
    local fill, lighten = look.fill ~= true and look.fill or nil, math.clamp(look.lighten or 0, -1, 1)
    fill = fill and vector.lerp(to_vector(fill), lighten > 0 and vector.one or vector.zero, math.abs(lighten))
    opacity = opacity * (look.fill_opacity or 1)
    if type(look.background) == "string" then
        local slices = { border = look.slice or 0, scale = look.slice_scale, colour = fill, opacity = opacity }
        canvas.nine_slice(look.background, x, y, width, height, slices)
    elseif fill then
        canvas.rectangle(x, y, width, height, fill, opacity, look.radius)
    end
end

---@param box Box
---@param opacity number
---@param recoloured table<any, any>? The colours that a container has in its present state, by its usual ones.
local function paint(box, opacity, recoloured)
    local look = look_now(box)
    if recoloured and recoloured[look.colour] then
        look = themes.overlay(table.clone(look), { colour = recoloured[look.colour] })
    end
    if look.colour ~= box.look.colour then
        recoloured = { [box.look.colour] = look.colour }
    end
    opacity = opacity * (look.opacity or 1)
    if box.is_hidden or opacity <= 0 then
        return
    end
    paint_surface(box, look, opacity)
    if box.kind.paint then
        box.kind.paint(box, look, opacity)
    end
    if box.kind.clips then
        canvas.push_clip(box.at[1], box.at[2], box.size[1], box.size[2])
    end
    for _, child in ipairs(box.children) do
        paint(child, opacity, recoloured)
    end
    if box.kind.clips then
        canvas.pop_clip()
    end
    if (look.rim or 0) > 0 then
        local colour = look.rim_colour or look.accent
        canvas.rectangle(box.at[1], box.at[2], box.size[1], box.size[2], colour, opacity, look.radius, look.rim)
    end
end

function painter.run()
    for _, screen in ipairs(building.build_all()) do
        if building.lay_out(screen) then
            building.attempt(screen, paint, screen.root, 1)
            canvas_host.pop_all_clips()
        end
    end
end

return painter
