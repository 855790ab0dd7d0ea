-- Where the time of a frame goes: in the host, in each behaviour, and on the GPU.

local look = require("editor.look")
local tools = require("engine.tools")

---Numbers that change in each frame cannot be read.
local REFRESH_SECONDS = 0.25
local KINDS = { { "host", "Host" }, { "lua", "Behaviours" }, { "gpu", "GPU" } }
local COLUMNS = {
    { title = "Name" },
    { title = "Mean ms", width = 70, from_right = true },
    { title = "Worst ms", width = 70, from_right = true },
    { title = "Calls", width = 60, from_right = true },
}

local profiler = {
    title = "Profiler",
    kind = "host",
    is_frozen = false,
    ---@type ProfileRow[]
    rows = {},
    ---@type number[] In milliseconds.
    frames = {},
    refreshed_at = 0,
}

---@param now number
local function refresh(now)
    local profile = tools.profile()
    profiler.frames = profile.frames
    for index, seconds in ipairs(profile.frames) do
        profiler.frames[index] = 1000 * seconds
    end
    if math.abs(now - profiler.refreshed_at) >= REFRESH_SECONDS then
        profiler.rows, profiler.refreshed_at = profile.rows, now
    end
end

---@return ProfileRow[]
local function chosen_rows()
    local rows = {}
    for _, row in ipairs(profiler.rows) do
        rows[#rows + 1] = row.kind == profiler.kind and row or nil
    end
    if profiler.kind == "lua" then
        table.sort(rows, function(a, b)
            return a.mean > b.mean
        end)
    end
    return rows
end

---@param ui Ui
local function draw_toolbar(ui)
    for _, kind in ipairs(KINDS) do
        profiler.kind = ui:selectable(kind[2], profiler.kind == kind[1]) and kind[1] or profiler.kind
    end
    profiler.is_frozen = ui:checkbox("Freeze", profiler.is_frozen)
    local sum, count = 0, math.min(#profiler.frames, 60)
    for index = #profiler.frames - count + 1, #profiler.frames do
        sum = sum + profiler.frames[index]
    end
    if sum > 0 then
        ui:label(("%.1f ms a frame, %.0f a second"):format(sum / count, 1000 * count / sum), look.WEAK)
    end
end

---@param ui Ui
function profiler.draw(ui)
    if not profiler.is_frozen then
        refresh(ui:time())
    end
    ui:row(draw_toolbar)
    local series = { { values = profiler.frames, colour = look.ACCENT } }
    ui:plot("Frame times", { series = series, height = 56, includes = { 0, 20 }, shows_positions = false })
    local rows = chosen_rows()
    ui:table("times", { columns = COLUMNS, count = #rows }, function(_, index, column)
        local row = rows[index]
        if column == 1 then
            ui:space(14 * row.depth)
            ui:label(row.name)
        elseif column == 4 then
            ui:label(("%.1f"):format(row.calls), look.WEAK_CODE)
        else
            ui:label(("%.3f"):format(1000 * (column == 2 and row.mean or row.longest)), look.CODE)
        end
    end)
end

return profiler
