-- The model that a graph or a ragdoll is tried on, since neither file names one.

local assets = require("engine.assets")
local desk = require("editor.core.desk")
local documents = require("editor.core.documents")
local formats = require("editor.core.formats")
local references = require("editor.forms.references")
local values = require("editor.core.values")
local world = require("engine.world")

local TICK, MAX_TICKS = 1 / 60, 4

local character = {}

---Sets the workspace's `model` and `animset`: those that some prefab gives its file, unless the user has chosen.
---@param workspace Workspace
---@param component string
---@param field string
function character.find(workspace, component, field)
    workspace.model, workspace.animsets, workspace.owed = desk.kept(workspace, "model"), {}, 0
    for _, user in ipairs(assets.users(workspace.path)) do
        local is_open, document = pcall(documents.open, formats.is_prefab(user) and user)
        for _, entry in pairs(is_open and document.units or {}) do
            local model = values.at(entry, { "components", "Model", "source" })
            if model and values.at(entry, { "components", component, field }) == workspace.path then
                workspace.model = workspace.model or model
                workspace.animsets[model] = values.at(entry, { "components", "Animator", "animset" })
            end
        end
    end
end

---Spawns the model anew, with these components. Returns whether another was shown before, or none.
---@param workspace Workspace
---@param components table<string, table>
---@return boolean
function character.respawn(workspace, components)
    local is_new = workspace.shown_model ~= workspace.model
    if workspace.shown then
        workspace.shown:destroy()
        -- Spawning raises for a model that the file does not fit.
        workspace.shown, workspace.shown_model = nil, nil
    end
    components.Model = { source = workspace.model }
    workspace.shown = workspace.model and world.spawn({ components = components })
    workspace.shown_model = workspace.model
    return is_new and workspace.shown ~= nil
end

---@param workspace Workspace
---@param ui Ui
function character.draw_choice(workspace, ui)
    ui:label("Tried on")
    references.asset(ui, {
        label = "Model to try it on",
        key = "model",
        shape = { asset = "model", is_optional = true },
        value = workspace.model,
        width = 130,
        set = function(path)
            workspace.model = path
        end,
    })
end

---How many ticks are due.
---@param workspace Workspace
---@param seconds number
---@return integer
function character.ticks(workspace, seconds)
    local count = math.floor((workspace.owed + seconds) / TICK)
    workspace.owed = workspace.owed + seconds - count * TICK
    return math.min(count, MAX_TICKS)
end

return character
