-- The workspace of a model's clips, or of one clip's description. The selection is a clip, a list of it and a place in that.

local assets = require("engine.assets")
local camera = require("editor.viewport.camera")
local descriptions = require("editor.core.descriptions")
local documents = require("editor.core.documents")
local formats = require("editor.core.formats")
local forms = require("editor.forms")
local history = require("editor.core.history")
local look = require("editor.look")
local popups = require("editor.core.popups")
local rows = require("editor.views.rows")
local shapes = require("editor.core.shapes")
local stage = require("engine.stage")
local track = require("editor.views.track")
local values = require("editor.core.values")
local world = require("engine.world")

local NAME, TIME =
    { type = "string", required = true },
    { type = "number", min = 0, unit = "s", required = true, doc = "When it starts." }
local LISTS = {
    events = {
        title = "event",
        icon = "zap",
        colour = look.ACCENT,
        type = "table",
        order = { "name", "time", "duration", "payload" },
        fields = {
            name = NAME,
            time = TIME,
            duration = { type = "number", min = 0, unit = "s", default = 0, doc = "0 for an instant." },
            payload = { type = "any", doc = "The data that it carries." },
        },
    },
    sync_markers = {
        title = "sync marker",
        icon = "flag",
        colour = look.AMBER,
        type = "table",
        order = { "name", "time" },
        fields = { name = NAME, time = TIME },
    },
}
local ROOT_MOTION = {
    type = "table",
    doc = "Takes a joint's travel out of the clip, and has it move the entity.",
    order = { "joint", "vertical", "turning" },
    fields = {
        joint = { type = "string", is_optional = true },
        vertical = { type = "boolean", default = false, doc = "Its rise too." },
        turning = { type = "boolean", default = false, doc = "Its turn about Y too." },
    },
}

local kind = { hint = "Drag on the ruler to scrub. Drag a mark to move it, or an event's end to change its length." }

---The keys of the selected clip in the description.
---@param workspace Workspace
---@param ... any More keys.
---@return any[]
local function keys_of(workspace, ...)
    return values.joined(shapes.kind_of(workspace.path) ~= "clip" and { "clips", workspace.selection[1] } or nil, ...)
end

---@param workspace Workspace
---@param name string
---@return table[]
local function list_of(workspace, name)
    return values.at(workspace.document.units[formats.REST], keys_of(workspace, name)) or {}
end

---@param workspace Workspace
function kind.open(workspace)
    workspace.document, workspace.time, workspace.is_playing =
        documents.open(descriptions.path_of(workspace.path)), 0, false
    local model, is_clip = workspace.path, shapes.kind_of(workspace.path) == "clip"
    if is_clip then
        local source = tostring(values.at(workspace.document.units[formats.REST], { "source" }))
        model = assets.exists(source) and source or workspace.path:match("^.*/") .. source
    end
    workspace.shown =
        world.spawn({ components = { Model = { source = model }, Animator = { applies_root_motion = false } } })
    workspace.clips = is_clip and { workspace.path } or descriptions.clip_names(assets.facts(model))
    workspace.selection = { workspace.clips[1] or error(workspace.path .. " has no clips", 0) }
end

---@param workspace Workspace
---@param seconds number
function kind.update(workspace, seconds)
    if shapes.kind_of(workspace.path) == "clip" then
        -- Such a clip goes by its path, which changes when the file is moved.
        workspace.clips, workspace.selection =
            { workspace.path }, values.with(workspace.selection, { 1 }, workspace.path)
    end
    workspace.selection = workspace.selection[1] and workspace.selection or { workspace.clip or workspace.clips[1] }
    local animator, clip = workspace.shown:get("Animator"), workspace.selection[1]
    workspace.clip, workspace.duration = clip, animator:duration(clip)
    workspace.time = workspace.is_playing and (workspace.time + seconds) % math.max(workspace.duration, 0.01)
        or math.min(workspace.time, workspace.duration)
    animator:play(clip, { start = workspace.time, speed = 0, fade = 0, hold = true })
    stage.step(false)
end

