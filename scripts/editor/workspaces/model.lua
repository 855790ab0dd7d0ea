-- The workspace of a model or a texture. What it edits is the file's description.

local assets = require("engine.assets")
local camera = require("editor.viewport.camera")
local descriptions = require("editor.core.descriptions")
local documents = require("editor.core.documents")
local files = require("editor.core.files")
local forms = require("editor.forms")
local look = require("editor.look")
local popups = require("editor.core.popups")
local rows = require("editor.views.rows")
local shapes = require("editor.core.shapes")
local stage = require("engine.stage")
local subject = require("editor.viewer.subject")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local kind = { hint = "The inspector says how this file is imported. That is saved in a description beside it." }

---@param workspace Workspace
function kind.open(workspace)
    workspace.document, workspace.facts =
        documents.open(descriptions.path_of(workspace.path)), assets.facts(workspace.path)
    workspace.has_no_grid = workspace.facts.kind == "texture"
end

---@param workspace Workspace
function kind.check(workspace)
    if workspace.shown_path ~= workspace.path then
        if workspace.shown then
            workspace.shown:destroy()
        end
        workspace.shown, workspace.shown_path = subject.spawn_plain(workspace.path), workspace.path
    end
end

---@param workspace Workspace
function kind.update(workspace)
    if select(2, assets.progress()) == 0 then
        workspace.facts = assets.facts(workspace.path)
    end
    if workspace.shown:get("Collider") then
        stage.outline_colliders()
    end
end

---@param workspace Workspace
local function make_ragdoll(workspace)
    local entity = workspace.shown
    entity:add("Animator")
    local is_drafted, draft = pcall(function()
        return entity:add("Ragdoll"):describe()
    end)
    entity:remove("Ragdoll")
    entity:remove("Animator")
    local model = workspace.path
    files.ask_to_create(
        "Make a ragdoll",
        model:match("^(.*/[^/.]*)"),
        ".ragdoll",
        is_drafted and draft or error(draft, 0),
        function(made)
            made.model = model
        end
    )
end

---@param workspace Workspace
---@param ui Ui
function kind.toolbar(workspace, ui)
    local facts, entity = workspace.facts, workspace.shown
    if facts.kind == "texture" then
        return
    end
    if ui:button("Collider", { icon = "square-dashed", flat = true, selected = entity:get("Collider") ~= nil }) then
        (entity:get("Collider") and entity.remove or entity.add)(entity, "Collider")
    end
    if ui:button("Animation", { icon = "film", flat = true, enabled = descriptions.clip_names(facts)[1] ~= nil }) then
        popups.try(workspaces.open, workspace.path, "animation")
    end
    if ui:button("Make a ragdoll…", { icon = "bone", flat = true, enabled = (facts.skins or 0) > 0 }) then
        popups.try(make_ragdoll, workspace)
    end
end

---@param workspace Workspace
---@param ui Ui
function kind.outline(workspace, ui)
    local facts, listed = workspace.facts, {}
    local groups = {
        { "film", descriptions.clip_names(facts), "clip" },
        { "palette", facts.material_names, "material" },
        { "box", facts.parts, "part" },
    }
    for _, group in ipairs(groups) do
        for _, name in ipairs(group[2] or {}) do
            table.insert(listed, { name = name, icon = group[1], detail = group[3] })
        end
    end
    ui:list("contents", { count = #listed, row_height = rows.HEIGHT }, function(_, index)
        local row = listed[index]
        if rows.draw(ui, row.name, row).clicked and row.detail == "clip" then
            popups.try(function()
                workspaces.open(workspace.path, "animation").selection = { row.name }
            end)
        end
    end)
end

---@param workspace Workspace
---@param ui Ui
function kind.inspect(workspace, ui)
    local facts, shape = workspace.facts, assert(descriptions.shape_of(workspace.facts.kind))
    for name, texts in
        pairs(facts.kind == "model" and { materials = facts.material_names, collider_part = facts.parts } or {})
    do
        shape = values.with(shape, { "fields", name, "suggest" }, function()
            return texts
        end)
    end
    rows.title(ui, shapes.file_icon(workspace.path), workspace.path:match("[^/]*$"))
    ui:label(descriptions.summary(facts), look.WEAK)
    ui:scroll("fields", function()
        forms.draw_parts(ui, forms.of_file(workspace.document, {}, shape))
        for index, lod in ipairs(facts.lods or {}) do
            ui:label(("Level of detail %d: %d triangles"):format(index, lod.triangles), look.WEAK)
        end
    end)
end

---@param workspace Workspace
function kind.frame(workspace)
    camera.frame(workspace.camera, { workspace.shown })
    if workspace.facts.kind == "texture" then
        workspace.camera.yaw, workspace.camera.pitch = 0, 0
    end
end

return kind
