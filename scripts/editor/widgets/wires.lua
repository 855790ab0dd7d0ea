-- The wires of `engine.wiring`: for each, an event of this entity and a method of another.

local forms = require("editor.forms")
local look = require("editor.look")
local picker = require("editor.core.picker")
local rows = require("editor.views.rows")
local shapes = require("editor.core.shapes")
local values = require("editor.core.values")

local ENTITY_ACTIONS = { "enable", "disable", "toggle", "destroy", "emit" }

local wires = {}

---What an entity is known to get.
---@param node Node
---@return string[]
function wires.events_of(node)
    local events, components = {}, node.components
    for _, name in ipairs(values.names(components)) do
        events = values.joined(events, unpack(values.at(shapes.component(name), { "events" }) or {}))
    end
    if components.Collider and components.Collider.trigger then
        return values.joined(events, "trigger_entered", "trigger_exited")
    end
    return (components.Collider or components.CharacterController)
            and values.joined(events, "contact_began", "contact_ended")
        or events
end

---@param node Node
---@return Choice[]
local function actions_of(node)
    local choices = {}
    for _, name in ipairs(values.names(node.components)) do
        for _, method in ipairs(name ~= "engine.wiring" and values.at(shapes.component(name), { "methods" }) or {}) do
            local choice = {
                text = method,
                detail = values.label(name),
                icon = shapes.component_icon(name),
                value = { name, method },
            }
            table.insert(choices, choice)
        end
    end
    for _, method in ipairs(ENTITY_ACTIONS) do
        table.insert(choices, { text = method, detail = "Entity", icon = "axis-3d", value = { "", method } })
    end
    return choices
end

---@param wire EditorField
---@return table
local function action_shape(wire)
    local level, value = assert(wire.level), wire.value
    local target = not value.target and wire.node or level.nodes[values.at(value, { "target", "$entity" }) or ""]
    ---@param ui Ui
    ---@param field EditorField
    local function draw(ui, field)
        local owner = (value.component or "") ~= "" and values.label(value.component) .. ": " or ""
        local text = (value.method or "") ~= "" and owner .. value.method or "Choose a method"
        if ui:button(text, { width = field.width, enabled = target ~= nil }) then
            picker.show("Method", actions_of(target), function(chosen)
                wire.set(values.with(values.with(value, { "component" }, chosen[1]), { "method" }, chosen[2]))
            end)
        end
    end
    return { draw = draw, doc = "What is called." }
end

---@param ui Ui
---@param wire EditorField
local function draw_wire(ui, wire)
    local own = wire.shape.fields
    local event = table.clone(own.event)
    event.doc = "What this entity gets."
    function event.suggest()
        return wires.events_of(assert(wire.node))
    end
    for _, part in ipairs({
        { "event", "When", event },
        { "target", "Target", own.target },
        { "method", "Do", action_shape(wire) },
    }) do
        local field = forms.part(wire, part[1], part[2], part[3])
        field.reset = nil
        forms.draw(ui, field)
    end
    forms.draw_parts(ui, wire, { "argument", "delay", "once", "only_from" })
end

---@param ui Ui
---@param field EditorField
function wires.draw(ui, field)
    if ui:button("Add a wire", { icon = "plus", width = field.width }) then
        local wire = { id = values.new_id(), event = field.node and wires.events_of(field.node)[1] }
        field.set(values.joined(field.value, wire))
    end
end

---@param ui Ui
---@param field EditorField
function wires.draw_below(ui, field)
    for index in ipairs(field.value or {}) do
        local wire = forms.part(field, index, "Wire " .. index, field.shape.items)
        wire.depth = 0
        ui:separator()
        ui:row(function()
            ui:label(ui:icon("cable") .. " " .. wire.label, { colour = look.AMBER })
            ui:row({ from_right = true }, function()
                if rows.icon_button(ui, "Remove " .. wire.label:lower(), "x") then
                    wire.set(nil)
                end
            end)
        end)
        draw_wire(ui, wire)
    end
end

return wires
