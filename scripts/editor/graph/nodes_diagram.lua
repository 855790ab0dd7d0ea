-- A node and those that feed it as a tree, from left to right, each with how much it counts just now.

local boxes = require("editor.graph.boxes")
local edits = require("editor.graph.edits")
local look = require("editor.look")
local nodes = require("editor.graph.nodes")
local values = require("editor.core.values")

local STEP, MARGIN = vector.create(168, 54, 0), vector.create(16, 16, 0)

local diagram = {}

---@param workspace Workspace
---@param ui Ui
---@param root any[] The keys of the outermost node.
function diagram.draw(workspace, ui, root)
    local all, leaves = {}, 0
    ---@param keys any[]
    ---@param node any
    ---@param role string
    ---@param depth integer
    ---@return GraphBox
    local function add(keys, node, role, depth)
        local box = {
            title = nodes.title(node),
            detail = role,
            keys = keys,
            is_selected = values.equal(workspace.selection, keys),
        }
        local inner, first = {}, leaves
        box.weight = workspace.weight_of(nodes.whole(node))
        for index, child in ipairs(nodes.children(node)) do
            inner[index] = add(values.joined(keys, unpack(child.keys)), child.node, child.role, depth + 1)
            box.weight = box.weight + inner[index].weight
        end
        leaves = leaves + (inner[1] and 0 or 1)
        box.corner = MARGIN + workspace.pan + STEP * vector.create(depth, (first + leaves - 1) / 2, 0)
        for _, other in ipairs(inner) do
            local from, to =
                box.corner + boxes.SIZE * vector.create(1, 0.5, 0), other.corner + boxes.SIZE * vector.create(0, 0.5, 0)
            local bend = vector.create(24, 0, 0)
            ui:paint_curve(
                { from, from + bend, to - bend, to },
                { colour = other.weight > 0 and look.LIVE or look.FAINT, width = 1.5 + 2 * math.min(other.weight, 1) }
            )
        end
        table.insert(all, box)
        return box
    end
    add(root, edits.at(workspace, root), "the pose", 0)
    for _, box in ipairs(all) do
        boxes.paint(ui, box)
    end
    local response = ui:response()
    local under = response.clicked and boxes.at(all, response.pointer)
    workspace.selection, workspace.pan = under and under.keys or workspace.selection, workspace.pan + response.drag
end

return diagram
