-- The Hierarchy panel of a level. Only the rows in view are drawn, and the list is made anew only when the tree changes.

local commands = require("editor.core.commands")
local fields = require("editor.level.fields")
local history = require("editor.core.history")
local listing = require("editor.level.listing")
local look = require("editor.look")
local placing = require("editor.level.placing")
local popups = require("editor.core.popups")
local resolving = require("editor.level.resolving")
local rows = require("editor.views.rows")
local selection = require("editor.level.selection")
local structure = require("editor.level.structure")
local tree = require("editor.level.tree")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local SWITCH_WIDTH = 20
local MIDDLE = vector.create(0.5, 0.5, 0)
local SWITCHES = { { "locked", "lock", "lock-open" }, { "hidden", "eye-off", "eye" } }
local MENU = {
    "edit.rename",
    "edit.duplicate",
    "edit.copy",
    "edit.paste",
    "edit.delete",
    "",
    "edit.group",
    "prefab.make",
    "prefab.open",
    "prefab.unpack",
    "",
    "view.focus",
}

local hierarchy = {}

---Hides or locks nodes, or undoes that. Neither is part of the file.
---@param level Level
---@param name "hidden"|"locked"
---@param nodes Node[]
function hierarchy.switch(level, name, nodes)
    local set, is_on = table.clone(level[name]), not level[name][nodes[1].id] or nil
    level[name] = set
    for _, node in ipairs(nodes) do
        set[node.id] = is_on
        node.entity.enabled = node.enabled and not level.hidden[node.id]
    end
end

---@param level Level
---@param node Node
---@param held HeldInput
local function click(level, node, held)
    local listed = listing.of(level)
    local from = held.shift and listing.row_of(listed, level.nodes[level.selection[1] or ""] or node)
    if from then
        local ids, to = {}, listing.row_of(listed, node) or from
        for index = from, to, to < from and -1 or 1 do
            table.insert(ids, assert(listing.at(listed, index)).id)
        end
        level.selection = ids
    elseif held.ctrl then
        selection.toggle(level, node.id)
    else
        level.selection = { node.id }
    end
    level.revealed = level.selection
end

---What a drop at some height of a row means: the new parent, and the sibling to go before.
---@param level Level
---@param node Node
---@param share number
---@return Node parent
---@return Node? before
local function drop_place(level, node, share)
    if node.above and share < 0.25 then
        return node.above, node
    elseif share > 0.75 and level.opened[node.id] and node.children[1] then
        return node, node.children[1]
    elseif node.above and share > 0.75 then
        return node.above, node.above.children[tree.place_among(node.above.children, node) + 1]
    end
    return node, nil
end

---@param ui Ui
---@param level Level
---@param node Node
---@param response WidgetResponse
local function take_drops(ui, level, node, response)
    local id, path = ui:drop_target("entity", false), ui:drop_target("asset", false)
    if id and level.nodes[id] and response.pointer then
        local parent, before = drop_place(level, node, response.pointer.y / rows.HEIGHT)
        local tops = select(2, selection.nodes(level))[id] and selection.tops(level) or { level.nodes[id] }
        if not table.find(tops, node) then
            popups.try(history.edit, "Rearrange", function()
                structure.reparent(level, tops, parent, before)
                level.opened = values.with(level.opened, { parent.id }, true)
            end)
        end
    elseif path and placing.entry_for(path) then
        popups.try(history.edit, "Add " .. path:match("[^/]*$"), function()
            level.selection = { structure.add(level, values.with(placing.entry_for(path), { "parent" }, node.id)) }
        end)
    elseif path then
        popups.try(placing.drop_on, level, node, path)
    end
end

---@param ui Ui
---@param level Level
---@param node Node
local function draw_renaming(ui, level, node)
    local renaming = level.renaming
    local is_cancelled = ui:shortcut("escape")
    renaming.text =
        ui:input("New name", renaming.text, { hides_label = true, focus = not renaming.has_focus, selects_all = true })
    local is_focused = ui:response().focused
    if is_cancelled or renaming.has_focus and not is_focused then
        level.renaming = nil
        if not is_cancelled then
            popups.try(history.edit, "Rename " .. tree.name(level, node), function()
                fields.set(level.document, node.id, { "name" }, renaming.text)
            end)
        end
    end
    renaming.has_focus = renaming.has_focus or is_focused
