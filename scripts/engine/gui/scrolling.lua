-- A column that scrolls. Given a count of rows, it builds only those that can be seen or reached in one move.

local boxes = require("engine.gui.boxes")
local canvas = require("engine.canvas")
local check = require("engine.internal.check")
local layout = require("engine.gui.layout")
local screens = require("engine.gui.screens")

local BAR_WIDTH, BAR_ROOM, SHORTEST_THUMB = 6, 14, 24

local scrolling = {}

---@param box Box
---@return number
local function bar_room(box)
    return box.has_bar and BAR_ROOM or 0
end

---@param box Box
---@return number
local function farthest(box)
    return math.max(box.length - select(4, boxes.inside(box)), 0)
end

---@param box Box
---@return number
function scrolling.offset(box)
    local offsets = screens.memory.scroll[box.screen.key]
    return math.clamp(offsets and offsets[box.key] or 0, 0, farthest(box))
end

---@param box Box
---@param offset number
---@return boolean has_moved
function scrolling.move_to(box, offset)
    local before, by_screen = scrolling.offset(box), screens.memory.scroll
    by_screen[box.screen.key] = by_screen[box.screen.key] or {}
    by_screen[box.screen.key][box.key] = math.clamp(offset, 0, farthest(box))
    return scrolling.offset(box) ~= before
end

---@param box Box
---@return boolean
function scrolling.overflows(box)
    return box.kind.clips == true and farthest(box) > 0.01
end

---Scrolls the lists round a box, as little as brings it into view.
---@param box Box
function scrolling.reveal(box)
    local top, outer = box.at[2], box.parent
    while outer do
        if outer.kind.clips then
            local _, y, _, height = boxes.inside(outer)
            local before = scrolling.offset(outer)
            scrolling.move_to(outer, before + math.min(top - y, math.max(top + box.size[2] - y - height, 0)))
            top = top - (scrolling.offset(outer) - before)
        end
        outer = outer.parent
    end
end

---The thumb's top and its height, and how far it can go.
---@param box Box
---@return number, number, number
local function thumb(box)
    local _, y, _, height = boxes.inside(box)
    local own = math.min(math.max(height * height / box.length, SHORTEST_THUMB), height)
    return y + (height - own) * scrolling.offset(box) / farthest(box), own, height - own
end

---@param box Box
---@param first integer
---@param last integer
---@return integer[]
local function wanted_rows(box, first, last)
    local is_wanted, rows, focused = {}, {}, screens.memory.focused or ""
    local prefix = box.key .. "/"
    -- The row with the focus stays, though the wheel has taken it out of view.
    local kept = focused:sub(1, #prefix) == prefix and tonumber(focused:match("^%d+", #prefix + 1)) or first
    for _, range in ipairs({ { first - 1, last + 1 }, { kept - 1, kept + 1 } }) do
        for index = math.max(range[1], 1), math.min(range[2], box.look.count) do
            rows[#rows + 1], is_wanted[index] = not is_wanted[index] and index or nil, true
        end
    end
    table.sort(rows)
    return rows
end

---@param box Box
---@param from number[]
---@param room number[]
local function build_rows(box, from, room)
    local height, offset = box.look.row_height, scrolling.offset(box)
    local pitch = height + (box.look.gap or 0)
    for _, index in ipairs(wanted_rows(box, math.floor(offset / pitch) + 1, math.ceil((offset + room[2]) / pitch))) do
        local row =
            boxes.make(boxes.widget("grid", { columns = 1, box.look.row(index) }), box, box.key .. "/" .. index, true)
        row.size, row.at = { room[1] - bar_room(box), height }, { from[1], from[2] + (index - 1) * pitch - offset }
        for axis = 1, 2 do
            layout.gather(row, axis)
            for _, child in ipairs(row.children) do
                child.size[2] = axis == 2 and height or 0
            end
            layout.fit(row, axis)
        end
        table.insert(box.children, row)
    end
end

boxes.define({
    name = "scroll",
    flow = "column",
    clips = true,
    own = { count = "number", row_height = "number", row = "function" },
    check = function(caller, given)
        local is_whole = given.count
            and given.count >= 0
            and (given.row_height or 0) >= 1
            and given.row
            and not given[1]
        if (given.count or given.row_height or given.row) and not is_whole then
            check.fail("%s: it takes either children, or all of count, row_height and row", caller)
        end
    end,
    content = function(box, axis)
        local wanted, least = layout.gather(box, axis)
        if axis == 1 then
            return wanted + bar_room(box), least + bar_room(box)
        end
        local count, gap = box.look.count, box.look.gap or 0
        box.length = count and math.max(count * (box.look.row_height + gap) - gap, 0) or wanted
        return box.length, box.look.size * 2
    end,
    room = function(box, axis)
        local _, _, width, height = boxes.inside(box)
        if axis == 2 and box.length > height + 0.01 and not box.has_bar then
            box.has_bar, box.screen.has_new_bar = true, true
        end
        return axis == 1 and math.max(width - bar_room(box), 0) or math.max(box.length, height)
    end,
    arrange = function(box, from, room)
        if box.look.count then
            return build_rows(box, from, room)
        end
        layout.place_in_line(box, { from[1], from[2] - scrolling.offset(box) }, { room[1] - bar_room(box), room[2] })
    end,
    paint = function(box, look, opacity)
        if scrolling.overflows(box) then
            local x, y, width, height = boxes.inside(box)
            local top, own = thumb(box)
            canvas.rectangle(x + width - BAR_WIDTH, y, BAR_WIDTH, height, look.track, opacity, BAR_WIDTH)
            canvas.rectangle(x + width - BAR_WIDTH, top, BAR_WIDTH, own, look.accent, opacity, BAR_WIDTH)
        end
    end,
    drag = function(box, x, y, has_begun)
        local left, top, width = boxes.inside(box)
        if not scrolling.overflows(box) or has_begun and x < left + width - BAR_ROOM then
            return false
        end
        local at, own, way = thumb(box)
        if has_begun then
            screens.memory.grip = y >= at and y <= at + own and y - at or own / 2
        end
        scrolling.move_to(box, (y - (screens.memory.grip or 0) - top) / math.max(way, 1) * farthest(box))
        return true
    end,
})

return scrolling
