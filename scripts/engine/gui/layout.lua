-- Gives boxes their sizes and places. All widths come first, so that a text knows where to wrap before its height is
-- asked for. Along each axis, wishes are gathered from the inside out, and then room is handed out from the outside in.

local canvas = require("engine.canvas")

local LENGTH, LEAST, MOST = { "width", "height" }, { "min_width", "min_height" }, { "max_width", "max_height" }
local MAIN_AXIS = { row = 1, column = 2 }
local SHARES = { start = 0, centre = 0.5, ["end"] = 1, fill = 0, between = 0 }
local ANCHORS = {
    top_left = { 0, 0 },
    top = { 0.5, 0 },
    top_right = { 1, 0 },
    left = { 0, 0.5 },
    centre = { 0.5, 0.5 },
    right = { 1, 0.5 },
    bottom_left = { 0, 1 },
    bottom = { 0.5, 1 },
    bottom_right = { 1, 1 },
}

local layout = {}

---@param sides number[]
---@param axis integer
---@return number
local function both(sides, axis)
    return sides[axis] + sides[axis + 2]
end

---@param box Box
---@param axis integer
---@param size number
---@return number
local function limited(box, axis, size)
    return math.max(math.min(size, box.look[MOST[axis]] or size), box.look[LEAST[axis]] or 0)
end

---@param box Box
---@return integer
local function columns_of(box)
    return box.look.columns or 2
end

---The height of each row of a grid.
---@param box Box
---@return number[]
local function row_heights(box)
    local heights = {}
    for index, child in ipairs(box.children) do
        local row = math.ceil(index / columns_of(box))
        heights[row] = math.max(heights[row] or 0, child.size[2] + both(child.margin, 2))
    end
    return heights
end

---What a container's children want together, and the least that they can do with.
---@param box Box
---@param axis integer
---@return number, number
function layout.gather(box, axis)
    local flow, gap = box.kind.flow, box.look.gap or 0
    local adds, wanted, least = MAIN_AXIS[flow] == axis, 0, 0
    for index, child in ipairs(box.children) do
        layout.wish(child, axis)
        local margin = both(child.margin, axis)
        if adds then
            margin = margin + (index > 1 and gap or 0)
            wanted, least = wanted + child.size[axis] + margin, least + child.least[axis] + margin
        elseif not child.look.follow then
            wanted, least = math.max(wanted, child.size[axis] + margin), math.max(least, child.least[axis] + margin)
        end
    end
    if flow ~= "grid" then
        return wanted, least
    elseif axis == 1 then
        return (wanted + gap) * columns_of(box) - gap, (least + gap) * columns_of(box) - gap
    end
    wanted = 0
    for row, height in ipairs(row_heights(box)) do
        wanted = wanted + height + (row > 1 and gap or 0)
    end
    return wanted, wanted
end

---Sets a box's size to what it would like.
---@param box Box
---@param axis integer
function layout.wish(box, axis)
    local wanted, least = (box.kind.content or layout.gather)(box, axis)
    local length, padding = box.look[LENGTH[axis]], both(box.padding, axis)
    if type(length) == "number" then
        wanted, least, padding = length, length, 0
    end
    box.size[axis] = limited(box, axis, wanted + padding)
    box.least[axis] = limited(box, axis, math.min(least or wanted, wanted) + padding)
end

---A child's size where it alone has some room.
---@param child Box
---@param axis integer
---@param room number
---@param stretches boolean
---@return number
local function size_in(child, axis, room, stretches)
    local length = child.look[LENGTH[axis]]
    local free = math.max(room - both(child.margin, axis), 0)
    if length == "fill" or length == nil and stretches then
        return limited(child, axis, free)
    elseif type(length) == "string" and length ~= "auto" then
        return limited(child, axis, room * tonumber(length:sub(1, -2)) / 100)
    end
    return math.max(math.min(child.size[axis], free), child.least[axis])
end

