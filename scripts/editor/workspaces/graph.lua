-- The workspace of an animation graph, which runs on a model as it is edited.

local camera = require("editor.viewport.camera")
local character = require("editor.core.character")
local desk = require("editor.core.desk")
local documents = require("editor.core.documents")
local edits = require("editor.graph.edits")
local formats = require("editor.core.formats")
local forms = require("editor.forms")
local inspector = require("editor.graph.inspector")
local look = require("editor.look")
local nodes = require("editor.graph.nodes")
local nodes_diagram = require("editor.graph.nodes_diagram")
local popups = require("editor.core.popups")
local rows = require("editor.views.rows")
local stage = require("engine.stage")
local states_diagram = require("editor.graph.states_diagram")
local values = require("editor.core.values")

local kind = {
    hint = "Drag from a state's dot to another state for a transition. Double-click a state for its nodes.",
    inspect = inspector.draw,
    delete = edits.delete,
    sheet_side = "left",
    sheet_size = 0.68,
}

---@param workspace Workspace
local function restart(workspace)
    local animset = workspace.animsets[workspace.model or ""]
    workspace.aliases = animset and values.at(documents.open(animset).units, { formats.REST, "clips" }) or {}
    local animator = { graph = workspace.path, animset = animset, applies_root_motion = false }
    if character.respawn(workspace, { Animator = animator }) then
        kind.frame(workspace)
    end
end

---@param workspace Workspace
function kind.open(workspace)
    workspace.document, workspace.places, workspace.pan =
        documents.open(workspace.path), desk.kept(workspace, "places"), vector.zero
    workspace.selection, workspace.clips, workspace.joints, workspace.progress, workspace.weights =
        { "layers", 1 }, {}, {}, {}, {}
    workspace.aliases = {}
    ---@param node table
    ---@return number
    function workspace.weight_of(node)
        local clip = tostring(workspace.aliases[node.clip or ""] or node.clip)
        return workspace.weights[clip:match("[^#]*$")] or workspace.weights[clip] or 0
    end
    character.find(workspace, "Animator", "graph")
end

---@param workspace Workspace
---@param seconds number
function kind.update(workspace, seconds)
    if workspace.shown_model ~= workspace.model then
        restart(workspace)
    end
    local animator = workspace.shown and workspace.shown:get("Animator")
    workspace.progress = {}
    if animator then
        animator.graph = workspace.path
        for _ = 1, character.ticks(workspace, seconds) do
            stage.step(false)
        end
        workspace.clips, workspace.joints, workspace.weights = animator:clips(), animator:joints(), animator:weights()
        for index, layer in ipairs(edits.at(workspace, { "layers" }) or {}) do
            local is_running, progress = pcall(animator.progress, animator, layer.name)
            workspace.progress[index] = is_running and progress or nil
        end
    end
end

---@param workspace Workspace
---@param ui Ui
function kind.toolbar(workspace, ui)
    local keys = workspace.selection
    if edits.kind_at(keys) == "node" and keys[1] == "layers" then
        if ui:button("Back to the states", { icon = "arrow-left", flat = true }) then
            workspace.selection = { unpack(keys, 1, 4) }
        end
    elseif ui:button("Add a state…", { icon = "plus", flat = true, enabled = keys[1] == "layers" }) then
        edits.ask_to_add_state(workspace, keys[2])
    end
    if ui:button("Start again", { icon = "rotate-ccw", flat = true }) then
        restart(workspace)
    end
    character.draw_choice(workspace, ui)
end

---@param workspace Workspace
---@param ui Ui
function kind.sheet(workspace, ui)
    local keys = workspace.selection
    local root = edits.kind_at(keys) == "node" and { unpack(keys, 1, keys[1] == "layers" and 5 or 2) }
    workspace.layer = keys[1] == "layers" and keys[2] or workspace.layer or 1
    local shown = root and table.concat(root, "/") or workspace.layer
    workspace.pan, workspace.diagram = workspace.diagram == shown and workspace.pan or vector.zero, shown
    local room = vector.max(ui:available_size(), vector.one)
    ui:canvas("Diagram", { width = room.x, height = room.y }, function(_, size)
        ui:paint_rectangle(vector.zero, size, { fill = look.WELL, rounding = 3 })
        if root and edits.at(workspace, root) then
            nodes_diagram.draw(workspace, ui, root)
        elseif edits.at(workspace, { "layers", workspace.layer }) then
            states_diagram.draw(workspace, ui, workspace.layer)
        end
    end)
end

---Its variables and its requests, for trying it out. None of that is saved.
---@param workspace Workspace
---@param ui Ui
---@param animator Animator
local function draw_controls(workspace, ui, animator)
    rows.heading(ui, "Try it")
    for _, name in ipairs(values.names(edits.at(workspace, { "variables" }))) do
        local is_known, value = pcall(animator.get, animator, name)
        ---@param new any
        local function set(new)
            popups.try(animator.set, animator, name, values.is_numbers(new) and values.to_vector(new) or new)
        end
        if is_known then
            forms.draw(ui, {
                label = name,
                key = "try " .. name,
                shape = { type = "any" },
                value = values.plain(value),
                set = set,
                width = 0,
            })
        end
    end
    local requests = {}
    values.map(edits.at(workspace, { "layers" }), function(item)
        if type(item) == "table" and type(item.to) == "string" and type(item.name) == "string" then
            requests[item.name] = true
        end
    end)
    ui:row({ wraps = true }, function()
        for _, name in ipairs(values.names(requests)) do
            if ui:button(name, { icon = "zap" }) then
                popups.try(animator.request, animator, name)
            end
        end
    end)
end

---@param workspace Workspace
---@param ui Ui
function kind.outline(workspace, ui)
    ---@param text string
    ---@param keys any[]
    ---@param row RowLook
    local function draw_row(text, keys, row)
        row.is_selected = workspace.selection[1] == keys[1] and workspace.selection[2] == keys[2]
        workspace.selection = rows.draw(ui, text, row).clicked and keys or workspace.selection
    end
    ui:scroll("parts", function()
        draw_row("Variables and masks", {}, { icon = "variable" })
        local layers = edits.at(workspace, { "layers" }) or {}
        if rows.heading(ui, "Layers", "Add a layer") then
            popups.try(
                edits.append,
                workspace,
                "Add a layer",
                { "layers" },
                { name = "layer_" .. #layers + 1, initial = "idle", states = { idle = {} } }
            )
        end
        for index, layer in ipairs(layers) do
            draw_row(
                tostring(layer.name or index),
                { "layers", index },
                { icon = "layers", detail = values.at(workspace.progress, { index, "name" }) }
            )
        end
        for _, list in ipairs({ "finish", "cosmetic" }) do
            if rows.heading(ui, values.label(list), "Add a node to " .. list) then
                popups.try(edits.append, workspace, "Add a node", { list }, { type = "look_at" })
            end
            for index, node in ipairs(edits.at(workspace, { list }) or {}) do
                draw_row(nodes.title(node), { list, index }, { icon = "bone" })
            end
        end
        if workspace.shown then
            draw_controls(workspace, ui, workspace.shown:get("Animator"))
        end
    end)
end

---@param workspace Workspace
function kind.frame(workspace)
    camera.face(workspace.camera, workspace.shown, 1.3)
    workspace.pan = vector.zero
end

return kind
