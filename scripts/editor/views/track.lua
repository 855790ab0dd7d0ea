-- A clip's time from left to right: a ruler to scrub, and lanes of marks that can be dragged.

local look = require("editor.look")

local RULER, LANE, MARGIN, GRIP = 22, 24, 14, 7

---@class TrackMark
---@field name string
---@field time number
---@field duration? number
---@field colour vector
---@field is_selected boolean
---@field is_marker boolean
---@field lane? integer

---What the user has done to a track in this frame.
---@class TrackNews
---@field time? number They have scrubbed to here.
---@field mark? TrackMark They hold this one.
---@field field? "time"|"duration" And have dragged this of it
---@field value? number to this.

local track = {
    ---@type { index: integer?, field: string, offset: number }?
    drag = nil,
    lanes = 3,
}

---Marks that would cover each other go into lanes of their own, with the markers above the events.
---@param marks TrackMark[]
---@param scale number
---@return integer count
local function share_out(marks, scale)
    local lanes, first_for_events = { {} }, 2
    for _, mark in ipairs(marks) do
        local from, to =
            mark.time * scale, mark.time * scale + math.max((mark.duration or 0) * scale, #mark.name * 7 + 14)
        local lane, is_free = mark.is_marker and 1 or first_for_events, false
        while not is_free do
            is_free = true
            for _, other in ipairs(lanes[lane] or {}) do
                is_free = is_free and (to <= other[1] or other[2] <= from)
            end
            lane = lane + (is_free and 0 or 1)
        end
        lanes[lane], mark.lane = lanes[lane] or {}, lane
        table.insert(lanes[lane], { from, to })
        first_for_events = mark.is_marker and #lanes + 1 or first_for_events
    end
    return #lanes
end

---@param ui Ui
---@param size vector
---@param duration number
---@param scale number
local function paint_ruler(ui, size, duration, scale)
    ui:paint_rectangle(vector.zero, size, { fill = look.WELL, rounding = 3 })
    local step = 10 ^ math.ceil(math.log10(12 / scale))
    for count = 0, duration / step + 1e-6 do
        local x, is_long = MARGIN + count * step * scale, count % 5 == 0 or step * scale > 45
        ui:paint_line(
            { vector.create(x, is_long and 4 or 14, 0), vector.create(x, is_long and size.y or RULER, 0) },
            { colour = look.FAINT, opacity = 0.3 }
        )
        if is_long then
            ui:paint_text(vector.create(x + 3, 2, 0), ("%g"):format(count * step), { colour = look.FAINT, size = 11 })
        end
    end
end

---@param ui Ui
---@param mark TrackMark
---@param scale number
---@param right number
local function paint_mark(ui, mark, scale, right)
    local place, width =
        vector.create(MARGIN + mark.time * scale, RULER + (mark.lane - 0.5) * LANE, 0), (mark.duration or 0) * scale
    local pen = { fill = mark.colour, colour = mark.is_selected and vector.one or nil, width = 2 }
    if width > 0 then
        ui:paint_rectangle(
            place - vector.create(0, 9, 0),
            vector.create(width, 18, 0),
            { fill = mark.colour, opacity = mark.is_selected and 0.6 or 0.3, rounding = 3 }
        )
    end
    local across, down = vector.create(6, 0, 0), vector.create(0, 7, 0)
    ui:paint_polygon({ place - across, place - down, place + across, place + down }, pen)
    local way = place.x + #mark.name * 7 + 10 > right and -1 or 1
    ui:paint_text(
        place + vector.create(10 * way, 0, 0),
        mark.name,
        { colour = look.TEXT, anchor = vector.create(0.5 - way / 2, 0.5, 0), size = 12 }
    )
end

---@param marks TrackMark[]
---@param point vector
---@param scale number
---@return table
local function grab(marks, point, scale)
    local time = (point.x - MARGIN) / scale
    for index, mark in ipairs(marks) do
        local last, reach = mark.time + (mark.duration or 0), GRIP / scale
        if math.ceil((point.y - RULER) / LANE) == mark.lane and time > mark.time - reach and time < last + reach then
            local is_end = time > last - reach and time > mark.time + reach
            return {
                index = index,
                field = is_end and "duration" or "time",
                offset = time - (is_end and mark.duration or mark.time),
                from = point,
            }
        end
    end
    return {}
end

---@param ui Ui
---@param duration number
---@param time number
---@param marks TrackMark[]
---@return TrackNews
function track.draw(ui, duration, time, marks)
    local news, scale = {}, math.max(ui:available_size().x - 2 * MARGIN, 1) / math.max(duration, 0.01)
    local lanes = share_out(marks, scale)
    -- It keeps its height while it is held, so that it does not move under the pointer.
    track.lanes = track.drag and track.lanes or math.max(lanes, 3)
    ui:canvas("Track", { height = RULER + track.lanes * LANE + 4 }, function(_, size)
        local response = ui:response()
        paint_ruler(ui, size, duration, scale)
        for _, mark in ipairs(marks) do
            paint_mark(ui, mark, scale, size.x)
        end
        local x = MARGIN + time * scale
        ui:paint_line({ vector.create(x, 0, 0), vector.create(x, size.y, 0) }, { colour = look.RED, width = 2 })
        local point = (response.held or response.clicked) and response.pointer
        ---@type any
        local drag = point and (track.drag or grab(marks, point, scale))
        track.drag = response.held and drag or nil
        if point and drag.index then
            news.mark, drag.has_moved = marks[drag.index], drag.has_moved or math.abs(point.x - drag.from.x) > 2
            if drag.has_moved then
                news.field, news.value =
                    drag.field,
                    math.clamp(math.round(((point.x - MARGIN) / scale - drag.offset) * 1000) / 1000, 0, duration)
            end
        elseif point then
            news.time = math.clamp((point.x - MARGIN) / scale, 0, duration)
        end
    end)
    return news
end

return track
