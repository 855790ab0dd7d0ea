-- The Inspector panel of a level. While the level plays, it shows and tunes the game's values instead.

local clipboard = require("editor.core.clipboard")
local commands = require("editor.core.commands")
local fields = require("editor.level.fields")
local forms = require("editor.forms")
local history = require("editor.core.history")
local line = require("editor.forms.line")
local look = require("editor.look")
local modded = require("editor.level.modded")
local pasting = require("editor.level.pasting")
local playing = require("editor.core.playing")
local popups = require("editor.core.popups")
local resolving = require("editor.level.resolving")
local rows = require("editor.views.rows")
local selection = require("editor.level.selection")
local shapes = require("editor.core.shapes")
local sheet = require("editor.level.sheet")
local tools = require("engine.tools")
local tree = require("editor.level.tree")
local values = require("editor.core.values")

local inspector = {}

---Does something to each selected entity, as one step.
---@param level Level
---@param label string
---@param change fun(node: Node)
local function change_all(level, label, change)
    popups.try(history.edit, label, function()
        for _, node in ipairs((selection.nodes(level))) do
            change(node)
        end
    end)
end

---Of a vector, each entity takes just the axes that the user has changed.
---@param node Node
---@param row SheetRow
---@param shown any
---@param value any
---@return any
local function value_for(node, row, shown, value)
    local own = row.is_mixed
        and row.shape.type == "vector"
        and row.shape.widget ~= "colour"
        and values.plain(fields.get(node, row.keys))
    if not (values.is_numbers(own) and values.is_numbers(value) and values.is_numbers(shown)) then
        return value
    end
    local mixed = {}
    for axis, number in ipairs(value) do
        mixed[axis] = number == shown[axis] and own[axis] or number
    end
    return mixed
end

