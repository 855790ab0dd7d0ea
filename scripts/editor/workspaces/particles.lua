-- The workspace of a particle effect.

local camera = require("editor.viewport.camera")
local documents = require("editor.core.documents")
local formats = require("editor.core.formats")
local forms = require("editor.forms")
local history = require("editor.core.history")
local look = require("editor.look")
local popups = require("editor.core.popups")
local rows = require("editor.views.rows")
local shapes = require("editor.core.shapes")
local templates = require("editor.core.templates")
local values = require("editor.core.values")
local world = require("engine.world")

local MAX_EMITTERS, REPEAT_SECONDS = 16, 2.5
---The schema has no type for these, and says in words what each takes.
local WIDGETS = { { "A curve of colours", "gradient" }, { "A curve", "curve" }, { "A spread", "spread" } }
local LIMITS = {
    opacity = { max = 1 },
    lifetime = { min = 0.01, max = 30, unit = "s" },
    angle = { unit = "rad" },
    spin = { unit = "rad/s" },
}

local kind = { hint = "An effect that has only bursts starts again every few seconds." }

---@return table
local function emitter_shape()
    local shape = shapes.file("ParticlesDescription").fields.emitters.items
    for name, field in pairs(shape.is_fitted and {} or shape.fields) do
        for _, widget in ipairs(field.type == "any" and WIDGETS or {}) do
            field.widget = field.widget or (field.doc or ""):sub(1, #widget[1]) == widget[1] and widget[2] or nil
        end
        for key, limit in pairs(LIMITS[name] or {}) do
            field[key] = limit
        end
    end
    shape.is_fitted = true
    return shape
end

---@param workspace Workspace
---@return table[]
local function emitters_of(workspace)
    local emitters = workspace.document.units[formats.REST].emitters
    return type(emitters) == "table" and emitters or {}
end

---@param workspace Workspace
local function restart(workspace)
    if workspace.shown then
        workspace.shown:destroy()
    end
    workspace.shown, workspace.seconds = world.spawn({ components = { Particles = { source = workspace.path } } }), 0
end

---@param workspace Workspace
---@param label string
---@param emitters table[]
---@param selected integer
local function change(workspace, label, emitters, selected)
    popups.try(history.edit, label, function()
        history.set(workspace.document, { "emitters" }, emitters)
        workspace.selection = { emitters[selected] and selected or #emitters > 0 and #emitters or nil }
    end)
end

---@param workspace Workspace
function kind.open(workspace)
    workspace.document, workspace.selection = documents.open(workspace.path), { 1 }
    restart(workspace)
end

---@param workspace Workspace
---@param seconds number
function kind.update(workspace, seconds)
    local is_steady = false
    for _, emitter in ipairs(emitters_of(workspace)) do
        is_steady = is_steady or (tonumber(values.at(emitter, { "rate" })) or 0) > 0
    end
    workspace.seconds = workspace.seconds + seconds
    if
        not is_steady and workspace.seconds > REPEAT_SECONDS
        or workspace.shown:get("Particles").source ~= workspace.path
    then
        restart(workspace)
    end
end

---@param workspace Workspace
---@param ui Ui
function kind.toolbar(workspace, ui)
    if ui:button("Start again", { icon = "rotate-ccw", flat = true }) then
        restart(workspace)
    end
    if ui:button("Burst", { icon = "sparkles", flat = true }) then
        workspace.shown:get("Particles"):burst()
    end
end

---@param workspace Workspace
function kind.delete(workspace)
    local index = workspace.selection[1]
    change(workspace, "Delete an emitter", values.with(emitters_of(workspace), { index }, nil), index)
end

---@param workspace Workspace
---@param ui Ui
function kind.outline(workspace, ui)
    local emitters = emitters_of(workspace)
    if rows.heading(ui, "Emitters", #emitters < MAX_EMITTERS and "Add an emitter" or nil) then
        change(workspace, "Add an emitter", values.joined(emitters, templates.EMITTER), #emitters + 1)
    end
    for index, emitter in ipairs(emitters) do
        local rate = tonumber(values.at(emitter, { "rate" })) or 0
        local detail = rate > 0 and ("%g a second"):format(rate) or "bursts"
        local response = rows.draw(
            ui,
            "Emitter " .. index,
            { icon = "sparkles", detail = detail, is_selected = workspace.selection[1] == index }
        )
        if response.clicked or response.right_clicked then
            workspace.selection = { index }
        end
        ui:context_menu(function()
            if ui:button("Duplicate", { icon = "copy-plus", enabled = #emitters < MAX_EMITTERS }) then
                change(workspace, "Duplicate an emitter", values.joined(emitters, emitter), #emitters + 1)
            end
            if ui:button("Delete", { icon = "trash-2" }) then
                kind.delete(workspace)
            end
        end)
    end
end

---@param workspace Workspace
---@param ui Ui
function kind.inspect(workspace, ui)
    local index = workspace.selection[1]
    if not emitters_of(workspace)[index] then
        return ui:label("Select an emitter to see its fields.", look.WEAK)
    end
    rows.title(ui, "sparkles", "Emitter " .. index)
    ui:scroll("fields", function()
        forms.draw_parts(ui, forms.of_file(workspace.document, { "emitters", index }, emitter_shape()))
    end)
end

---@param workspace Workspace
function kind.frame(workspace)
    camera.frame_box(workspace.camera, vector.create(-1, -0.2, -1), vector.create(1, 2, 1))
    workspace.camera.pitch = -0.2
end

return kind
