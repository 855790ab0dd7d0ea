-- The widgets of fields that name a file or an entity. Each opens a picker, and takes what is dragged onto it.

local assets = require("engine.assets")
local files = require("editor.core.files")
local look = require("editor.look")
local picker = require("editor.core.picker")
local popups = require("editor.core.popups")
local shapes = require("editor.core.shapes")
local tree = require("editor.level.tree")
local workspaces = require("editor.core.workspaces")

local MIDDLE_LEFT = vector.create(0, 0.5, 0)

local references = {}

---@param ui Ui
---@param field EditorField
---@param icon string
---@param text string?
---@param is_missing any
---@return WidgetResponse
local function draw_slot(ui, field, icon, text, is_missing)
    ui:canvas(field.label, { width = field.width, height = 20 }, function(_, size)
        ui:paint_rectangle(
            vector.zero,
            size,
            { fill = ui:response().hovered and look.HOVERED or look.WELL, rounding = 3 }
        )
        local colour = is_missing and look.RED or text and look.TEXT or look.FAINT
        ui:paint_text(
            vector.create(5, 10, 0),
            ui:icon(icon) .. " " .. (text or "None"),
            { colour = colour, anchor = MIDDLE_LEFT }
        )
    end)
    return ui:response()
end

---@param ui Ui
---@param field EditorField
function references.asset(ui, field)
    local kinds, path = field.shape.asset, field.value ~= "" and field.value or nil
    local file = path and path:match("^[^#]*")
    local is_missing = file and file:find("/") and not assets.exists(file)
    local response =
        draw_slot(ui, field, file and shapes.file_icon(file) or "file", path and path:match("[^/]*$"), is_missing)
    ui:tooltip(is_missing and path .. " is missing" or path or "Click to choose, or drag a file here")
    local dragged = ui:dragged("asset")
    local dropped = dragged and table.find(kinds:split(" "), shapes.kind_of(dragged)) and ui:drop_target("asset")
    if dropped then
        field.set(dropped)
    elseif response.clicked then
        files.pick(field.label, kinds, field.set)
    end
    ui:context_menu(function()
        if ui:button("Open", { icon = "folder-open", enabled = file ~= nil and workspaces.can_open(file) }) then
            popups.try(workspaces.open, file)
        end
        if ui:button("Clear", { icon = "x", enabled = path ~= nil }) then
            field.set(not field.shape.is_optional and "" or nil)
        end
    end)
end

---@param level Level
---@param title string
---@param choose fun(id: string)
function references.pick_entity(level, title, choose)
    local choices = {}
    tree.each(level.nodes.root, function(node)
        local detail = node.above and node.above.above and "in " .. tree.name(level, node.above)
        table.insert(
            choices,
            { text = tree.name(level, node), detail = detail, icon = tree.icon(node), value = node.id }
        )
    end)
    picker.show(title, choices, choose)
end

---@param ui Ui
---@param field EditorField
function references.Entity(ui, field)
    local level, id = field.level, type(field.value) == "table" and field.value["$entity"] or nil
    if not level then
        return ui:label("Only in a prefab", look.WEAK)
    end
    ---@param chosen string
    local function set(chosen)
        field.set({ ["$entity"] = chosen })
    end
    local node = id and level.nodes[id]
    local response = draw_slot(
        ui,
        field,
        node and tree.icon(node) or "crosshair",
        node and tree.name(level, node) or id and "Missing",
        id and not node
    )
    ui:tooltip("Click to choose, or drag an entity here from the hierarchy")
    local dropped = ui:drop_target("entity")
    if dropped then
        set(dropped)
    elseif response.clicked then
        references.pick_entity(level, field.label, set)
    end
    ui:context_menu(function()
        if ui:button("Select", { icon = "mouse-pointer-2", enabled = node ~= nil }) then
            level.selection = { id }
        end
        if ui:button("Clear", { icon = "x", enabled = id ~= nil }) then
            field.set(nil)
        end
    end)
end

return references
