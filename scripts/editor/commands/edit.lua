local clipboard = require("editor.core.clipboard")
local copying = require("editor.level.copying")
local fields = require("editor.level.fields")
local history = require("editor.core.history")
local line = require("editor.forms.line")
local pasting = require("editor.level.pasting")
local picker = require("editor.core.picker")
local references = require("editor.forms.references")
local selection = require("editor.level.selection")
local shapes = require("editor.core.shapes")
local structure = require("editor.level.structure")
local tree = require("editor.level.tree")
local values = require("editor.core.values")
local window = require("editor.views.window")
local wires = require("editor.widgets.wires")
local workspaces = require("editor.core.workspaces")

---@return Level
local function level_in_view()
    return assert(workspaces.level())
end

---@return boolean
local function has_selection()
    local level = workspaces.level()
    return level ~= nil and not history.refusal and selection.nodes(level)[1] ~= nil
end

---@return boolean
local function has_tops()
    local nodes = has_selection() and selection.nodes(level_in_view())
    return nodes and (nodes[2] or nodes[1].above) and true or false
end

---@param ui Ui?
local function copy(ui)
    clipboard.copy(ui, "entities", copying.copy(level_in_view(), selection.tops(level_in_view())))
end

local function group()
    local level = level_in_view()
    local tops = selection.tops(level)
    history.edit("Group", function()
        local first = tops[1]
        local id = structure.add(
            level,
            { name = "Group", parent = assert(first.above).id, position = first.position, order = first.order }
        )
        structure.reparent(level, tops, fields.node(level, id))
        level.selection, level.opened = { id }, values.with(level.opened, { id }, true)
    end)
end

local function add_component()
    local level, choices = level_in_view(), {}
    local nodes = selection.nodes(level)
    for _, all in ipairs({ shapes.project().behaviours, shapes.of_host }) do
        for _, name in ipairs(values.names(all)) do
            if name ~= "engine.wiring" and not all[name].is_system and (nodes[2] or not nodes[1].components[name]) then
                local detail = all == shapes.of_host and (all[name].doc or ""):match("^[^.,:;]*") or name
                table.insert(choices, {
                    text = values.label(name),
                    detail = detail,
                    tip = all[name].doc,
                    icon = shapes.component_icon(name),
                    value = name,
                })
            end
        end
    end
    picker.show("Add a component", choices, function(name)
        line.folds[name] = true
        history.edit("Add " .. values.label(name):lower(), function()
            for _, node in ipairs(nodes) do
                if not node.components[name] then
                    fields.set(level.document, node.id, { "components", name }, {})
                end
            end
        end)
    end)
end

local function connect()
    local level = level_in_view()
    local nodes = selection.nodes(level)
    local node = nodes[#nodes]
    references.pick_entity(level, ("Wire %s to"):format(tree.name(level, node)), function(target)
        local known = node.components["engine.wiring"]
        local wire = { id = values.new_id(), event = wires.events_of(node)[1], target = { ["$entity"] = target } }
        local all = values.joined(known and known.wires, wire)
        history.edit("Add a wire", function()
            fields.set(
                level.document,
                node.id,
                { "components", "engine.wiring", known and "wires" },
                known and all or { wires = all }
            )
        end)
    end)
end

---@type EditorCommand[]
local all = {
    {
        id = "edit.undo",
        title = "Undo",
        icon = "undo-2",
        keys = { "ctrl+z" },
        when = function()
            return history.done > 0 and not history.refusal
        end,
        run = function()
            history.move(-1)
        end,
    },
    {
        id = "edit.redo",
        title = "Redo",
        icon = "redo-2",
        keys = { "ctrl+y", "ctrl+shift+z" },
        when = function()
            return history.done < #history.steps and not history.refusal
        end,
        run = function()
            history.move(1)
        end,
    },
    {
        id = "edit.cut",
        title = "Cut",
        icon = "scissors",
        keys = { "ctrl+x" },
        starts_group = true,
        when = has_tops,
        run = function(ui)
            copy(ui)
            workspaces.call(workspaces.current, "delete")
        end,
    },
    { id = "edit.copy", title = "Copy", icon = "copy", keys = { "ctrl+c" }, when = has_tops, run = copy },
    {
        id = "edit.paste",
        title = "Paste",
        icon = "clipboard-paste",
        keys = { "ctrl+v" },
        when = workspaces.level,
        run = function(ui)
            clipboard.ask(ui, pasting.paste)
        end,
    },
    {
        id = "edit.duplicate",
        title = "Duplicate",
        icon = "copy-plus",
        keys = { "ctrl+d" },
        when = has_tops,
        run = function()
            local level = level_in_view()
            history.edit("Duplicate", function()
                copying.insert(level, copying.extract(level, selection.tops(level)))
            end)
        end,
    },
    {
        id = "edit.delete",
        title = "Delete",
        icon = "trash-2",
        keys = { "delete" },
        when = function()
            local current = workspaces.current
            return has_tops()
                or current and not workspaces.level() and current.selection[1] and workspaces.kind(current).delete
        end,
        run = function()
            workspaces.call(workspaces.current, "delete")
        end,
    },
    {
        id = "edit.rename",
        title = "Rename",
        icon = "pencil",
        keys = { "f2" },
        starts_group = true,
        when = has_selection,
        run = function()
            local level = level_in_view()
            local nodes = selection.nodes(level)
            level.renaming, level.revealed = { id = nodes[#nodes].id, text = tree.name(level, nodes[#nodes]) }, nil
            window.show_panel("Hierarchy")
        end,
    },
    { id = "edit.group", title = "Group", icon = "group", keys = { "ctrl+g" }, when = has_tops, run = group },
    {
        id = "edit.add_component",
        title = "Add a component…",
        icon = "plus",
        keys = { "ctrl+k" },
        when = has_selection,
        run = add_component,
    },
    { id = "edit.connect", title = "Wire to…", icon = "cable", when = has_selection, run = connect },
    {
        id = "edit.select_all",
        title = "Select all",
        icon = "square-dashed-mouse-pointer",
        keys = { "ctrl+a" },
        starts_group = true,
        when = workspaces.level,
        run = function()
            local level, ids = level_in_view(), {}
            for _, node in ipairs(level.nodes.root.children) do
                ids[#ids + 1] = not level.locked[node.id] and node.id or nil
            end
            level.selection = ids
        end,
    },
    {
        id = "edit.select_none",
        title = "Select nothing",
        icon = "square-dashed",
        keys = { "escape" },
        when = function()
            return workspaces.current and workspaces.current.selection[1] and not history.is_in_gesture
        end,
        run = function()
            workspaces.current.selection = {}
        end,
    },
}
for _, command in ipairs(all) do
    command.menu = "Edit"
end

return all
