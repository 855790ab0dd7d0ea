-- The Inspector panel of an animation graph, for whatever is selected in it.

local edits = require("editor.graph.edits")
local forms = require("editor.forms")
local line = require("editor.forms.line")
local nodes = require("editor.graph.nodes")
local popups = require("editor.core.popups")
local rows = require("editor.views.rows")
local shapes = require("editor.core.shapes")
local simple = require("editor.forms.simple")
local values = require("editor.core.values")

local NUMBER = "a number"
local TAKES_VARIABLE = { speed = true, start = true, weight = true }
local NAMES_VARIABLE = { target = true, pole = true, position = true, direction = true, towards = true }

local inspector = {}

---@param texts string[]
---@return fun(): string[]
local function offering(texts)
    return function()
        return texts
    end
end

---The shape of a number that a variable may give instead.
---@param variables string[]
---@param shape table
---@return table
local function number_or_variable(variables, shape)
    ---@param ui Ui
    ---@param field EditorField
    local function draw(ui, field)
        local name = type(field.value) == "string" and field.value or nil
        local options = { hides_label = true, width = name and field.width or field.width / 2 + 10 }
        local chosen, is_chosen =
            ui:choice(field.label .. " from", name or NUMBER, values.joined({ NUMBER }, unpack(variables)), options)
        if is_chosen then
            field.set(chosen == NUMBER and 1 or chosen)
        elseif not name then
            field.value, field.width = tonumber(field.value) or 0, field.width / 2 - 14
            simple.number(ui, field)
        end
    end
    return { draw = draw, doc = shape.doc, default = shape.default, type = "number" }
end

---A shape whose texts know what this graph and its model have.
---@param workspace Workspace
---@param shape table
---@return table
local function fitted(workspace, shape)
    local variables, fields = values.names(edits.at(workspace, { "variables" })), table.clone(shape.fields)
    local states = values.names(edits.at(workspace, { "layers", workspace.selection[2] or 0, "states" }))
    for name, field in pairs(shape.fields) do
        local texts = (name == "clip" or name == "reference") and workspace.clips
            or name == "mask" and values.names(edits.at(workspace, { "masks" }))
            or name == "hips" and workspace.joints
            or NAMES_VARIABLE[name] and variables
        if
            TAKES_VARIABLE[name]
            or name == "by" and nodes.type_of(edits.at(workspace, workspace.selection)) == "blend_1d"
        then
            fields[name] = number_or_variable(variables, field)
        elseif name == "by" then
            fields[name] = { type = "table", items = number_or_variable(variables, {}), doc = field.doc }
        elseif name == "to" or name == "initial" then
            fields[name] = { type = "string", choices = states, doc = field.doc, required = true }
        elseif name == "joints" and field.items then
            fields[name] = values.with(field, { "items", "suggest" }, offering(workspace.joints))
        elseif name == "when" or name == "masks" then
            fields[name] = values.with(
                field,
                name == "when" and { "suggest" } or { "values", "suggest" },
                offering(name == "when" and variables or workspace.joints)
            )
        elseif texts then
            fields[name] = values.with(field, { "suggest" }, offering(texts))
        end
    end
    return values.with(shape, { "fields" }, fields)
end

---One variable's condition: that it is true or false, or above or below a number.
---@param ui Ui
---@param field EditorField
local function draw_condition(ui, field)
    local value = field.value
    local test = type(value) == "table"
            and (value.above and value.below and "between" or value.above and "above" or "below")
        or type(value) == "boolean" and tostring(value)
        or "equals"
    local count = test == "between" and 2 or type(value) == "boolean" and 0 or 1
    local width = (field.width - 4 * count) / (count + 1)
    local chosen, is_chosen = ui:choice(
        field.label .. " test",
        test,
        { "true", "false", "above", "below", "between", "equals" },
        { hides_label = true, width = width }
    )
    if is_chosen then
        local others = {
            ["true"] = true,
            ["false"] = false,
            above = { above = 0 },
            below = { below = 1 },
            between = { above = 0, below = 1 },
            equals = 0,
        }
        return field.set(others[chosen])
    end
    for _, key in ipairs(type(value) == "table" and values.names(value) or {}) do
        local number, is_changed =
            ui:number(field.label .. " " .. key, tonumber(value[key]) or 0, { hides_label = true, width = width })
        if is_changed then
            field.set(values.with(value, { key }, values.tidy(number)))
        end
    end
    if test == "equals" then
        field.width = width
        simple[type(value) == "number" and "number" or "string"](ui, field)
    end
end

