-- Which widget hears the keys, and where a move takes that.

local boxes = require("engine.gui.boxes")
local commands = require("engine.gui.commands")
local screens = require("engine.gui.screens")
local scrolling = require("engine.gui.scrolling")

---A widget to one side counts as this many times farther than one that is in line.
local SIDEWAYS_COST = 4
local WAYS = {
    [commands.UP] = { axis = 2, sign = -1 },
    [commands.DOWN] = { axis = 2, sign = 1 },
    [commands.LEFT] = { axis = 1, sign = -1 },
    [commands.RIGHT] = { axis = 1, sign = 1 },
}

local focus = {}

---@param box Box
---@param found Box[]
local function add_stops(box, found)
    if box.is_hidden or box.is_disabled then
        return
    end
    local count = #found
    found[count + 1] = box.kind.is_control and box or nil
    for _, child in ipairs(box.children) do
        add_stops(child, found)
    end
    -- A long text has nothing in it to move to, so it is scrolled itself.
    if #found == count and scrolling.overflows(box) then
        found[count + 1] = box
    end
end

---The widgets of a screen that can have the focus, in order.
---@param screen Screen
---@return Box[]
function focus.stops(screen)
    local found = {}
    add_stops(screen.root, found)
    return found
end

---@param box Box
function focus.give(box)
    local memory, screen = screens.memory, box.screen
    memory.focus[screen.key] = memory.focus[screen.key] or {}
    memory.focus[screen.key][screen.root.key], memory.focused = box.key, box.key
end

---The key that last had the focus on a screen's present page.
---@param screen Screen
---@return string?
function focus.remembered(screen)
    local by_root = screens.memory.focus[screen.key]
    return by_root and by_root[screen.root.key]
end

---Finds the widget that has the focus on a screen, or else gives it to the first.
---@param screen Screen
---@return Box?
function focus.settle(screen)
    local stops, remembered = focus.stops(screen), screen.by_key[focus.remembered(screen) or ""]
    local found = remembered and table.find(stops, remembered) and remembered or nil
    for _, box in ipairs(found and {} or stops) do
        found = found or box.look.autofocus and box or nil
    end
    found = found or stops[1]
    screens.memory.focused = nil
    if found then
        focus.give(found)
        if found ~= remembered then
            scrolling.reveal(found)
        end
    end
    return found
end

---@param box Box
---@return Box?
local function list_round(box)
    local outer = box.parent
    while outer and not outer.kind.clips do
        outer = outer.parent
    end
    return outer
end

---Where a widget lies along an axis, as seen from another. From outside a list, what is scrolled away is not there.
---@param box Box
---@param from Box
---@param axis integer
---@return number?, number?
local function span(box, from, axis)
    local list = list_round(box)
    if list and list ~= list_round(from) and not boxes.contains(list, list.at[1], box.at[2] + box.size[2] / 2) then
        return nil
    end
    return box.at[axis], box.at[axis] + box.size[axis]
end

---@param from Box
---@param stops Box[]
---@param way { axis: integer, sign: integer }
---@param wraps boolean Whether to look for the farthest on the other side.
---@return Box?
local function nearest(from, stops, way, wraps)
    local axis, cross, best, lowest = way.axis, 3 - way.axis, nil, math.huge
    local low, high, list = from.at[cross], from.at[cross] + from.size[cross], list_round(from)
    for _, box in ipairs(stops) do
        local near, far = span(box, from, axis)
        if near and far and box ~= from then
            local gap = way.sign > 0 and near - from.at[axis] - from.size[axis] or from.at[axis] - far
            local aside = math.max(box.at[cross] - high, low - box.at[cross] - box.size[cross])
            local off_centre = math.abs(box.at[cross] + box.size[cross] / 2 - (low + high) / 2)
            local cost = gap + math.max(aside, 0) * SIDEWAYS_COST + off_centre / 100
            -- A list is gone through before it is left, though its next row may lie under what comes after it.
            cost = cost - (list and list_round(box) == list and not wraps and 1e6 or 0)
            local is_ahead = wraps and gap < -from.size[axis] - box.size[axis] + 1 or not wraps and gap > -1
            if is_ahead and (axis == 2 or aside < 0) and cost < lowest then
                best, lowest = box, cost
            end
        end
    end
    return best
end

---Where a move leads. Past the top or the bottom it comes round, but not out of a list that it has scrolled.
---@param from Box
---@param command integer
---@param is_backwards boolean For `NEXT`.
---@return Box?
function focus.after(from, command, is_backwards)
    local stops = focus.stops(from.screen)
    if command == commands.NEXT then
        return stops[((table.find(stops, from) or 1) + (is_backwards and -2 or 0)) % #stops + 1]
    end
    local way, list = WAYS[command], list_round(from)
    local wraps = way.axis == 2 and not (list and scrolling.overflows(list))
    return nearest(from, stops, way, false) or wraps and nearest(from, stops, way, true) or nil
end

return focus
