-- The workspace of a material, on a ball or on another shape.

local camera = require("editor.viewport.camera")
local documents = require("editor.core.documents")
local forms = require("editor.forms")
local shapes = require("editor.core.shapes")
local subject = require("editor.viewer.subject")
local world = require("engine.world")

local SAMPLES = { "sphere", "box", "cylinder", "stairs" }

local kind = { hint = "Whatever has this material follows at once, in the game too." }

---@param workspace Workspace
function kind.open(workspace)
    workspace.document, workspace.has_no_grid, workspace.sample = documents.open(workspace.path), true, SAMPLES[1]
end

---@param workspace Workspace
function kind.check(workspace)
    local wanted = workspace.sample .. workspace.path
    if workspace.shown_as ~= wanted then
        if workspace.shown then
            workspace.shown:destroy()
        end
        local shape =
            { kind = workspace.sample, size = { 1.5, 1.5, 1.5 }, colour = { 1, 1, 1 }, material = workspace.path }
        workspace.shown = workspace.sample == "sphere" and subject.spawn(workspace.path)
            or world.spawn({ components = { Shape = shape } })
        workspace.shown_as = wanted
    end
end

---@param workspace Workspace
---@param ui Ui
function kind.toolbar(workspace, ui)
    workspace.sample = ui:choice("Shown on", workspace.sample, SAMPLES, { width = 90 })
end

---@param workspace Workspace
---@param ui Ui
function kind.inspect(workspace, ui)
    ui:scroll("fields", function()
        forms.draw_parts(ui, forms.of_file(workspace.document, {}, shapes.file("MaterialDescription")))
    end)
end

---@param workspace Workspace
function kind.frame(workspace)
    camera.frame_box(workspace.camera, vector.one * -0.9, vector.one * 0.9)
end

return kind