---@param ui Ui
---@param level Level
---@param keys string[]
---@param base string
local function draw_apply(ui, level, keys, base)
    if ui:button("Apply to " .. base:match("[^/]*$"), { icon = "arrow-up-to-line" }) then
        local nodes = selection.nodes(level)
        popups.try(
            history.edit,
            ("Apply %s to %s"):format(values.label(keys[#keys]):lower(), shapes.stem(base)),
            function()
                fields.apply(level, nodes[#nodes], keys)
            end
        )
    end
end

---@param level Level
---@param node Node
---@param row SheetRow
---@return EditorField
local function field_of(level, node, row)
    local base, is_own = fields.base_of(level, node), row.origin == level.path
    ---@type any
    local field =
        { label = row.label, shape = row.shape, value = row.value, is_mixed = row.is_mixed, level = level, node = node }
    field.key, field.is_override = table.concat(row.keys, "/"), base and is_own
    field.note = base
        and (is_own and "Overridden in " .. level.path or row.origin and "Set by " .. row.origin or "No file sets it.")
    local of_mods, is_clash = modded.describe(level, node, row)
    field.note, field.has_clash = of_mods or field.note, is_clash
    function field.set(value, part)
        change_all(level, "Set " .. (part or row.label):lower(), function(each)
            fields.set(level.document, each.id, row.keys, value_for(each, row, row.value, values.plain(value)))
        end)
    end
    if is_own or row.is_mixed then
        field.reset_title = base and "Revert" or "Reset"
        function field.reset()
            change_all(level, field.reset_title .. " " .. row.label:lower(), function(each)
                fields.revert(level.document, each.id, row.keys)
            end)
        end
    end
    if field.is_override then
        function field.menu(ui)
            draw_apply(ui, level, row.keys, base --[[@as string]])
        end
    end
    return field
end

---@param level Level
---@param node Node
---@param row SheetRow
---@param live any[]
---@return EditorField
local function live_field_of(level, node, row, live)
    local tuned = playing.tuned_at(node.id, row.keys)
    ---@type any
    local field = { label = row.label, shape = row.shape, value = values.plain(live[1]), level = level, node = node }
    field.key, field.is_override, field.note =
        table.concat(row.keys, "/"), tuned ~= nil, tuned and "Tuned in this game."
    function field.set(value)
        for _, each in ipairs((selection.nodes(level))) do
            playing.tune(each.id, row.keys, values.plain(value))
        end
    end
    return field
end

---@param ui Ui
---@param level Level
---@param node Node
---@param section SheetSection
local function fill_component_menu(ui, level, node, section)
    local name, base = assert(section.name), fields.base_of(level, node)
    local keys, label = { "components", name }, values.label(name):lower()
    if ui:button("Copy component", { icon = "copy", enabled = section.shape ~= nil }) then
        clipboard.copy(ui, "components", { [name] = node.components[name] })
    end
    if ui:button("Paste component", { icon = "clipboard-paste" }) then
        clipboard.ask(ui, pasting.paste)
    end
    if section.shape and section.shape.path and ui:button("Open the script", { icon = "file-code" }) then
        tools.open_file(section.shape.path)
    end
    if base and section.origin == level.path then
        draw_apply(ui, level, keys, base)
        if ui:button("Revert component", { icon = "undo-2" }) then
            change_all(level, "Revert " .. label, function(each)
                fields.revert(level.document, each.id, keys)
            end)
        end
    end
    if ui:button("Remove component", { icon = "trash-2" }) then
        change_all(level, "Remove " .. label, function(each)
            fields.set(level.document, each.id, keys, nil)
        end)
    end
end

---Returns whether it is open.
---@param ui Ui
---@param level Level
---@param node Node
---@param section SheetSection
---@return boolean
local function draw_header(ui, level, node, section)
    local name = assert(section.name)
    local is_open, row =
        line.folds[name] ~= false, { icon = shapes.component_icon(name), depth = 0, fill = look.HEADER }
    row.is_open, row.colour =
        is_open,
        not section.shape and look.RED
            or fields.base_of(level, node) and section.origin == level.path and look.PREFAB
            or nil
    ---@param _ Ui
    local function fill_menu(_)
        fill_component_menu(ui, level, node, section)
    end
    ui:space(3)
    ui:row({ gap = 2 }, function()
        row.width = ui:available_size().x - 28
        if rows.draw(ui, values.label(name), row).clicked then
            line.folds[name] = not is_open
        end
        ui:tooltip(
            section.shape and (section.shape.doc or name)
                or ("The game has no '%s'. Its values stay in the file."):format(name)
        )
        ui:context_menu(fill_menu)
        ui:menu(ui:icon("ellipsis-vertical"), fill_menu)
    end)
    return is_open
end

---@param ui Ui
---@param level Level
---@param nodes Node[]
local function draw_title(ui, level, nodes)
    local node = nodes[#nodes]
    local base = fields.base_of(level, node)
    rows.title(ui, tree.icon(node), nodes[2] and #nodes .. " entities" or tree.name(level, node))
    if base then
        ui:row({ gap = 2 }, function()
            for _, id in ipairs({ "prefab.open", "prefab.apply", "prefab.revert" }) do
                commands.button(ui, id, true)
            end
            ui:label(
                (node.id == node.entry and "Instance of " or "Part of ") .. base:match("[^/]*$"),
                { colour = look.PREFAB, overflow = "cut" }
            )
        end)
    end
    if resolving.faults[base] then
        ui:label(resolving.faults[base], { colour = look.RED })
    end
end

---@param ui Ui
---@param level Level
---@param node Node
---@param section SheetSection
local function draw_section(ui, level, node, section)
    if section.name and not draw_header(ui, level, node, section) then
        return
    end
    local live, asked = nil, {}
    if playing.covers(level) then
        for index, row in ipairs(section.rows) do
            asked[index] = row.keys
        end
        live = tools.live(level.path, node.id, asked)
        if not live then
            return ui:label("It is not in the game just now.", look.WEAK)
        end
    end
    for index, row in ipairs(section.rows) do
        local field = live and live_field_of(level, node, row, live[index]) or field_of(level, node, row)
        forms.draw(ui, field)
        if field.has_clash then
            ui:label(field.note or "", { colour = look.AMBER, overflow = "wrap" })
        end
    end
end

---@param level Level
---@param ui Ui
function inspector.draw(level, ui)
    local nodes = selection.nodes(level)
    if not nodes[1] then
        return ui:label("Select an entity to see its fields.", look.WEAK)
    end
    local sections = sheet.of(level)
    draw_title(ui, level, nodes)
    ui:scroll("fields", function()
        for _, section in ipairs(sections) do
            ui:scope({ id = section.name or "" }, function()
                draw_section(ui, level, nodes[#nodes], section)
            end)
        end
        ui:space()
        ui:row(function()
            commands.button(ui, "edit.add_component", false, true)
            commands.button(ui, "edit.connect", false, true)
        end)
    end)
end

return inspector
