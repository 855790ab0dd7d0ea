-- The tabs. Each shows one file, in a world and through a camera of its own.

local camera = require("editor.viewport.camera")
local desk = require("editor.core.desk")
local disk = require("editor.core.disk")
local documents = require("editor.core.documents")
local history = require("editor.core.history")
local shapes = require("editor.core.shapes")
local stage = require("engine.stage")
local studio = require("editor.core.studio")
local values = require("editor.core.values")
local world = require("engine.world")

---What one kind of workspace does. Each is a module in `editor.workspaces`, and only `open` is needed.
---@class WorkspaceKind
---@field open fun(workspace: Workspace) Gives it its `document`, and fills its world.
---@field check? fun(workspace: Workspace) Follows its document, and raises if it cannot.
---@field update? fun(workspace: Workspace, seconds: number) For each frame.
---@field toolbar? fun(workspace: Workspace, ui: Ui)
---@field overlay? fun(workspace: Workspace, ui: Ui, view: View, pointer: EditorPointer)
---@field sheet? fun(workspace: Workspace, ui: Ui) A strip below the picture.
---@field outline? fun(workspace: Workspace, ui: Ui) The Hierarchy panel.
---@field inspect? fun(workspace: Workspace, ui: Ui) The Inspector panel.
---@field frame? fun(workspace: Workspace) Has the camera see what matters.
---@field delete? fun(workspace: Workspace) Deletes what is selected.
---@field hint? string For the status bar.
---@field sheet_side? Side Where its sheet lies, if not below.
---@field sheet_size? number Its share of the width.

---@class Workspace
---@field path string
---@field kind_name string
---@field document Document
---@field stage integer
---@field camera EditorCamera
---@field studio Entity Its light.
---@field selection any[] Never changed in place, as the history keeps it.
---@field [string] any

local KINDS = {
    prefab = "level",
    model = "model",
    texture = "model",
    clip = "animation",
    material = "material",
    particles = "particles",
    anim_graph = "graph",
    ragdoll = "ragdoll",
    anim_set = "data",
    data = "data",
}

local workspaces = {
    ---@type Workspace[]
    all = {},
    ---@type Workspace?
    current = nil,
}

---@param workspace Workspace
---@return WorkspaceKind
function workspaces.kind(workspace)
    return require("editor.workspaces." .. workspace.kind_name)
end

---Calls one of a workspace's functions, if it has that one.
---@param workspace Workspace?
---@param name string
---@param ... any
function workspaces.call(workspace, name, ...)
    local method = workspace and workspaces.kind(workspace)[name]
    if method then
        method(workspace, ...)
    end
end

---The current workspace, if that is of a prefab.
---@return Level?
function workspaces.level()
    local current = workspaces.current
    return current and current.kind_name == "level" and current --[[@as Level]] or nil
end

---Lets all see the documents that are cheap to write. The level in view waits until something else needs it.
function workspaces.publish()
    local level = workspaces.level()
    documents.publish_all(function(document)
        local is_cooked_anew = history.is_in_gesture and document.path:find("%.ron$") ~= nil
        return document.texels ~= nil or is_cooked_anew or level ~= nil and document == level.document
    end)
end

---@param workspace Workspace?
function workspaces.show(workspace)
    workspaces.current = workspace
    stage.enter(workspace and workspace.stage or 0)
end

---@param path string
---@return boolean
function workspaces.can_open(path)
    return KINDS[shapes.kind_of(path) or ""] ~= nil
end

---Shows a file's tab, which is made if need be. It raises if the file cannot be shown.
---@param path string
---@param kind_name? string In place of the one that goes with the file.
---@return Workspace
function workspaces.open(path, kind_name)
    kind_name = kind_name or KINDS[shapes.kind_of(path) or ""] or error("the editor cannot open " .. path, 0)
    for _, workspace in ipairs(workspaces.all) do
        if workspace.path == path and workspace.kind_name == kind_name then
            workspaces.show(workspace)
            workspaces.check()
            return workspace
        end
    end
    local before = workspaces.current
    ---@type any
    local workspace = { path = path, kind_name = kind_name, stage = stage.create(), selection = {} }
    workspaces.show(workspace)
    local succeeded, thrown = pcall(function()
        workspace.camera, workspace.studio = camera.create(world.spawn()), studio.spawn()
        documents.publish_all()
        workspaces.call(workspace, "open")
        workspaces.check()
        workspaces.call(workspace, "frame")
        desk.restore(workspace)
    end)
    if not succeeded then
        workspaces.show(before)
        stage.destroy(workspace.stage)
        error(thrown, 0)
    end
    table.insert(workspaces.all, workspace)
    return workspace
end

---Its document stays, for the history.
---@param workspace Workspace
function workspaces.remove(workspace)
    local place = table.find(workspaces.all, workspace)
    if place then
        desk.note(workspace)
        table.remove(workspaces.all, place)
        if workspaces.current == workspace then
            workspaces.show(workspaces.all[math.min(place, #workspaces.all)])
        end
        stage.destroy(workspace.stage)
    end
end

---@param workspace Workspace
function workspaces.close(workspace)
    local is_last = true
    for _, other in ipairs(workspaces.all) do
        is_last = is_last and (other == workspace or other.document ~= workspace.document)
    end
    local unsaved = is_last and documents.is_dirty(workspace.document) and { workspace.document } or {}
    disk.ask_to_save(unsaved, function()
        workspaces.remove(workspace)
    end, function()
        workspaces.show(workspace)
        local place = { path = workspace.path, kind_name = workspace.kind_name, selection = {} }
        workspaces.remove(workspace)
        disk.discard(unsaved)
        history.steps[history.done].before = place
    end)
end

---@param document Document
---@return boolean
function workspaces.shows(document)
    for _, workspace in ipairs(workspaces.all) do
        if workspace.document == document then
            return true
        end
    end
    return document.texels ~= nil
end

---Has the current one follow its document. One whose file has been unmade by an undo closes.
function workspaces.check()
    local current = workspaces.current
    if
        current
        and not documents.exists(current.document)
        and current.document.path == current.path
        and not current.path:find("%.ron$")
    then
        if not table.find(workspaces.all, current) then
            error(current.path .. ": no such file", 0)
        end
        workspaces.remove(current)
        return workspaces.check()
    end
    workspaces.publish()
    workspaces.call(current, "check")
end

history.shown = {
    check = function()
        workspaces.check()
    end,
    place = function()
        local current = workspaces.current
        return current and { path = current.path, kind_name = current.kind_name, selection = current.selection }
    end,
    go_to = function(place)
        local current = workspaces.current
        local is_there = current and place and current.path == place.path and current.kind_name == place.kind_name
        if place and (is_there or pcall(workspaces.open, place.path, place.kind_name)) then
            workspaces.current.selection = values.joined(place.selection)
        end
        workspaces.check()
    end,
}

return workspaces