---@param workspace Workspace
---@param ui Ui
local function draw_node(workspace, ui)
    local keys = workspace.selection
    local node = edits.at(workspace, keys)
    local node_type, is_in_layer = nodes.type_of(node), keys[1] == "layers"
    local field = forms.of_file(workspace.document, keys, fitted(workspace, nodes.shape_of(node_type)))
    field.value = nodes.whole(node)
    local type_field = forms.part(
        field,
        "type",
        "Type",
        { choices = is_in_layer and nodes.TYPES or { unpack(nodes.TYPES, 5) }, required = true }
    )
    type_field.value = node_type
    function type_field.set(chosen)
        field.set(nodes.converted(node, chosen, is_in_layer), "type")
    end
    line.draw(ui, type_field, simple.choice)
    if field.value.at then
        forms.draw(
            ui,
            forms.part(field, "at", "At", { type = "any", required = true, doc = "Where it lies in its blend." })
        )
    end
    forms.draw_parts(ui, field)
    if nodes.is_blend(node_type) and ui:button("Add a point", { icon = "plus" }) then
        popups.try(edits.add_point, workspace, keys)
    end
    for _, name in ipairs({ "input", "add" }) do
        local has_room = name == "add" and node_type == "additive"
            or name == "input" and is_in_layer and nodes.is_modifier(node_type)
        if
            has_room
            and not field.value[name]
            and ui:button(("Give it a clip as its %s"):format(name), { icon = "plus" })
        then
            popups.try(edits.put, workspace, "Add a node", values.joined(keys, name), workspace.clips[1] or "")
        end
    end
end

---@param workspace Workspace
---@param ui Ui
---@param shape table
local function draw_state(workspace, ui, shape)
    local keys = workspace.selection
    local state = edits.at(workspace, keys)
    forms.draw_parts(ui, forms.of_file(workspace.document, keys, fitted(workspace, shape)), { "mask", "reference" })
    if rows.heading(ui, "Node", not state.node and "Give it a clip" or nil) then
        popups.try(edits.put, workspace, "Add a node", values.joined(keys, "node"), workspace.clips[1] or "")
    elseif state.node and rows.draw(ui, nodes.title(state.node), { icon = "film" }).clicked then
        workspace.selection = values.joined(keys, "node")
    end
    rows.heading(ui, "Transitions, as they are tried")
    for index, transition in ipairs(state.transitions or {}) do
        if
            rows.draw(ui, "To " .. tostring(transition.to), { icon = "arrow-right", detail = transition.name }).clicked
        then
            workspace.selection = values.joined(keys, "transitions", index)
        end
        ui:context_menu(function()
            forms.order_items(
                ui,
                state.transitions,
                index,
                forms.of_file(workspace.document, values.joined(keys, "transitions"), {}, "the order").set
            )
        end)
    end
    if ui:button("Rename…", { icon = "pencil" }) then
        edits.ask_to_rename_state(workspace, keys)
    end
end

---@param workspace Workspace
---@param ui Ui
function inspector.draw(workspace, ui)
    local keys, graph = workspace.selection, shapes.file("AnimGraphDescription")
    local kind, layer, value = edits.kind_at(keys), graph.fields.layers.items, edits.at(workspace, keys)
    local titles = {
        graph = workspace.path:match("[^/]*$"),
        layer = "Layer " .. tostring(values.at(value, { "name" }) or keys[2]),
        state = "State " .. tostring(keys[4]),
        transition = ("From %s to %s"):format(keys[5] and keys[4] or "any state", tostring(values.at(value, { "to" }))),
    }
    if value == nil then
        return
    end
    rows.title(ui, "workflow", titles[kind] or nodes.title(value))
    ui:scroll("fields", function()
        if kind == "node" then
            draw_node(workspace, ui)
        elseif kind == "state" then
            draw_state(workspace, ui, layer.fields.states.values)
        else
            local shape =
                fitted(workspace, kind == "graph" and graph or kind == "layer" and layer or layer.fields.global.items)
            shape = kind == "transition"
                    and values.with(shape, { "fields", "when", "values" }, { draw = draw_condition, default = true })
                or shape
            local names = kind == "graph" and { "variables", "masks", "forward" }
                or kind == "layer" and { "name", "initial", "weight", "additive" }
                or nil
            forms.draw_parts(ui, forms.of_file(workspace.document, keys, shape), names)
        end
        if keys[1] and ui:button("Delete it", { icon = "trash-2" }) then
            popups.try(edits.delete, workspace)
        end
    end)
end

return inspector
