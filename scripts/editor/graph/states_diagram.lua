-- A layer's states as boxes and its transitions as arrows. Where the boxes stand is the user's, and not in the file.

local boxes = require("editor.graph.boxes")
local edits = require("editor.graph.edits")
local gizmo = require("editor.viewport.gizmo")
local look = require("editor.look")
local nodes = require("editor.graph.nodes")
local popups = require("editor.core.popups")
local values = require("editor.core.values")

local ANY = "$any"
local STEP, MARGIN = vector.create(176, 84, 0), vector.create(16, 16, 0)
local PORT, REACH = vector.create(128, 21, 0), 7

local diagram = {}

---A state with no place yet goes round a ring, on which no arrow passes through a box.
---@param workspace Workspace
---@param number integer
---@param layer table
---@return GraphBox[]
---@return table<string, GraphBox>
local function lay_out(workspace, number, layer)
    local names, all, by_name = values.joined(values.names(layer.states), ANY), {}, {}
    local radius = STEP * vector.create(math.max(#names / 6, 0.6), math.max(#names / 4.5, 0.6), 0)
    local progress = workspace.progress[number] or {}
    for index, name in ipairs(names) do
        local angle, key = 2 * math.pi * index / #names, number .. "/" .. name
        local place = workspace.places[key] and values.to_vector(workspace.places[key])
            or radius + radius * vector.create(-math.sin(angle), -math.cos(angle), 0)
        local state, box =
            layer.states[name],
            { name = name, key = key, title = "Any state", corner = vector.floor(place + MARGIN + workspace.pan) }
        if state then
            box.title, box.detail, box.keys =
                name, state.node and nodes.title(state.node) or "Nothing", { "layers", number, "states", name }
            box.weight = progress.name == name and progress.blend
                or progress.previous == name and 1 - progress.blend
                or nil
            box.is_initial, box.is_selected = layer.initial == name, values.equal(workspace.selection, box.keys)
        end
        all[index], by_name[name] = box, box
    end
    return all, by_name
end

---Returns the keys of the one that the pointer is on.
---@param ui Ui
---@param workspace Workspace
---@param number integer
---@param by_name table<string, GraphBox>
---@param point vector?
---@return any[]?
local function paint_transitions(ui, workspace, number, by_name, point)
    local found = nil
    for name, box in pairs(by_name) do
        local list_keys, counts =
            name == ANY and { "layers", number, "global" } or values.joined(box.keys, "transitions"), {}
        for index, transition in ipairs(edits.at(workspace, list_keys) or {}) do
            local target, keys = by_name[transition.to or ""], values.joined(list_keys, index)
            if target then
                counts[target] = (counts[target] or 0) + 1
                local from, to = boxes.between(box, target, math.min(counts[target] * 7 - 2, 19))
                if target == box then
                    from, to =
                        box.corner + vector.create(20 * counts[target], -18, 0),
                        box.corner + vector.create(20 * counts[target], 0, 0)
                end
                local is_near = not found and point ~= nil and gizmo.distance_to_line(point, from, to) < 4
                local is_selected = values.equal(workspace.selection, keys)
                found = found or is_near and keys or nil
                boxes.paint_arrow(
                    ui,
                    from,
                    to,
                    is_selected and look.ORANGE
                        or is_near and vector.one
                        or transition.name and look.ACCENT
                        or look.FAINT
                )
            end
        end
    end
    return found
end

---@param ui Ui
---@param workspace Workspace
---@param number integer
local function fill_menu(ui, workspace, number)
    local keys = workspace.selection
    if ui:button("Add a state…", { icon = "plus" }) then
        edits.ask_to_add_state(workspace, number)
    end
    if edits.kind_at(keys) == "state" and ui:button("Rename…", { icon = "pencil" }) then
        edits.ask_to_rename_state(workspace, keys)
    end
    if edits.kind_at(keys) == "state" and ui:button("Start here", { icon = "play" }) then
        popups.try(edits.put, workspace, "Start in " .. keys[4], { "layers", number, "initial" }, keys[4], keys)
    end
    if keys[3] and ui:button("Delete", { icon = "trash-2" }) then
        popups.try(edits.delete, workspace)
    end
end

---@param workspace Workspace
---@param ui Ui
---@param number integer
function diagram.draw(workspace, ui, number)
    local layer = edits.at(workspace, { "layers", number })
    ---@type any, any
    local all, by_name = lay_out(workspace, number, values.with(layer, { "states" }, layer.states or {}))
    local response = ui:response()
    local point, hold = response.pointer, workspace.hold
    local transition = paint_transitions(ui, workspace, number, by_name, point)
    ---@type any, any
    local under, port = boxes.at(all, point), nil
    for _, box in ipairs(all) do
        boxes.paint(ui, box)
        port = port or point and vector.magnitude(point - box.corner - PORT) <= REACH and box or nil
        ui:paint_circle(box.corner + PORT, port == box and 6 or 4, { fill = port == box and vector.one or look.ACCENT })
    end
    if (response.held or response.clicked or response.right_clicked) and not hold then
        hold = { port = port, box = not port and under or nil }
        workspace.selection = hold.box and hold.box.keys or not port and transition or { "layers", number }
    end
    if hold and hold.port and point then
        boxes.paint_arrow(ui, hold.port.corner + PORT, point, vector.one)
        if not response.held and under and under.keys and port ~= under then
            popups.try(edits.add_transition, workspace, number, hold.port.keys and hold.port.name, under.name)
        end
    elseif hold and hold.box and by_name[hold.box.name] and response.drag ~= vector.zero then
        workspace.places[hold.box.key] =
            values.plain(by_name[hold.box.name].corner + response.drag - MARGIN - workspace.pan)
    elseif hold and not hold.box then
        workspace.pan = workspace.pan + response.drag
    end
    workspace.hold = response.held and hold or nil
    if response.double_clicked and under and under.keys then
        workspace.selection = edits.at(workspace, under.keys).node and values.joined(under.keys, "node") or under.keys
    end
    ui:context_menu(function()
        fill_menu(ui, workspace, number)
    end)
end

return diagram