---@param workspace Workspace
---@param name string
local function add_mark(workspace, name)
    local list, taken = list_of(workspace, name), {}
    for _, mark in ipairs(list) do
        taken[mark.name or ""] = true
    end
    local mark = {
        name = values.free_name(name == "events" and "event" or "marker", taken),
        time = math.floor(workspace.time * 1000) / 1000,
    }
    popups.try(history.edit, "Add " .. LISTS[name].title, function()
        history.set(workspace.document, keys_of(workspace, name), values.joined(list, mark))
        workspace.selection = { workspace.selection[1], name, #list + 1 }
    end)
end

---@param workspace Workspace
function kind.delete(workspace)
    local clip, name, index = unpack(workspace.selection)
    if name then
        history.edit("Delete " .. LISTS[name].title, function()
            history.set(workspace.document, keys_of(workspace, name, index), nil)
            workspace.selection = { clip }
        end)
    end
end

---@param workspace Workspace
---@return TrackMark[]
local function marks_of(workspace)
    local marks = {}
    for _, name in ipairs({ "sync_markers", "events" }) do
        for index, mark in ipairs(list_of(workspace, name)) do
            table.insert(marks, {
                name = tostring(mark.name),
                time = tonumber(mark.time) or 0,
                duration = tonumber(mark.duration),
                colour = LISTS[name].colour,
                is_marker = name == "sync_markers",
                is_selected = workspace.selection[2] == name and workspace.selection[3] == index,
                place = { workspace.selection[1], name, index },
            })
        end
    end
    return marks
end

---@param workspace Workspace
---@param ui Ui
function kind.sheet(workspace, ui)
    local duration = workspace.duration or 0
    ui:row(function()
        if
            rows.icon_button(
                ui,
                workspace.is_playing and "Pause the clip" or "Play the clip",
                workspace.is_playing and "pause" or "play"
            )
        then
            workspace.is_playing = not workspace.is_playing
        end
        workspace.time = ui:number(
            "Time in the clip",
            workspace.time,
            { min = 0, max = duration, unit = "s", width = 70, hides_label = true }
        )
        ui:label(("of %.3f s"):format(duration), look.WEAK)
        for _, name in ipairs({ "events", "sync_markers" }) do
            if ui:button("Add " .. LISTS[name].title, { icon = LISTS[name].icon, flat = true }) then
                add_mark(workspace, name)
            end
        end
    end)
    local news = track.draw(ui, duration, workspace.time, marks_of(workspace))
    if news.time then
        workspace.time, workspace.is_playing = news.time, false
    elseif news.mark then
        local place = (news.mark --[[@as table]]).place
        workspace.selection = place
        if news.field then
            workspace.time = news.field == "time" and news.value or workspace.time
            popups.try(history.edit, "Move " .. news.mark.name, function()
                history.set(workspace.document, keys_of(workspace, place[2], place[3], news.field), news.value)
            end)
        end
    end
end

---@param workspace Workspace
---@param ui Ui
function kind.outline(workspace, ui)
    rows.heading(ui, "Clips")
    ui:list("clips", { count = #workspace.clips, row_height = rows.HEIGHT }, function(_, index)
        local clip = workspace.clips[index]
        if rows.draw(ui, clip, { icon = "film", is_selected = workspace.selection[1] == clip }).clicked then
            workspace.selection, workspace.time = { clip }, 0
        end
    end)
end

---@param workspace Workspace
---@param ui Ui
function kind.inspect(workspace, ui)
    local clip, name, index = unpack(workspace.selection)
    if name and list_of(workspace, name)[index] then
        rows.title(ui, LISTS[name].icon, values.label(LISTS[name].title))
        local shape = values.with(LISTS[name], { "fields", "time", "max" }, workspace.duration)
        forms.draw_parts(ui, forms.of_file(workspace.document, keys_of(workspace, name, index), shape))
        if ui:button("Delete it", { icon = "trash-2" }) then
            popups.try(kind.delete, workspace)
        end
    elseif clip then
        rows.title(ui, "film", clip)
        local shape = values.with(ROOT_MOTION, { "fields", "joint", "suggest" }, function()
            return workspace.shown:get("Animator"):joints()
        end)
        local field = forms.of_file(workspace.document, keys_of(workspace, "root_motion"), shape, "Root motion")
        local set = field.set
        function field.set(value, part)
            set(next(value or {}) and value or nil, part)
        end
        forms.draw(ui, field)
    end
end

---@param workspace Workspace
function kind.frame(workspace)
    camera.face(workspace.camera, workspace.shown, 1)
end

return kind
