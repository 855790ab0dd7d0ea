-- The game's pace and its past: pause, step, slow motion, scrubbing, loops, and saving a stretch as a test.

local look = require("editor.look")
local tools = require("engine.tools")

local SPEEDS = { 0.1, 0.25, 0.5, 1, 2, 4 }
local TRACK_HEIGHT = 38

local timeline = {
    title = "Timeline",
    seconds = 5,
    test_name = "",
    ---The ends of the track while it is held, so that it does not move under the pointer.
    ---@type { first: integer, last: integer, sought: integer? }?
    held_track = nil,
}

---@param ui Ui
---@param now Timeline
local function draw_transport(ui, now)
    if ui:button(now.is_held and "Play" or "Pause", { width = 56 }) then
        tools.run(now.is_held and "resume" or "pause")
    end
    if ui:button("Back", { enabled = now.position > now.first }) then
        tools.run_command("seek", now.position - 1)
    end
    ui:tooltip("Goes back by one tick")
    if ui:button("Step") then
        tools.run("step")
    end
    ui:tooltip("Runs one tick")
    ui:separator()
    for _, speed in ipairs(SPEEDS) do
        if ui:selectable(speed .. "×", now.speed == speed) then
            tools.run_command("speed", speed)
        end
    end
end

---@param ui Ui
---@param now Timeline
---@param size vector
local function draw_track(ui, now, size)
    local response = ui:response()
    timeline.held_track = (response.held or response.clicked)
            and (timeline.held_track or { first = now.first, last = now.last })
        or nil
    local track = timeline.held_track or now
    local span = math.max(track.last - track.first, 1)
    ---@param place number
    ---@param y number
    ---@return vector
    local function at(place, y)
        return vector.create((place - track.first) / span * (size.x - 2) + 1, y, 0)
    end
    ui:paint_rectangle(vector.zero, size, { fill = look.WELL, rounding = 3 })
    ui:paint_rectangle(vector.zero, at(now.position, size.y), { fill = look.ACCENT, opacity = 0.25, rounding = 3 })
    if now.loop_start then
        ui:paint_line({ at(now.loop_start, 2), at(now.last, 2) }, { colour = look.AMBER, width = 4 })
    end
    local seconds_apart = math.max(1, 5 * math.floor(span * now.tick_length * 12 / math.max(size.x, 1) + 0.8))
    for seconds = 0, span * now.tick_length, seconds_apart do
        local place = track.last - seconds / now.tick_length
        ui:paint_line({ at(place, size.y - 7), at(place, size.y) }, { opacity = 0.5 })
        local style = { size = 11, opacity = 0.7, anchor = vector.create(1, 1, 0) }
        ui:paint_text(
            at(place, size.y - 1) - vector.create(4, 0, 0),
            seconds == 0 and "now" or ("-%d s"):format(seconds),
            style
        )
    end
    ui:paint_line({ at(now.position, 0), at(now.position, size.y) }, { colour = vector.one, width = 2 })
    local held = timeline.held_track
    if held and response.pointer and now.last > now.first then
        local place = math.round(held.first + math.clamp(response.pointer.x / size.x, 0, 1) * span)
        if place ~= held.sought then
            held.sought = place
            tools.run_command("seek", place)
        end
    end
end

---@param ui Ui
---@param now Timeline
local function draw_loop(ui, now)
    local is_in_past = now.position < now.last
    if now.loop_start then
        if ui:button("Play the loop again") then
            tools.run("rewind_again")
            tools.run("resume")
        end
    elseif ui:button(is_in_past and "Loop from here" or "Loop the last", { enabled = now.last > now.first }) then
        tools.run_command("rewind_loop", is_in_past and 0 or timeline.seconds)
        tools.run("resume")
    end
    ui:tooltip("Each save of a script, a prefab or a data file then plays this stretch again")
    if not (now.loop_start or is_in_past) then
        timeline.seconds =
            ui:number("Seconds", timeline.seconds, { min = 0.25, max = 3600, unit = "s", hides_label = true })
    elseif ui:button(now.loop_start and "End the loop" or "Take over") then
        tools.run("rewind_stop")
    end
end

---@param ui Ui
---@param now Timeline
local function draw_saving(ui, now)
    local name, _, is_entered = ui:input(
        "Test name",
        timeline.test_name,
        { placeholder = "A name for the test", width = 180, hides_label = true }
    )
    local can_save = name:find("%S") ~= nil and now.last > now.first
    timeline.test_name = name
    if ui:button("Save as test", { enabled = can_save }) or is_entered and can_save then
        local word = name:match("^%s*(.*%S)"):gsub("%s+", "_")
        if now.loop_start or now.position < now.last then
            tools.run_command("save_test", word)
        else
            tools.run_command("save_test", word, timeline.seconds)
        end
    end
    ui:tooltip("Writes the stretch that would be looped to tests/, as a recording and a spec")
end

---@param ui Ui
function timeline.draw(ui)
    local now = tools.timeline()
    ui:scroll("timeline", function()
        ui:row({ wraps = true }, function()
            draw_transport(ui, now)
        end)
        ui:canvas("Track", { height = TRACK_HEIGHT }, function(_, size)
            draw_track(ui, now, size)
        end)
        local behind = (now.last - now.position) * now.tick_length
        local past = now.last == now.first and "; no past is kept"
            or behind > 0 and (", %.2f s back"):format(behind)
            or ""
        ui:label(("Tick %d%s"):format(now.tick, past), look.WEAK)
        for _, draw_row in ipairs({ draw_loop, draw_saving }) do
            ui:row(function()
                draw_row(ui, now)
            end)
        end
    end)
end

return timeline
