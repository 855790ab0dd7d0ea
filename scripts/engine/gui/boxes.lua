-- Widgets are plain descriptions, which a game may keep and share. Each build turns them into boxes, which have a key,
-- a look and a place.

local check = require("engine.internal.check")
local properties = require("engine.gui.properties")
local themes = require("engine.gui.themes")

local MAX_DEPTH = 64

---What one kind of widget does.
---@class WidgetKind
---@field name string
---@field own table<string, string> Its own properties.
---@field declared? PropertyTypes Those, with the ones that all have.
---@field flow? "row"|"column"|"grid"|"stack" How it places children. Without one it has none.
---@field is_control? boolean Whether it can have the focus.
---@field clips? boolean Whether it scrolls.
---@field keeps_size? boolean Whether it is never stretched unasked.
---@field keeps_width? boolean The same, of the control beside its caption.
---@field check? fun(caller: string, given: table)
---@field content? fun(box: Box, axis: integer): number, number? The size that it wants inside its padding, and the least.
---@field room? fun(box: Box, axis: integer): number What its children have, if not all that is inside its padding.
---@field arrange? fun(box: Box, from: number[], room: number[]) Places its children itself.
---@field paint? fun(box: Box, look: table, opacity: number)
---@field press? fun(box: Box, is_click: boolean)
---@field drag? fun(box: Box, x: number, y: number, has_begun: boolean): boolean False lets go.
---@field nudge? fun(box: Box, by: integer) Left is -1.

---@class Box
---@field kind WidgetKind
---@field look table Its properties, over its styles, over what it inherits.
---@field inherited table
---@field theme MergedTheme
---@field key string The same from build to build.
---@field scope string The key that ids inside it are relative to.
---@field screen Screen
---@field parent? Box
---@field children Box[]
---@field depth integer
---@field is_disabled boolean
---@field is_hidden? boolean
---@field padding number[] Left, top, right and bottom.
---@field margin number[]
---@field at number[] Its corner, by axis: 1 across and 2 down.
---@field size number[]
---@field least number[]
---@field [string] any

local WIDGET = table.freeze({})
local NO_SIDES = { 0, 0, 0, 0 }

local boxes = {
    ---@type table<string, WidgetKind>
    kinds = {},
}

---@param kind WidgetKind
function boxes.define(kind)
    kind.declared = properties.declare(
        properties.INHERITED,
        properties.PAINT,
        properties.LAYOUT,
        properties.STATES,
        properties.COMMON,
        kind.own
    )
    boxes.kinds[kind.name] = kind
end

---@param value any
---@return boolean
function boxes.is_widget(value)
    return type(value) == "table" and getmetatable(value) == WIDGET
end

---@param name string
---@param given any
---@return GuiWidget
function boxes.widget(name, given)
    local kind, caller = boxes.kinds[name], "gui." .. name
    if type(given) == "string" and kind.own.text then
        given = { text = given }
    elseif given == nil then
        given = {}
    elseif boxes.is_widget(given) then
        given = { given }
    end
    check.type(caller, "properties", given, "table")
    properties.check(caller, given, kind.declared)
    if given[1] ~= nil and not kind.flow then
        check.fail("%s: it has no children%s", caller, kind.own.text and "; write text = ..." or "")
    end
    if kind.check then
        kind.check(caller, given)
    end
    return setmetatable({ kind = name, given = given }, WIDGET)
end

---@param name string
---@param value number|number[]|nil
---@return number[]
local function sides(name, value)
    if type(value) ~= "table" then
        return value and { value, value, value, value } or NO_SIDES
    end
    local all = #value == 2 and { value[1], value[2], value[1], value[2] } or value
    for index = 1, 4 do
        if type(all[index]) ~= "number" or #all ~= 4 then
            check.fail("%s: expected a number, or a list of two or four", name)
        end
    end
    return all
end

---@param box Box
---@param given table
local function dress(box, given)
    local inherited = box.inherited
    if given.theme then
        local set
        box.theme, set = themes.merge(box.theme, given.theme)
        inherited = themes.overlay(table.clone(inherited), set)
    end
    local styles = box.theme.styles
    local look = themes.overlay(table.clone(inherited), styles[box.kind.name])
    for name in (given.style or ""):gmatch("%S+") do
        if not styles[name] then
            check.fail("gui.%s: the theme has no style '%s'%s", box.kind.name, name, check.suggest(name, styles))
        end
        themes.overlay(look, styles[name])
    end
    box.look = themes.overlay(look, given)
    if box.kind.flow then
        box.inherited = {}
        for name in pairs(properties.INHERITED) do
            box.inherited[name] = look[name]
        end
    end
    box.padding, box.margin = sides("padding", look.padding), sides("margin", look.margin)
