-- Changes to an animation graph. A place in it is a list of keys, and the workspace's selection is one.

local formats = require("editor.core.formats")
local history = require("editor.core.history")
local nodes = require("editor.graph.nodes")
local popups = require("editor.core.popups")
local values = require("editor.core.values")

local edits = {}

---@param workspace Workspace
---@param keys any[]
---@return any
function edits.at(workspace, keys)
    return values.at(workspace.document.units[formats.REST], keys)
end

---What a place holds: `layer`, `state`, `transition`, `node`, or for none `graph`.
---@param keys any[]
---@return string
function edits.kind_at(keys)
    if keys[1] ~= "layers" then
        return keys[1] and "node" or "graph"
    end
    return #keys == 2 and "layer"
        or (keys[3] == "global" or keys[5] == "transitions") and "transition"
        or #keys == 4 and "state"
        or "node"
end

---@param workspace Workspace
---@param label string
---@param keys any[]
---@param value any
---@param selected? any[] By default, those keys.
function edits.put(workspace, label, keys, value, selected)
    history.edit(label, function()
        history.set(workspace.document, keys, value)
        workspace.selection = selected or keys
    end)
end

---@param workspace Workspace
---@param label string
---@param keys any[] Of a list.
---@param value any
function edits.append(workspace, label, keys, value)
    edits.put(workspace, label, values.joined(keys, #(edits.at(workspace, keys) or {}) + 1), value)
end

---Asks for a name that a table lacks.
---@param title string
---@param name string
---@param taken table?
---@param action fun(name: string)
function edits.ask_for_name(title, name, taken, action)
    popups.ask(title, "Name", name, title:match("^%a+"), function(typed)
        action(
            typed ~= "" and not typed:find("^%$") and not (taken and taken[typed] ~= nil) and typed
                or error("the name must be new", 0)
        )
    end)
end

---A layer in which all that named a state names another, or is gone.
---@param layer table
---@param old string
---@param new string?
---@return table
local function with_state_renamed(layer, old, new)
    ---@param transitions table[]?
    ---@return table[]?
    local function followed(transitions)
        local kept = {}
        for _, transition in ipairs(transitions or {}) do
            kept[#kept + 1] = transition.to ~= old and transition or new and values.with(transition, { "to" }, new)
        end
        return kept[1] and kept
    end
    local copy = values.with(layer, { "global" }, followed(layer.global))
    copy.states = {}
    for name, state in pairs(layer.states) do
        if name ~= old or new then
            copy.states[name == old and new or name] =
                values.with(state, { "transitions" }, followed(state.transitions))
        end
    end
    copy.initial = layer.initial == old and (new or values.names(copy.states)[1]) or layer.initial
    return copy
end

---@param workspace Workspace
---@param keys any[] Of the state.
function edits.ask_to_rename_state(workspace, keys)
    local layer_keys = { keys[1], keys[2] }
    local layer = edits.at(workspace, layer_keys)
    edits.ask_for_name("Rename the state", keys[4], layer.states, function(name)
        edits.put(
            workspace,
            "Rename " .. keys[4],
            layer_keys,
            with_state_renamed(layer, keys[4], name),
            values.joined(layer_keys, "states", name)
        )
        workspace.places[keys[2] .. "/" .. name] = workspace.places[keys[2] .. "/" .. keys[4]]
    end)
end

---@param workspace Workspace
---@param layer integer
function edits.ask_to_add_state(workspace, layer)
    local states = edits.at(workspace, { "layers", layer, "states" })
    edits.ask_for_name("Add a state", values.free_name("state", states), states, function(name)
        edits.put(workspace, "Add " .. name, { "layers", layer, "states", name }, { node = workspace.clips[1] })
    end)
end

---@param workspace Workspace
---@param layer integer
---@param from string? Nil for any state.
---@param to string
function edits.add_transition(workspace, layer, from, to)
    local keys = from and { "layers", layer, "states", from, "transitions" } or { "layers", layer, "global" }
    edits.append(workspace, "Add a transition", keys, { name = to, to = to })
end

---@param workspace Workspace
---@param keys any[] Of a blend.
function edits.add_point(workspace, keys)
    local blend = edits.at(workspace, keys)
    local last = nodes.whole(values.at(blend, { "points", #(blend.points or {}) }))
    local at = blend.type == "blend_1d" and (tonumber(last.at) or -1) + 1
        or { values.to_vector(last.at).x + 1, #(blend.points or {}) ^ 2 }
    edits.append(
        workspace,
        "Add a point",
        values.joined(keys, "points"),
        { at = at, clip = last.clip or workspace.clips[1] }
    )
end

---@param workspace Workspace
function edits.delete(workspace)
    local keys = workspace.selection
    local kind, layer_keys = edits.kind_at(keys), keys[1] == "layers" and { keys[1], keys[2] } or {}
    if kind == "state" then
        local layer = with_state_renamed(edits.at(workspace, layer_keys), keys[4], nil)
        edits.put(
            workspace,
            "Delete " .. keys[4],
            layer_keys,
            next(layer.states) and layer or error("A layer needs a state.", 0)
        )
    else
        edits.put(
            workspace,
            "Delete a " .. kind,
            keys,
            nil,
            kind == "node" and keys[1] == "layers" and { unpack(keys, 1, 4) } or kind == "layer" and {} or layer_keys
        )
    end
end

return edits
