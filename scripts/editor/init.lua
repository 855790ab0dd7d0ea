-- What a project's own panels, tools, commands and widgets may use of the editor. The other modules here may change.

local commands = require("editor.core.commands")
local fields = require("editor.level.fields")
local history = require("editor.core.history")
local notifications = require("editor.notifications")
local patch = require("engine.patch")
local popups = require("editor.core.popups")
local selection = require("editor.level.selection")
local shapes = require("editor.core.shapes")
local stage = require("engine.stage")
local structure = require("editor.level.structure")
local tree = require("editor.level.tree")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local editor = {}

---@return Level
local function level_in_view()
    return workspaces.level() or error("no level or prefab is in view", 3)
end

---@param field string|string[]
---@return string[]
local function keys_of(field)
    return type(field) == "string" and field:split("/") or field --[[@as string[] ]]
end

---@param nodes Node[]
---@return string[]
local function ids_of(nodes)
    local ids = {}
    for index, node in ipairs(nodes) do
        ids[index] = node.id
    end
    return ids
end

---Shows a file in its tab.
---@param path string
function editor.open(path)
    workspaces.open(path)
end

---The file in view.
---@return string?
function editor.path()
    return workspaces.current and workspaces.current.path
end

---Runs a function's changes as one step of the history. If it raises, they are taken back and the error goes on.
---@param label string
---@param body fun()
function editor.edit(label, body)
    history.edit(label, body)
end

---A field of an entity in the level in view, like `position` or `components/Model/tint`.
---@param id string
---@param field string|string[]
---@return any
function editor.get(id, field)
    local keys = keys_of(field)
    local value = fields.get(fields.node(level_in_view(), id), keys)
    local shape = keys[3] and not keys[4] and values.at(shapes.component(keys[2]), { "fields", keys[3] })
    if shape and values.is_numbers(value) then
        return shape.type == "vector" and values.to_vector(value)
            or shape.type == "Quat" and values.to_quat(value)
            or table.clone(value)
    end
    return type(value) == "table" and patch.apply(value, {}) or value
end

---Inside `edit`. For a whole component, a table adds it and nil removes it.
---@param id string
---@param field string|string[]
---@param value any
function editor.set(id, field, value)
    local level = level_in_view()
    fields.set(level.document, fields.node(level, id).id, keys_of(field), value)
end

---Inside `edit`: adds an entity, described as in a prefab file. Returns its id.
---@param entry table
---@return string
function editor.add(entry)
    return structure.add(level_in_view(), entry)
end

---Inside `edit`: deletes an entity and all inside it.
---@param id string
function editor.delete(id)
    local level = level_in_view()
    tree.follow(level)
    structure.delete(level, { id ~= "root" and fields.node(level, id) or error("the root cannot be deleted", 2) })
end

---The ids of an entity's children, in order.
---@param id string
---@return string[]
function editor.children(id)
    local level = level_in_view()
    tree.follow(level)
    return ids_of(fields.node(level, id).children)
end

---The id of the first entity with a name.
---@param name string
---@return string?
function editor.find(name)
    local level, found = level_in_view(), nil
    tree.follow(level)
    tree.each(level.nodes.root, function(node)
        found = found or node.name == name and node.id or nil
    end)
    return found
end

---The ids of the selected entities; none unless a level or a prefab is in view.
---@return string[]
function editor.selection()
    local level = workspaces.level()
    return level and ids_of((selection.nodes(level))) or {}
end

---@param ids string[]
function editor.select(ids)
    level_in_view().selection = table.clone(ids)
end

---What a tool's pointer is over: the entity's id, the point and its normal.
---@param pointer EditorPointer
---@return string? id
---@return vector? position
---@return vector? normal
function editor.under(pointer)
    local hit = pointer.direction and stage.raycast(pointer.origin, pointer.direction)
    local node = hit and level_in_view().by_entity[hit.entity]
    if hit and node then
        return node.id, hit.position, hit.normal
    end
    return nil, nil, nil
end

---Runs a command, like `file.save`, and returns whether it could be run just now.
---@param id string
---@param ui? Ui For those that use the clipboard.
---@return boolean
function editor.run(id, ui)
    return commands.run(id, ui)
end

---Starts to build a pop-up.
---@param title string
---@return Popup
function editor.popup(title)
    return popups.create(title)
end

---Shows a text for some seconds.
---@param text string
function editor.notify(text)
    notifications.add(text)
end

return editor