end

---@param ui Ui
---@param level Level
---@param node Node
---@param size vector
---@param response WidgetResponse
local function paint_extras(ui, level, node, size, response)
    for index, switch in ipairs(SWITCHES) do
        local is_on = level[switch[1]][node.id]
        if node.above and (is_on or response.hovered) then
            local place = vector.create(size.x - (index - 0.3) * SWITCH_WIDTH, size.y / 2, 0)
            ui:paint_text(
                place,
                ui:icon(is_on and switch[2] or switch[3]),
                { colour = is_on and look.TEXT or look.FAINT, anchor = MIDDLE }
            )
        end
    end
    local share = response.pointer
        and (ui:dragged("entity") and response.pointer.y / size.y or ui:dragged("asset") and 0.5)
    if share and node.above and math.abs(share - 0.5) > 0.25 then
        ui:paint_rectangle(
            vector.create(0, share < 0.5 and 0 or size.y - 2, 0),
            vector.create(size.x, 2, 0),
            { fill = look.ACCENT }
        )
    elseif share then
        ui:paint_rectangle(vector.one, size - vector.one * 2, { colour = look.ACCENT, rounding = 3 })
    end
end

---@param ui Ui
---@param level Level
---@param node Node
local function draw_row(ui, level, node)
    local depth, above, name = 0, level.search == "" and node.above, tree.name(level, node)
    while above do
        depth, above = depth + 1, above.above
    end
    local row = { icon = tree.icon(node), depth = depth, is_selected = select(2, selection.nodes(level))[node.id] }
    row.colour = resolving.faults[node.prefab] and look.RED
        or (node.prefab or node.id ~= node.entry) and look.PREFAB
        or nil
    row.is_faint = not node.enabled or tree.is_under(node, level.hidden)
    if node.children[1] and level.search == "" then
        row.is_open = level.opened[node.id] or false
    end
    function row.paint(size, response)
        paint_extras(ui, level, node, size, response)
    end
    local response, is_on_arrow = rows.draw(ui, name, row)
    local switch = node.above
        and response.pointer
        and SWITCHES[math.ceil((response.size.x - response.pointer.x - 4) / SWITCH_WIDTH)]
    if response.clicked and is_on_arrow then
        level.opened = values.with(level.opened, { node.id }, not row.is_open or nil)
    elseif response.clicked and switch then
        hierarchy.switch(level, switch[1], { node })
    elseif response.double_clicked then
        workspaces.call(level, "frame")
    elseif response.clicked or response.right_clicked and not row.is_selected then
        click(level, node, ui:held())
    end
    if not rows.has_attention(node, response) then
        return
    end
    ui:drag_source("entity", node.id, name)
    if response.pointer then
        take_drops(ui, level, node, response)
    end
    ui:context_menu(function()
        for _, id in ipairs(MENU) do
            if id == "" then
                ui:separator()
            else
                commands.button(ui, id)
            end
        end
    end)
end

---Opens the way to what has been selected elsewhere, and returns its row.
---@param level Level
---@return integer?
local function reveal(level)
    local node = level.revealed ~= level.selection and level.nodes[level.selection[#level.selection] or ""]
    level.revealed = level.selection
    local above = node and node.above
    while above do
        level.opened = level.opened[above.id] and level.opened or values.with(level.opened, { above.id }, true)
        above = above.above
    end
    return node and listing.row_of(listing.of(level), node) or nil
end

---@param level Level
---@param ui Ui
function hierarchy.draw(level, ui)
    ui:row({ gap = 2 }, function()
        ui:menu(ui:icon("plus"), function()
            commands.fill_menu(ui, "Create")
        end)
        level.search = ui:input(
            "Search the hierarchy",
            level.search,
            { placeholder = "Name, component or tag", hides_label = true }
        )
    end)
    local revealed, listed = reveal(level), listing.of(level)
    ui:list("entities", { count = listed.count, row_height = rows.HEIGHT, scroll_to = revealed }, function(_, index)
        local node = listing.at(listed, index)
        if node and level.renaming and level.renaming.id == node.id then
            draw_renaming(ui, level, node)
        elseif node and level.nodes[node.id] == node then
            draw_row(ui, level, node)
        end
    end)
end

return hierarchy
