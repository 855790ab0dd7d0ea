-- Takes what comes from the clipboard into the level in view.

local copying = require("editor.level.copying")
local fields = require("editor.level.fields")
local history = require("editor.core.history")
local selection = require("editor.level.selection")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local pasting = {}

---Inside an edit: gives an entity a component with just these values, whatever it had.
---@param level Level
---@param node Node
---@param name string
---@param copied table
local function paste_component(level, node, name, copied)
    local old = node.components[name]
    if not old then
        return fields.set(level.document, node.id, { "components", name }, copied)
    end
    for _, field in ipairs(values.joined(values.names(old), unpack(values.names(copied)))) do
        if not values.equal(values.plain(old[field]), copied[field]) then
            fields.set(level.document, node.id, { "components", name, field }, copied[field])
        end
    end
end

---@param copied table
function pasting.paste(copied)
    local level = workspaces.level() or error("Entities and components are pasted into a level or a prefab.", 0)
    if type(copied.entities) == "table" then
        history.edit("Paste", function()
            copying.insert(level, copied.entities)
        end)
    elseif type(copied.components) == "table" then
        local nodes = selection.nodes(level)
        history.edit("Paste a component", function()
            for _, node in ipairs(nodes[1] and nodes or error("Select the entities that are to get the component.", 0)) do
                for name, own in pairs(copied.components) do
                    paste_component(level, node, name, own)
                end
            end
        end)
    else
        error("The clipboard has neither entities nor components.", 0)
    end
end

return pasting
