-- The nodes of an animation graph as the editor takes them: their types, their shapes and the nodes inside them.

local shapes = require("editor.core.shapes")
local values = require("editor.core.values")

local SHAPES = {
    clip = "AnimClipNode",
    slot = "AnimClipNode",
    blend_1d = "AnimBlendNode",
    blend_2d = "AnimBlendNode",
    additive = "AnimAdditiveNode",
    look_at = "AnimLookAtNode",
    two_bone_ik = "AnimTwoBoneNode",
    foot_ik = "AnimFootNode",
    motion_warp = "AnimWarpNode",
}

local nodes = {
    TYPES = { "clip", "slot", "blend_1d", "blend_2d", "additive", "look_at", "two_bone_ik", "foot_ik", "motion_warp" },
}

---A node as a table, since a text stands for a clip.
---@param node any
---@return table
function nodes.whole(node)
    return type(node) == "table" and node or { clip = node }
end

---@param node any
---@return string
function nodes.type_of(node)
    node = nodes.whole(node)
    return SHAPES[node.type or ""] and node.type or node.slot and "slot" or "clip"
end

---@param node_type string
---@return boolean
function nodes.is_blend(node_type)
    return SHAPES[node_type] == "AnimBlendNode"
end

---@param node_type string
---@return boolean
function nodes.is_modifier(node_type)
    return SHAPES[node_type] ~= "AnimClipNode" and not nodes.is_blend(node_type)
end

---Its fields, but for those that hold other nodes.
---@param node_type string
---@return table
function nodes.shape_of(node_type)
    local shape = { type = "table", fields = {}, order = {} }
    local left_out = { input = true, add = true, points = true, [node_type == "slot" and "clip" or "slot"] = true }
    for _, name in ipairs({ SHAPES[node_type], nodes.is_modifier(node_type) and "AnimModifier" or nil }) do
        for _, field in ipairs(shapes.file(name).order) do
            shape.fields[field], shape.order[#shape.order + 1] =
                shapes.file(name).fields[field], not left_out[field] and field or nil
        end
    end
    return shape
end

---@param node any
---@return string
function nodes.title(node)
    local node_type, whole = nodes.type_of(node), nodes.whole(node)
    if node_type == "clip" or node_type == "slot" then
        return (node_type == "slot" and "Slot " or "") .. tostring(whole[node_type] or "(none)")
    end
    local by = type(whole.by) == "table" and ("%s, %s"):format(tostring(whole.by[1]), tostring(whole.by[2])) or whole.by
    return nodes.is_blend(node_type) and "Blend by " .. tostring(by or "?")
        or values.label(node_type):gsub(" ik$", " IK")
end

---The nodes directly inside one, each with its keys from there and a word for its part.
---@param node any
---@return { keys: any[], node: any, role: string }[]
function nodes.children(node)
    local children, whole = {}, nodes.whole(node)
    for _, name in ipairs({ "input", "add" }) do
        children[#children + 1] = whole[name] ~= nil and { keys = { name }, node = whole[name], role = name } or nil
    end
    for index, point in ipairs(type(whole.points) == "table" and whole.points or {}) do
        local at = nodes.whole(point).at
        table.insert(children, {
            keys = { "points", index },
            node = point,
            role = "at " .. (values.is_numbers(at) and table.concat(at, ", ") or tostring(at)),
        })
    end
    return children
end

---A node of another type, with as much of the old one as makes sense: a modifier or a blend takes it inside.
---@param node any
---@param node_type string
---@param takes_input boolean
---@return table
function nodes.converted(node, node_type, takes_input)
    local old, new = table.clone(nodes.whole(node)), { type = node_type ~= "clip" and node_type or nil }
    local old_type = nodes.type_of(old)
    new.at, old.at = old.at, nil
    local inner = nodes.is_modifier(old_type) and old.input
        or nodes.is_blend(old_type) and values.at(old, { "points", 1 })
        or old
    if nodes.is_modifier(node_type) then
        new.input = takes_input and (nodes.is_modifier(old_type) and old.input or old) or nil
        new.add = node_type == "additive" and nodes.whole(inner).clip or nil
    elseif nodes.is_blend(node_type) then
        local is_flat = node_type == "blend_1d"
        new.by, new.points = is_flat and 0 or { 0, 0 }, {}
        for index, point in ipairs(nodes.is_blend(old_type) and old.points or { inner }) do
            new.points[index] =
                values.with(nodes.whole(point), { "at" }, is_flat and index - 1 or { index - 1, (index - 1) ^ 2 })
        end
    else
        new[node_type] = node_type == "slot" and "slot" or nodes.whole(inner).clip or ""
    end
    return new
end

return nodes