end

---Adds the boxes of a child: a widget, a text, a list of such, or nothing.
---@param parent Box
---@param child any
---@param place string Its key, unless it has an id.
---@param is_scope? boolean Whether ids inside it are its own, as in one of many rows that are alike.
function boxes.add(parent, child, place, is_scope)
    if type(child) == "string" then
        child = boxes.widget("label", child)
    end
    if boxes.is_widget(child) then
        table.insert(parent.children, boxes.make(child, parent, place, is_scope))
    elseif type(child) == "table" and type(next(child) or 1) == "number" and #place < 1000 then
        for index = 1, table.maxn(child) do
            boxes.add(parent, child[index], place .. "." .. index, is_scope)
        end
    elseif child then
        check.fail(
            "gui.%s: a child is a widget, a text, a list of those or false; got %s",
            parent.kind.name,
            typeof(child)
        )
    end
end

---@param widget GuiWidget|{ kind: string, given: table }
---@param parent Box
---@param place string
---@param is_scope? boolean
---@return Box
function boxes.make(widget, parent, place, is_scope)
    local given = widget.given
    local key = given.id ~= nil and not is_scope and parent.scope .. "#" .. given.id or place
    ---@type Box
    local box = {
        kind = boxes.kinds[widget.kind],
        key = key,
        scope = (is_scope or given.id ~= nil) and key or parent.scope,
        screen = parent.screen,
        parent = parent,
        depth = parent.depth + 1,
        theme = parent.theme,
        inherited = parent.inherited,
        is_disabled = parent.is_disabled or given.disabled == true,
        children = {},
        look = given,
        padding = NO_SIDES,
        margin = NO_SIDES,
        at = { 0, 0 },
        size = { 0, 0 },
        least = { 0, 0 },
    }
    if box.depth > MAX_DEPTH then
        check.fail("gui.%s: widgets lie at most %d deep", widget.kind, MAX_DEPTH)
    elseif box.screen.by_key[key] then
        check.fail("gui.%s: the id '%s' is used twice", widget.kind, tostring(given.id))
    elseif box.depth > 1 and (given.modal ~= nil or given.layer or given.on_back) then
        check.fail("gui.%s: only a screen's outermost widget takes modal, layer and on_back", widget.kind)
    elseif given.follow and parent.kind.flow ~= "stack" then
        check.fail("gui.%s: what follows an entity lies in a stack, and not in a %s", widget.kind, parent.kind.name)
    end
    box.screen.by_key[key] = box
    dress(box, given)
    if box.kind.flow then
        if box.look.text then
            boxes.add(box, box.look.text, key .. "/text")
        end
        for index = 1, table.maxn(given) do
            boxes.add(box, given[index], key .. "/" .. index)
        end
    end
    return box
end

---The stack that stands for the whole canvas, with a screen's widget in it.
---@param screen Screen
---@param widget GuiWidget
---@return Box
function boxes.for_screen(screen, widget)
    ---@type Box
    local canvas = {
        kind = boxes.kinds.stack,
        key = screen.key,
        scope = screen.key,
        screen = screen,
        depth = 0,
        theme = themes.BUILT_IN,
        inherited = themes.INHERITED,
        is_disabled = false,
        children = {},
        look = {},
        padding = NO_SIDES,
        margin = NO_SIDES,
        at = { 0, 0 },
        size = { 0, 0 },
        least = { 0, 0 },
    }
    boxes.add(canvas, widget, screen.key .. "/")
    return canvas
end

---The left, top, width and height inside a box's padding.
---@param box Box
---@return number, number, number, number
function boxes.inside(box)
    local at, size, padding = box.at, box.size, box.padding
    local width, height = size[1] - padding[1] - padding[3], size[2] - padding[2] - padding[4]
    return at[1] + padding[1], at[2] + padding[2], math.max(width, 0), math.max(height, 0)
end

---@param box Box
---@param x number
---@param y number
---@return boolean
function boxes.contains(box, x, y)
    local at, size = box.at, box.size
    return x >= at[1] and y >= at[2] and x < at[1] + size[1] and y < at[2] + size[2]
end

---Visits a box and those in it that are not hidden, in the order in which they are painted.
---@param box Box
---@param visit fun(box: Box)
function boxes.each(box, visit)
    if not box.is_hidden then
        visit(box)
        for _, child in ipairs(box.children) do
            boxes.each(child, visit)
        end
    end
end

return boxes