---Shares out what is left of a row or a column among the children that fill it. One that reaches a limit drops out.
---@param fillers Box[]
---@param axis integer
---@param room number
local function share_out(fillers, axis, room)
    for index, child in ipairs(fillers) do
        local size = limited(child, axis, math.max(room / #fillers, child.least[axis]))
        if size ~= room / #fillers then
            child.size[axis] = size
            table.remove(fillers, index)
            return share_out(fillers, axis, room - size)
        end
        child.size[axis] = size
    end
end

---Sizes the children of a row or a column along it.
---@param box Box
---@param axis integer
---@param room number
local function fit_in_line(box, axis, room)
    local spare, slack, fillers, shrinkers = room - (box.look.gap or 0) * (#box.children - 1), 0, {}, {}
    local reserved = 0
    for _, child in ipairs(box.children) do
        local length = child.look[LENGTH[axis]]
        spare = spare - both(child.margin, axis)
        if length == "fill" then
            table.insert(fillers, child)
            reserved = reserved + child.least[axis]
        else
            if type(length) == "string" and length ~= "auto" then
                child.size[axis] = size_in(child, axis, room, false)
            else
                table.insert(shrinkers, child)
                slack = slack + child.size[axis] - child.least[axis]
            end
            spare = spare - child.size[axis]
        end
    end
    local lack = math.min(reserved - spare, slack)
    if lack > 0 then
        for _, child in ipairs(shrinkers) do
            child.size[axis] = child.size[axis] - (child.size[axis] - child.least[axis]) * lack / slack
        end
        spare = spare + lack
    end
    share_out(fillers, axis, spare)
end

---Whether a child with no size of its own is as large as its room, across the flow.
---@param box Box
---@param child Box
---@return boolean
local function stretches(box, child)
    local flow = box.kind.flow
    if flow == "stack" then
        return child.kind.flow == "stack" and not (child.look.anchor or child.look.follow)
    end
    return (box.look.align or flow == "row" and "centre" or "fill") == "fill" and not child.kind.keeps_size
end

---Sizes the children of a box whose own size is settled, and theirs in turn.
---@param box Box
---@param axis integer
function layout.fit(box, axis)
    local flow = box.kind.flow
    local room = box.kind.room and box.kind.room(box, axis) or math.max(box.size[axis] - both(box.padding, axis), 0)
    if MAIN_AXIS[flow] == axis then
        fit_in_line(box, axis, room)
    else
        local heights = flow == "grid" and axis == 2 and row_heights(box)
        if flow == "grid" and axis == 1 then
            room = (room + (box.look.gap or 0)) / columns_of(box) - (box.look.gap or 0)
        end
        for index, child in ipairs(box.children) do
            local own = heights and heights[math.ceil(index / columns_of(box))] or room
            child.size[axis] = size_in(child, axis, own, stretches(box, child))
        end
    end
    for _, child in ipairs(box.children) do
        if child.kind.flow then
            layout.fit(child, axis)
        end
    end
end

---Puts a child in some room, at a share of the way through what is spare.
---@param child Box
---@param axis integer
---@param from number
---@param room number
---@param share number
local function put(child, axis, from, room, share)
    child.at[axis] = from + child.margin[axis] + (room - child.size[axis] - both(child.margin, axis)) * share
end

---@param child Box
local function follow(child)
    local entity = child.look.follow
    local above = vector.create(0, child.look.above or 0, 0)
    local point = entity:is_alive() and entity.active and canvas.project(above, entity) or nil
    child.is_hidden, child.distance = point == nil, point and point.z or 0
    local anchor = ANCHORS[child.look.anchor or "bottom"]
    put(child, 1, point and point.x or 0, 0, anchor[1])
    put(child, 2, point and point.y or 0, 0, anchor[2])
end

---What follows an entity goes behind the rest, and the farthest first.
---@param a Box
---@param b Box
---@return boolean
local function is_behind(a, b)
    if a.distance ~= b.distance then
        return a.distance > b.distance
    end
    return a.turn < b.turn
end

---@param box Box
---@param from number[]
---@param room number[]
local function place_in_stack(box, from, room)
    local has_followers = false
    for index, child in ipairs(box.children) do
        child.turn, child.distance = index, -1
        if child.look.follow then
            follow(child)
            has_followers = true
        else
            local anchor = ANCHORS[child.look.anchor or "top_left"]
            put(child, 1, from[1], room[1], anchor[1])
            put(child, 2, from[2], room[2], anchor[2])
        end
    end
    if has_followers then
        table.sort(box.children, is_behind)
    end
end

---@param box Box
---@param from number[]
---@param room number[]
local function place_in_grid(box, from, room)
    local columns, gap, heights = columns_of(box), box.look.gap or 0, row_heights(box)
    local width, top, share = (room[1] + gap) / columns - gap, from[2], SHARES[box.look.align or "fill"]
    for index, child in ipairs(box.children) do
        local height = heights[math.ceil(index / columns)]
        put(child, 1, from[1] + (index - 1) % columns * (width + gap), width, share)
        put(child, 2, top, height, share)
        top = index % columns == 0 and top + height + gap or top
    end
end

---@param box Box
---@param from number[]
---@param room number[]
function layout.place_in_line(box, from, room)
    local main = MAIN_AXIS[box.kind.flow]
    local cross, gap = 3 - main, box.look.gap or 0
    local spare = room[main] - gap * (#box.children - 1)
    for _, child in ipairs(box.children) do
        spare = spare - child.size[main] - both(child.margin, main)
    end
    spare = math.max(spare, 0)
    if box.look.justify == "between" and box.children[2] then
        gap = gap + spare / (#box.children - 1)
    end
    local along = from[main] + spare * SHARES[box.look.justify or "start"]
    for _, child in ipairs(box.children) do
        put(child, main, along, 0, 0)
        put(child, cross, from[cross], room[cross], SHARES[box.look.align or main == 1 and "centre" or "fill"])
        along = along + child.size[main] + both(child.margin, main) + gap
    end
end

local PLACERS =
    { stack = place_in_stack, grid = place_in_grid, row = layout.place_in_line, column = layout.place_in_line }

---Places all that is in a box whose own place is settled.
---@param box Box
function layout.place(box)
    local at, size, padding = box.at, box.size, box.padding
    local from = { at[1] + padding[1], at[2] + padding[2] }
    local place_children = box.kind.arrange or PLACERS[box.kind.flow]
    place_children(box, from, { size[1] - both(padding, 1), size[2] - both(padding, 2) })
    for _, child in ipairs(box.children) do
        local offset = child.look.offset
        if offset then
            local is_list = type(offset) == "table"
            child.at[1] = child.at[1] + (is_list and offset[1] or offset.x)
            child.at[2] = child.at[2] + (is_list and offset[2] or offset.y)
        end
        if child.kind.flow then
            layout.place(child)
        end
    end
end

---@param whole Box The stack that stands for the canvas.
function layout.run(whole)
    local size = { canvas.size() }
    -- Only the heights show that a list needs a bar, which then takes some of its width.
    repeat
        whole.screen.has_new_bar = false
        for axis = 1, 2 do
            layout.gather(whole, axis)
            whole.size[axis] = size[axis]
            layout.fit(whole, axis)
        end
    until not whole.screen.has_new_bar
    layout.place(whole)
end

return layout
